"""Keeping glibc from holding on to freed memory, which each export or large matrix would add to."""

import ctypes
import sys

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8


def _call(name: str, *arguments: int) -> None:
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)


def trim() -> None:
    """Hand back what is free between the blocks still in use."""
    _call("malloc_trim", 0)


def leave_to_trim() -> None:
    """Have freed memory wait for `trim`, all in one heap. Call this before there are workers.

    A thread's own heap is never trimmed at its end, and pages given back after each frame are slow to regain.
    """
    for option, value in (_M_ARENA_MAX, 1), (_M_MMAP_THRESHOLD, 32 << 20), (_M_TRIM_THRESHOLD, 64 << 20):
        _call("mallopt", option, value)
