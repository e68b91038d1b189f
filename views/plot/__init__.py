"""The one plot: a workspace describes each frame as a list of marks, and `Plot` does the rest."""

from .axes import Axis
from .canvas import Drag, Mark
from .cloud import Cloud
from .draws import Draws
from .marks import Band, Bars, Bracket, Contour, Curve, ErrorBars, Marker, Points, Rule
from .view import Plot

__all__ = [
    "Axis", "Band", "Bars", "Bracket", "Cloud", "Contour", "Curve", "Drag", "Draws", "ErrorBars", "Mark",
    "Marker", "Plot", "Points", "Rule",
]  # fmt: skip
