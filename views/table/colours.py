"""Values as 16-bit codes, and the colour of each code.

The high byte is the magnitude and the low byte the phase, so the largest of several codes is the
value of largest magnitude, complete with its sign or phase.
"""

from functools import cache

import numpy as np
from PySide6.QtGui import QColor, QImage

from ...model.arrays import Array

_OKLAB_TO_CONES = np.array([[1, 0.396338, 0.215804], [1, -0.105561, -0.063854], [1, -0.089484, -1.291486]])
_CONES_TO_RGB = np.array(
    [[4.076742, -3.307712, 0.230970], [-1.268438, 2.609757, -0.341319], [-0.004196, -0.703419, 1.707615]]
)
# Oklab hues at each quarter turn of the phase: blue for +1, purple for j, vermilion for −1, green for −j.
_HUES = (250, 325, 402, 515, 610)


def encode(values: Array, limit: float) -> Array:
    """The codes of `values` on a scale that ends at magnitude `limit`. NaN is coded as zero."""
    with np.errstate(all="ignore"):
        fraction = np.fmin(np.fmax(abs(values) / np.float64(limit), 0), 1)
        if np.iscomplexobj(values):
            phase = np.rint(np.angle(values) * (128 / np.pi)).astype(np.int16).astype(np.uint8)
        else:
            phase = (values < 0).view(np.uint8) * np.uint8(128)
    codes: Array = (fraction * 255 + 0.5).astype(np.uint16) << 8 | phase
    return codes


def multiply(a: Array, b: Array) -> Array:
    """The codes of the products: magnitudes multiply, and phases add."""
    product: Array = (a >> 8) * (b >> 8)
    product += 255  # so that full times full is full
    product &= 0xFF00
    product |= (a + b) & 0xFF
    return product


def rescaled(codes: Array, factor: float) -> Array:
    """The codes of values `factor` times as large. Those beyond the scale take its end."""
    magnitudes = np.minimum(np.arange(256) * factor + 0.5, 255).astype(np.uint16) << 8
    scaled: Array = magnitudes.take(codes >> 8) | codes & 0xFF
    return scaled


@cache
def palette(dark: bool, grey: bool = False) -> Array:
    """The 0xAARRGGBB colour of every code. Lightness tells the magnitude, and hue the phase."""
    magnitude = np.linspace(0, 1, 256)[:, None]
    hue = np.radians(np.interp(np.arange(256), np.linspace(0, 256, len(_HUES)), _HUES))
    at_zero, at_limit = (0.26, 0.74) if dark else (0.972, 0.52)
    lightness = at_zero + (at_limit - at_zero) * magnitude * (0.4 if grey else 1)
    chroma = (0.0 if grey else 0.135) * magnitude**0.8
    turns = _OKLAB_TO_CONES[:, 1:] @ [np.cos(hue), np.sin(hue)]
    cones = (lightness + chroma * turns[:, None]).reshape(3, -1).astype(np.float32)  # twice as quick
    linear = np.clip(_CONES_TO_RGB.astype(np.float32) @ (cones * cones * cones), 0, 1)
    srgb = np.where(linear < 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055)
    red, green, blue = np.rint(255 * srgb).astype(np.uint32)
    colours: Array = 0xFF000000 | red << 16 | green << 8 | blue
    return colours


def is_light(colours: Array) -> Array:
    """Where black text has more contrast than white, by relative luminance."""
    red, green, blue = (((colours >> shift & 255) / 255) ** 2.2 for shift in (16, 8, 0))
    light: Array = 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179
    return light


def ink_on(colour: QColor) -> QColor:
    return QColor("black" if is_light(np.array(colour.rgb())) else "white")


def tinted(colours: Array, tint: QColor, strength: float) -> Array:
    """`colours` moved by the fraction `strength` towards `tint`."""
    weight = round(256 * strength)
    mixed = np.full_like(colours, 0xFF000000)
    for channels in (0xFF00FF, 0x00FF00):  # red and blue are far enough apart to be mixed at once
        mixed |= ((colours & channels) * (256 - weight) + (tint.rgb() & channels) * weight) >> 8 & channels
    return mixed


def as_image(colours: Array) -> QImage:
    """An image that shares the memory of `colours`, a C-ordered 2-D array."""
    height, width = colours.shape
    return QImage(colours.data, width, height, 4 * width, QImage.Format.Format_RGB32)
