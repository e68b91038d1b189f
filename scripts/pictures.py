"""Make the manual's pictures, and the README's animation, from the real window."""

import math
from pathlib import Path

from PIL import Image
from PySide6.QtCore import QEvent

from benchmarks.window import window_on
from gausslab.model.scene import Scene
from tests.gestures import User, pixels

FOLDER = Path(__file__).resolve().parents[1] / "docs" / "pictures"
_PICTURES = {  # the menu commands that lead to each
    "fusion": (),
    "lmmse": ("lmmse-underdetermined",),
    "qam": ("colours.dark", "lmmse-qam"),
    "matrix-normal": ("workspace.matrix_normal",),
    "definiteness": ("definiteness-typo",),
    "lesson": ("lesson-product",),
}


def _photograph(user: User) -> Image.Image:
    user.window.stage.settle()
    user.settle()
    return Image.fromarray(pixels(user.window).astype("uint8"))


def _animation(user: User) -> list[Image.Image]:
    """The second Gaussian's centre goes out and back, and then its rim comes in and returns."""
    plot, frames = user.find("plane"), []
    for (x, y), (across, up) in (((2, -1), (0.8, 1.6)), ((5.46, -1), (-2.4, 0))):
        user.mouse(plot.viewport(), QEvent.Type.MouseButtonPress, plot.mapping.pixel(x, y))
        for step in range(1, 21):
            share = (1 - math.cos(math.tau * step / 20)) / 2
            user.mouse(
                plot.viewport(), QEvent.Type.MouseMove, plot.mapping.pixel(x + share * across, y + share * up)
            )
            frames.append(_photograph(user))
        user.keys("Escape")
        user.release(plot.viewport())
    return frames


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    for name, commands in _PICTURES.items():
        with window_on(Scene()) as user:
            for command in ("colours.light", *commands):
                user.choose(command)
            _photograph(user).save(FOLDER / f"{name}.png", optimize=True)
    with window_on(Scene(samples=5000), (1100, 620)) as user:
        user.choose("colours.light")
        frames = _animation(user)
    palette = frames[0].quantize(128, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(FOLDER / "drag.gif", save_all=True, append_images=rest, duration=90, loop=0, optimize=True)


if __name__ == "__main__":
    main()
