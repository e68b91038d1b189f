"""Pauses: the longest time for which the window stands still after a gesture"""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from PySide6.QtGui import QAction

from gausslab.app.lessons import BUILT_IN
from gausslab.model.scene import WORKSPACES, Scene
from gausslab.views.header import TITLES
from tests.dialogs import answering, pick, press
from tests.gestures import User

from .timing import Row
from .window import longest_block, window_on

_LIMIT = 0.1


def _pause(user: User, command: str) -> float:
    action = user.window.findChild(QAction, command)
    assert action is not None
    return longest_block(user, action.trigger)


def _rest(user: User) -> None:
    """What a lull of a second or two lets the window do."""
    while user.window.stage.do_chore():
        user.settle()
    user.window.stage.settle()


def _switching() -> Iterator[Row]:
    with window_on(Scene()) as user:
        for name in WORKSPACES[1:]:
            yield Row(
                f"switch to {TITLES[name]}, before any lull", _pause(user, f"workspace.{name}"), limit=_LIMIT
            )
    with window_on(Scene()) as user:
        yield Row("a lull, in which the other workspaces are made", longest_block(user, int, 2), limit=_LIMIT)


def _appearance() -> Iterator[Row]:
    changes = {
        "theme": ("colours.dark", "colours.light"),
        "language": ("language.zh", "language.en"),
        "presenter mode": ("presenter", "presenter"),
    }
    for name in WORKSPACES:
        with window_on(Scene(name)) as user:
            for change, commands in changes.items():
                pauses = []
                for command in commands * 2:
                    _rest(user)
                    pauses.append(_pause(user, command))
                yield Row(f"change of {change}, {TITLES[name]}, worst of 4", max(pauses), limit=_LIMIT)


def _lessons() -> Iterator[Row]:
    for lesson in BUILT_IN:
        with window_on(Scene()) as user:
            _rest(user)
            pauses = [_pause(user, lesson)]
            pauses += [_pause(user, "step.next") for _ in user.window.teaching.player.lesson.steps[1:]]
            print([round(p * 1e3) for p in pauses])
            yield Row(f"{lesson}, worst of {len(pauses)} steps", max(pauses), limit=_LIMIT)


def _examples() -> Iterator[Row]:
    from gausslab.model.scene.examples import EXAMPLES

    with window_on(Scene()) as user:
        _rest(user)
        pauses = {name: _pause(user, name) for name in EXAMPLES}
        print({k: round(p * 1e3) for k, p in pauses.items()})
        yield Row(f"open an example, worst of {len(pauses)}", max(pauses.values()), limit=_LIMIT)


def _exports() -> Iterator[Row]:
    with window_on(Scene(samples=1_000_000)) as user, tempfile.TemporaryDirectory() as folder:
        yield Row("copy the figure, 3 × 10⁶ samples", _pause(user, "copy_figure"), limit=_LIMIT)
        for suffix in ".png", ".svg", ".pdf":
            with answering(press("export.save"), pick(Path(folder, "figure" + suffix))):
                yield Row(f"export it as {suffix}, dialogs included", _pause(user, "export"), limit=_LIMIT)


def measure() -> Iterator[Row]:
    yield from _switching()
    yield from _appearance()
    yield from _lessons()
    yield from _examples()
    yield from _exports()
