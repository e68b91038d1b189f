"""`gausslab export`: draw a scene, an example, a matrix or a lesson to a file, with no display."""

import difflib
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from ...model.errors import InputError
from ...model.language import tr
from ...model.scene import WORKSPACES, Scene
from ...model.scene.example import Example
from ...model.scene.examples import EXAMPLES
from ...model.scene.problem import problem_of
from .. import lessons, translation
from ..atomic import write_atomically
from ..file_errors import suffix_among
from ..scene_files import read_any
from ..startup import application


def run(arguments: Namespace) -> int:
    application(headless=True)
    from ..fonts import suit_font

    suit_font(translation.spoken())
    if arguments.source in lessons.BUILT_IN or Path(arguments.source).suffix.lower() == lessons.SUFFIX:
        return _export_handout(arguments)
    from ...views.rendering import FORMATS, PRINT_DPI, SCREEN_DPI, Options, encoded
    from ..exporting import whole_figure

    output, size = arguments.output, arguments.size
    suffix = suffix_among(output, FORMATS)
    # A PNG that is given only a size has exactly that many pixels.
    dpi = arguments.dpi or (SCREEN_DPI if size and suffix == ".png" else PRINT_DPI)
    if size:
        Options(size[0], size[1], dpi).check()
    scene = _in_workspace(_scene(arguments.source), arguments.workspace)
    if problem := problem_of(scene):
        raise InputError(tr("Nothing was exported, because an input is invalid. {problem}", problem=problem))
    figure = whole_figure(scene, size)
    width, height = size or figure.size
    options = Options(width, height, dpi, arguments.theme == "dark")
    write_atomically(output, encoded(figure, options, suffix))
    return 0


def _export_handout(arguments: Namespace) -> int:
    from ..handout import handout
    from ..lessons.checking import check_lesson
    from ..lessons.reading import read_lesson

    if arguments.output.suffix.lower() != ".pdf":
        raise InputError(tr("{file}: a handout's name must end in .pdf.", file=arguments.output.name))
    if arguments.size or arguments.dpi or arguments.workspace or arguments.theme != "light":
        raise InputError(tr("A handout is on white A4. It takes no --size, --dpi, --theme or --workspace."))
    built_in = lessons.BUILT_IN.get(arguments.source)
    lesson = read_lesson(path := built_in or Path(arguments.source))
    if not built_in:
        check_lesson(lesson, path)
    write_atomically(arguments.output, handout(lesson, translation.spoken()))
    return 0


def _scene(source: str) -> Scene:
    path = Path(source)
    if source in EXAMPLES:
        example: Example = EXAMPLES[source]
        return example.apply(Scene())
    if path.suffix or path.exists():
        return read_any(path)[0]
    if similar := difflib.get_close_matches(source, [*EXAMPLES, *lessons.BUILT_IN], 1):
        raise InputError(
            tr("There is no file or example {name}. Did you mean {similar}?", name=source, similar=similar[0])
        )
    raise InputError(tr("There is no file or example {name}. `gausslab examples` lists them.", name=source))


def _in_workspace(scene: Scene, name: str | None) -> Scene:
    if name is None:
        return scene
    for workspace in WORKSPACES:
        if name.replace("-", "_") == workspace:
            return replace(scene, workspace=workspace)
    raise InputError(tr("The workspace must be one of {names}.", names=", ".join(WORKSPACES)))
