"""`show`: the window, from Python."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .startup import application

if TYPE_CHECKING:
    from ..model.scene import Scene
    from .window import MainWindow


def show(
    *things: Any, samples: int | None = None, seed: int | None = None, block: bool | None = None
) -> "MainWindow":
    """Open a window on Gaussians, a `MatrixNormal`, a matrix, or the name of an example, lesson or file.

    With `block`, return only when the window is closed. By default a script blocks, and an interactive
    prompt or a notebook does not: there the window stays live between commands.
    """
    from ..model.scene.examples import EXAMPLES
    from ..model.scene.from_objects import sampled, scene_of
    from .lessons import BUILT_IN

    path = Path(things[0]) if len(things) == 1 and isinstance(things[0], str | os.PathLike) else None
    if path and str(path) in EXAMPLES and not path.is_file():
        things, path = (EXAMPLES[str(path)].apply(scene_of()),), None
    path = path and BUILT_IN.get(str(path), path)
    scene, notice = _read(path) if path else (scene_of(*things), "")
    start = sampled(scene or scene_of(), samples, seed)
    qt = application()
    from .event_loop import run_event_loop
    from .window import MainWindow

    window = MainWindow(start)
    window.show()
    if notice:
        window.document.notify(notice)
    elif path and scene:
        window.files.keeper.belong_to(path)
    elif path:
        window.files.keeper.open(path)

    shell = _ipython()
    if block or (block is None and not (shell or _at_plain_prompt())):
        ending = window.files.closing.connect(qt.exit)
        try:
            run_event_loop()
        finally:
            qt.disconnect(ending)  # type: ignore[call-overload]  # the stubs lack this form
    elif shell and not str(getattr(shell, "active_eventloop", "")).startswith("qt"):
        shell.enable_gui("qt")
    return window


def _read(path: Path) -> "tuple[Scene | None, str]":
    """As `read_any`, but no scene for a lesson, or where the user must choose among several matrices."""
    from . import lessons
    from .matrix_files import SeveralMatrices
    from .scene_files import read_any

    if path.suffix.lower() == lessons.SUFFIX:
        return None, ""
    try:
        return read_any(path)
    except SeveralMatrices:
        return None, ""


def _ipython() -> Any:
    """The running IPython shell or Jupyter kernel, unless it will end with the script that it runs."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return shell if shell and getattr(shell.parent, "interact", True) else None


def _at_plain_prompt() -> bool:
    # IPython sets sys.ps1 even when it only runs a script.
    in_ipython = "IPython" in sys.modules and sys.modules["IPython"].get_ipython()
    return bool(sys.flags.interactive or (hasattr(sys, "ps1") and not in_ipython))
