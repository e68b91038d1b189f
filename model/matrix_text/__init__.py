"""Matrices as text: typed, pasted, printed by other programs, or written for them."""

from .number import is_number, parse_number
from .parsed import Note, ParsedMatrix, check_shape, from_array, too_large
from .reading import parse_cells, parse_matrix
from .writing import STYLES, format_matrix, matrix_pieces, sheet_cells

__all__ = [
    "STYLES",
    "Note",
    "ParsedMatrix",
    "check_shape",
    "format_matrix",
    "from_array",
    "is_number",
    "matrix_pieces",
    "parse_cells",
    "parse_matrix",
    "parse_number",
    "sheet_cells",
    "too_large",
]
