"""The colour key: a bar for magnitudes, and a wheel for phases."""

import math
from functools import cache, lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QLinearGradient, QPainter

from ...model.kronecker.scaled import format_scaled
from ...model.language import tr
from .. import theme
from .colours import encode, palette
from .frame import KEY_HEIGHT, MARGIN, SIDE_WHEEL, Frame, has_room_for_key
from .state import TableState

_WHEEL_SECTORS = 24


@cache
def _colours(values: tuple[complex, ...], dark: bool, grey: bool) -> list[QColor]:
    return [QColor(rgb) for rgb in palette(dark, grey)[encode(np.array(values), 1.0)].tolist()]


def key_caption(state: TableState, frame: Frame) -> list[str]:
    """The caption's wordings, from the fullest to the shortest."""
    if max(frame.rows.span.share, frame.columns.span.share) == 1:
        return [state.title]
    notes = tr("each pixel shows its largest magnitude"), tr("largest per pixel")
    return [" · ".join(filter(None, (state.title, note))) for note in notes] + [notes[1]]


def paint_key(painter: QPainter, state: TableState, frame: Frame, *, vector: bool) -> None:
    look = theme.current()
    scale, grey, is_complex = look.scale, state.stale is not None, state.source.is_complex
    margin = MARGIN * scale
    is_whole = has_room_for_key(frame.size)
    wheel = 76 * scale if is_complex and is_whole else 0
    room = frame.size.width() - 2 * margin - wheel
    font = look.font(11)
    metrics = QFontMetricsF(font)
    wordings = key_caption(state, frame)
    caption = next((text for text in wordings if metrics.horizontalAdvance(text) <= room), wordings[-1])
    caption = metrics.elidedText(caption, Qt.TextElideMode.ElideRight, room)
    width = min(max(220 * scale, metrics.horizontalAdvance(caption)), room)
    left = min(max(frame.cells.center().x() - (width + wheel) / 2, margin), margin + room - width)
    bar = QRectF(
        round(left), round(frame.rows.high + (29 if is_whole else 23) * scale), round(width), round(9 * scale)
    )
    painter.setFont(font)
    painter.setPen(look.colour("muted"))
    painter.drawText(
        QPointF(bar.center().x() - metrics.horizontalAdvance(caption) / 2, bar.top() - 6 * scale), caption
    )
    if not is_whole:
        return

    # The bar of a complex table is grey: lightness alone tells the magnitude, whatever the hue.
    stops = np.linspace(0 if is_complex else -1, 1, 17)
    gradient = QLinearGradient(bar.topLeft(), bar.topRight())
    for k, colour in enumerate(_colours(tuple(stops), look.dark, grey)):
        shade = round(0.25 * colour.red() + 0.65 * colour.green() + 0.1 * colour.blue())
        gradient.setColorAt(k / (len(stops) - 1), QColor(shade, shade, shade) if is_complex else colour)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(gradient)
    painter.drawRoundedRect(bar, 2, 2)

    painter.setPen(look.colour("muted"))
    limit = state.source.limit(state.quantity)
    end = format_scaled(limit.value or 1.0, limit.exponent, 3)
    low, high = (f"≤ −{end}", f"≥ {end}") if limit.exceeded else (f"−{end}", end)
    ticks = [(0.0, "0"), (0.5, tr("magnitude"))] if is_complex else [(0.0, low), (0.5, "0")]
    if metrics.horizontalAdvance(ticks[1][1]) + 2 * metrics.horizontalAdvance(low) + 8 > width:
        del ticks[1]
    for place, text in (*ticks, (1.0, high)):
        x = bar.left() + place * (bar.width() - metrics.horizontalAdvance(text))
        painter.drawText(QPointF(x, bar.bottom() + 3 * scale + metrics.ascent()), text)
    if is_complex:
        centre = QPointF(bar.right() + 46 * scale, frame.rows.high + (KEY_HEIGHT / 2 + 4) * scale)
        _paint_wheel(painter, centre, 13 * scale, grey, None if vector else frame.rows.resolution)


def paint_side_wheel(painter: QPainter, state: TableState, frame: Frame, *, vector: bool) -> None:
    """All the key that a small complex table has."""
    look, ratio = theme.current(), None if vector else frame.rows.resolution
    centre = QPointF(frame.columns.high + (SIDE_WHEEL / 2 + 4) * look.scale, frame.cells.center().y())
    _paint_wheel(painter, centre, 11 * look.scale, state.stale is not None, ratio)


@lru_cache(16)
def _wheel_picture(radius: float, grey: bool, look: theme.Theme, ratio: float) -> QImage:
    side = 2 * math.ceil((radius + 22 * look.scale) * ratio)  # with room for the labels
    picture = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    picture.setDevicePixelRatio(ratio)
    picture.fill(0)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        _paint_wheel(painter, QPointF(side, side) / 2 / ratio, radius, grey, None)
    return picture


def _paint_wheel(painter: QPainter, centre: QPointF, radius: float, grey: bool, ratio: float | None) -> None:
    """The phases as they lie in the complex plane. `ratio` is the screen's, or None for lines and text."""
    look = theme.current()
    if ratio:
        picture = _wheel_picture(radius, grey, look, ratio)
        painter.drawImage(
            (centre - QPointF(picture.width(), picture.height()) / 2 / ratio).toPoint(), picture
        )
        return
    painter.setFont(look.font(11))
    painter.setPen(look.colour("muted"))
    metrics = QFontMetricsF(painter.font())
    for text, x, y in (("+1", 1, 0), ("j", 0, -1), ("−1", -1, 0), ("−j", 0, 1)):
        width, height = metrics.horizontalAdvance(text), metrics.capHeight()
        offset = QPointF(x * (radius + 2 + width / 2), y * (radius + 4 + height / 2))
        painter.drawText(centre + offset + QPointF(-width / 2, height / 2), text)
    phases = np.exp(2j * np.pi * np.arange(_WHEEL_SECTORS) / _WHEEL_SECTORS)
    disc = QRectF(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius)
    sector = 360 * 16 // _WHEEL_SECTORS
    painter.setPen(Qt.PenStyle.NoPen)
    for k, colour in enumerate(_colours(tuple(phases), look.dark, grey)):
        painter.setBrush(colour)
        painter.drawPie(disc, k * sector - sector // 2, sector * 3 // 2)  # overlapping hides the seams
    painter.setBrush(look.colour("canvas"))
    painter.drawEllipse(centre, radius * 0.45, radius * 0.45)
