"""The one matrix editor, and its read-only form for results."""

from .editor import MatrixEditor
from .view import MatrixView

__all__ = ["MatrixEditor", "MatrixView"]
