"""How long work reports its progress."""

from collections.abc import Callable, Collection, Iterator
from typing import TypeVar

T = TypeVar("T")

# Called with the fraction done, from 0 to 1. It may raise `Cancelled`.
Progress = Callable[[float], None]


def no_progress(fraction: float) -> None:
    """The default `Progress`: nobody is watching."""


def between(progress: Progress, start: float, end: float) -> Progress:
    """The `Progress` of one stage, which takes the whole work from `start` to `end`."""
    return lambda fraction: progress(start + (end - start) * fraction)


def reporting(items: Collection[T], progress: Progress) -> Iterator[T]:
    """`items`, with the fraction done reported before each one and after the last."""
    for index, item in enumerate(items):
        progress(index / len(items))
        yield item
    progress(1.0)
