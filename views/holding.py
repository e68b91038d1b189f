"""Who has begun a drag or a sweep. Searching a workspace for them would slow every edit."""

from typing import Any
from weakref import WeakSet

from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

_holders: WeakSet[Any] = WeakSet()


def hold(widget: QWidget) -> None:
    """`widget` has an `abandon`, which must be harmless once its gesture is over."""
    _holders.add(widget)


def abandon_within(root: QWidget) -> None:
    for widget in [each for each in _holders if isValid(each) and root.isAncestorOf(each)]:
        _holders.discard(widget)
        widget.abandon()
