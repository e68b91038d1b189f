"""`show`: the window, from Python."""

import os
import sys
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ..model.errors import InputError
from ..model.language import tr
from .startup import application

if TYPE_CHECKING:
    from ..model.scene import Scene
    from .window import MainWindow


def show(
    *things: Any, samples: int | None = None, seed: int | None = None, block: bool | None = None
) -> "MainWindow":
    """Open a window on Gaussians, a `MatrixNormal`, a matrix, or the name of a scene or matrix file.

    With `block`, return only when the window is closed. By default a script blocks, and an interactive
    prompt or a notebook does not.
    """
    from ..model.scene.from_objects import scene_of

    path = things[0] if len(things) == 1 and isinstance(things[0], str | os.PathLike) else None
    if path:
        raise InputError(tr("Files cannot be shown."))
    scene: Scene = scene_of(*things)
    scene = replace(
        scene,
        samples=scene.samples if samples is None else samples,
        seed=scene.seed if seed is None else seed,
    )
    qt = application()
    from .window import MainWindow

    window = MainWindow(scene)
    window.show()
    if not hasattr(sys, "ps1") if block is None else block:
        qt.exec()
    return window
