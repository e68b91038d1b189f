"""A composition as PNG, SVG or PDF."""

import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRect, QSize, QSizeF
from PySide6.QtGui import QImage, QImageWriter, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from ..model.errors import InputError
from ..model.language import tr, tr_later
from ..model.progress import Progress, no_progress
from . import theme
from .composition import Composition
from .pdf_text import searchable

FORMATS = {".png": tr_later("PNG image"), ".svg": tr_later("SVG drawing"), ".pdf": tr_later("PDF document")}
SCREEN_DPI, PRINT_DPI = 96, 300
SIDES, DPIS = (50, 4000), (24, 1200)
_MOST_PIXELS, _LONGEST_SIDE = 50_000_000, 20_000
_NOT_IN_XML = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]")
PAINTER = ThreadPoolExecutor(1)  # always the same thread, since each has fonts of its own to load


@dataclass(frozen=True)
class Options:
    """`width` and `height` are in screen pixels, 96 to the inch. In SVG and PDF, `dpi` is for the clouds."""

    width: int
    height: int
    dpi: float = PRINT_DPI
    dark: bool = False

    @property
    def resolution(self) -> float:
        return self.dpi / SCREEN_DPI

    @property
    def pixels(self) -> tuple[int, int]:
        return round(self.width * self.resolution), round(self.height * self.resolution)

    def check(self) -> None:
        if not all(SIDES[0] <= side <= SIDES[1] for side in (self.width, self.height)):
            raise InputError(
                tr("Width and height must be from {least} to {most}.", least=SIDES[0], most=SIDES[1])
            )
        if not DPIS[0] <= self.dpi <= DPIS[1]:
            raise InputError(
                tr("The resolution must be from {least} to {most} dpi.", least=DPIS[0], most=DPIS[1])
            )
        width, height = self.pixels
        if width * height > _MOST_PIXELS or max(width, height) > _LONGEST_SIDE:
            message = tr(
                "{width}×{height} pixels is too large: the limits are {millions} million, and {side} a side.",
                width=width,
                height=height,
                millions=_MOST_PIXELS // 10**6,
                side=_LONGEST_SIDE,
            )
            raise InputError(message)


def as_image(picture: Composition, options: Options, progress: Progress = no_progress) -> QImage:
    options.check()
    image = QImage(*options.pixels, QImage.Format.Format_RGB32)
    image.fill(theme.Theme(options.dark).colour("canvas"))
    _paint(image, options.resolution, picture, options, progress)
    image.setDotsPerMeterX(round(options.dpi / 0.0254))
    image.setDotsPerMeterY(image.dotsPerMeterX())
    return image


def encoded(picture: Composition, options: Options, suffix: str, progress: Progress = no_progress) -> bytes:
    """The contents of a file that ends in `suffix`, one of `FORMATS`."""
    options.check()
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    if suffix == ".png":
        QImageWriter(buffer, b"png").write(as_image(picture, options, progress))
        return bytes(buffer.data().data())
    device = _svg(buffer, options) if suffix == ".svg" else _pdf(buffer, options)
    device.setTitle(picture.title)
    _paint(device, 1, picture, options, progress)
    data = bytes(buffer.data().data())
    return searchable(data) if suffix == ".pdf" else _NOT_IN_XML.sub(b" ", data)


class _ReportingPainter(QPainter):
    """Reports progress round each image, which is where the time goes. How many will come is unknown."""

    def __init__(self, device: QPaintDevice, progress: Progress) -> None:
        super().__init__(device)
        self._progress, self._left = progress, 1.0
        self._saves = 0

    def save(self) -> None:
        self._saves += 1
        super().save()

    def restore(self) -> None:
        self._saves -= 1
        super().restore()

    def __exit__(self, *_: object) -> None:
        while self._saves:  # left by a figure that was cancelled half way
            self.restore()
        self.end()

    def drawImage(self, *arguments: Any) -> None:
        self._report()
        super().drawImage(*arguments)
        self._report()

    def _report(self) -> None:
        self._left *= 0.8
        self._progress(1 - self._left)


def _paint(
    device: QPaintDevice, scale: float, picture: Composition, options: Options, progress: Progress
) -> None:
    with _ReportingPainter(device, progress) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        painter.scale(scale, scale)
        look = theme.Theme(options.dark, picture.presenting)
        picture.paint(painter, QSizeF(options.width, options.height), options.resolution, look)


def _svg(buffer: QBuffer, options: Options) -> QSvgGenerator:
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the default, Tiny 1.2, cannot clip
    generator.setOutputDevice(buffer)
    generator.setResolution(SCREEN_DPI)
    generator.setSize(QSize(options.width, options.height))
    generator.setViewBox(QRect(0, 0, options.width, options.height))
    generator.setDescription("Gausslab")
    return generator


def _pdf(buffer: QBuffer, options: Options) -> QPdfWriter:
    writer = QPdfWriter(buffer)
    writer.setCreator("Gausslab")
    writer.setResolution(SCREEN_DPI)
    inches = QSizeF(options.width, options.height) / SCREEN_DPI
    writer.setPageSize(QPageSize(inches, QPageSize.Unit.Inch, "", QPageSize.SizeMatchPolicy.ExactMatch))
    writer.setPageMargins(QMarginsF())
    return writer
