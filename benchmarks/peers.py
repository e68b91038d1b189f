"""What one would write with matplotlib or stock pyqtgraph.

Each function needs a QApplication and returns (widget, frame). Show the widget and process events; then
each call of `frame` applies a change and paints it before returning.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from PySide6.QtWidgets import QWidget

from gausslab.model.arrays import Array

SIZE = (900, 700)
XLIM, YLIM = (-9, 9), (-7, 7)
COLOURS = [(0, 114, 178), (213, 94, 0), (0, 158, 115)]
_ANGLES = np.linspace(0, 2 * np.pi, 97)
RING = 2.4477 * np.c_[np.cos(_ANGLES), np.sin(_ANGLES)]  # the 95% contour


def mpl_blit(
    draws: Sequence[Array], marker: str = "."
) -> tuple[QWidget, Callable[[Sequence[tuple[Array, Array]]], None]]:
    """Three clouds as markers over a cached background; marker="," (one pixel) is the fastest.

    `draws` holds an (n, 2) array of standard normals z for each cloud, and frame([(mean, A), ...]) shows
    mean + Az. The draws are reused, so the peer does not pay for sampling.
    """
    from matplotlib.backends.backend_qtagg import FigureCanvasQTAgg
    from matplotlib.figure import Figure

    canvas: Any = FigureCanvasQTAgg(Figure(figsize=(SIZE[0] / 100, SIZE[1] / 100), dpi=100))
    canvas.resize(*SIZE)
    axes = canvas.figure.add_axes((0.045, 0.04, 0.95, 0.955))
    axes.set(xlim=XLIM, ylim=YLIM)
    clouds = [
        axes.plot([], [], marker, ms=3, mew=0, alpha=0.4, color=np.divide(colour, 255), animated=True)[0]
        for colour in COLOURS
    ]
    rings = [axes.plot([], [], "k", lw=0.8, animated=True)[0] for _ in COLOURS]
    background: list[object] = []

    def frame(parameters: Sequence[tuple[Array, Array]]) -> None:
        if not background:
            canvas.draw()
            background.append(canvas.copy_from_bbox(axes.bbox))
        canvas.restore_region(background[0])
        for z, cloud, ring, (mean, A) in zip(draws, clouds, rings, parameters, strict=False):
            cloud.set_data(*(A @ z.T + mean[:, None]))
            ring.set_data(*(RING @ A.T + mean).T)
        for artist in clouds + rings:
            axes.draw_artist(artist)
        canvas.blit(axes.bbox)  # calls repaint()

    return canvas, frame


def pg_heatmap(U: Array, V: Array, text: bool = True) -> tuple[QWidget, Callable[[Array, Array], None]]:
    """frame(U, V) shows |V⊗U| as an image, with a text item for each complex value if `text` is set."""
    import pyqtgraph as pg

    size = len(U) * len(V)
    plot = pg.PlotWidget(background="w")
    plot.resize(*SIZE)
    plot.hideButtons()
    plot.invertY(True)
    plot.setRange(xRange=(0, size), yRange=(0, size), padding=0)
    image = pg.ImageItem(axisOrder="row-major", colorMap="viridis", autoDownsample=True)
    plot.addItem(image)
    labels = []
    for row, column in np.ndindex((size, size) if text else (0, 0)):
        labels.append(pg.TextItem(color="w", anchor=(0.5, 0.5)))
        labels[-1].setPos(column + 0.5, row + 0.5)
        plot.addItem(labels[-1], ignoreBounds=True)

    def frame(U: Array, V: Array) -> None:
        product = np.kron(V, U)
        image.setImage(abs(product), levels=(0, abs(U).max() * abs(V).max()))
        for label, value in zip(labels, product.flat, strict=False):
            label.setText(f"{value.real:.2f}{value.imag:+.2f}j")
        plot.viewport().repaint()

    return plot, frame
