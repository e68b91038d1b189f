"""Controls bound to one value of the scene by its path, which is also their object name."""

from .choices import Check, Menu, Segments, Stepper
from .coordinates import CoordinatePicker
from .number import NumberField
from .sampling import sampling_controls
from .slider import Slider

__all__ = [
    "Check",
    "CoordinatePicker",
    "Menu",
    "NumberField",
    "Segments",
    "Slider",
    "Stepper",
    "sampling_controls",
]
