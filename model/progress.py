"""How long work reports its progress."""

from collections.abc import Callable

# Called with the fraction done, from 0 to 1. It may raise `Cancelled`.
Progress = Callable[[float], None]


def no_progress(fraction: float) -> None:
    """The default `Progress`: nobody is watching."""
