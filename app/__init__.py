"""The command line, start-up, the document, files and lessons."""

from .showing import show

__all__ = ["show"]
