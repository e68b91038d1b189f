"""Matrices as text: typed, pasted, printed by other programs, or written for them."""

from .number import parse_number
from .parsed import ParsedMatrix, check_shape, from_array
from .reading import parse_cells, parse_matrix
from .writing import STYLES, format_matrix

__all__ = [
    "STYLES",
    "ParsedMatrix",
    "check_shape",
    "format_matrix",
    "from_array",
    "parse_cells",
    "parse_matrix",
    "parse_number",
]
