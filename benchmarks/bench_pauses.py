"""Pauses: the longest time for which the window stands still after a gesture"""

import json
import statistics
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtGui import QAction

from gausslab.app.lessons import BUILT_IN
from gausslab.model.scene import WORKSPACES, Scene
from gausslab.model.scene.examples import EXAMPLES
from gausslab.views.header import TITLES
from tests.dialogs import answering, pick, press
from tests.gestures import User

from .timing import Row, run_python
from .window import longest_block, rest, window_on

_Pauses = Iterator[tuple[str, float]]
_RUNS = 3
_WITH_PROGRESS = ", while progress and Cancel are on show"


def _pause(user: User, command: str, *, unannounced: bool = False) -> float:
    action = user.window.findChild(QAction, command)
    assert action is not None
    return longest_block(user, action.trigger, seconds=0.2, unannounced=unannounced)


def _switching() -> _Pauses:
    with window_on(Scene()) as user:
        yield "the first half second after launch", longest_block(user, int, seconds=0.5)
        for name in WORKSPACES[1:]:
            yield f"switch to {TITLES[name]}, before any lull", _pause(user, f"workspace.{name}")
    with window_on(Scene()) as user:
        yield "a lull, in which the other workspaces are made", longest_block(user, int, seconds=2.5)
        yield f"open an example, the worst of {len(EXAMPLES)}", max(map(partial(_pause, user), EXAMPLES))


def _appearance() -> _Pauses:
    changes = {
        "theme": ("colours.dark", "colours.light"),
        "language": ("language.zh", "language.en"),
        "presenter mode": ("presenter", "presenter"),
    }
    with window_on(Scene()) as user:
        for change, commands in changes.items():
            pauses = []
            for name in WORKSPACES:
                user.choose(f"workspace.{name}")
                for command in commands:
                    rest(user)
                    pauses.append(_pause(user, command))
            yield f"change of {change}, the worst of both ways in each workspace", max(pauses)


def _lessons() -> _Pauses:
    for lesson in BUILT_IN:
        with window_on(Scene()) as user:
            rest(user)
            pauses = [_pause(user, lesson)]
            pauses += [_pause(user, "step.next") for _ in user.window.teaching.player.lesson.steps[1:]]
            yield f"{lesson}, the worst of {len(pauses)} steps", max(pauses)


def _exports() -> _Pauses:
    with window_on(Scene(samples=1_000_000)) as user, tempfile.TemporaryDirectory() as folder:
        rest(user)
        yield "copy the figure, 3 × 10⁶ samples", _pause(user, "copy_figure")
        for suffix in ".png", ".svg", ".pdf":
            for remark in ("",) if suffix == ".png" else (", with no progress on show", _WITH_PROGRESS):
                with answering(press("export.save"), pick(Path(folder, f"{len(remark)}{suffix}"))):
                    pause = _pause(user, "export", unannounced=remark not in ("", _WITH_PROGRESS))
                yield f"export it as {suffix}{remark}", pause


def measure() -> Iterator[Row]:
    """Each run has a process of its own, since much is slower the first time."""
    runs = [json.loads(run_python("-m", __name__)) for _ in range(_RUNS)]
    for case in runs[0]:
        pause = statistics.median(run[case] for run in runs)
        yield Row(case, pause, limit=None if case.endswith(_WITH_PROGRESS) else 0.1)


if __name__ == "__main__":
    print(json.dumps(dict([*_switching(), *_appearance(), *_lessons(), *_exports()])))
