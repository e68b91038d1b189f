"""The heat table: any matrix as coloured, labelled cells, from one cell to 65,536 rows."""

from .overlays import CellMask, Crossings, Light, Pattern
from .sources import DenseSource, KroneckerSource, Source
from .state import Display
from .widget import HeatTable

__all__ = [
    "CellMask",
    "Crossings",
    "DenseSource",
    "Display",
    "HeatTable",
    "KroneckerSource",
    "Light",
    "Pattern",
    "Source",
]
