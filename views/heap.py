"""Handing freed memory back to the system."""

import ctypes
import sys


def trim() -> None:
    """glibc keeps what was freed between blocks still in use, so each export or large matrix would add up."""
    if sys.platform == "linux" and hasattr(library := ctypes.CDLL(None), "malloc_trim"):
        library.malloc_trim(0)
