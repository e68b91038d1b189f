"""Catches what would otherwise only be printed: exceptions in slots and threads, and all warnings."""

import sys
import threading
import traceback
import warnings
from contextlib import contextmanager
from unittest.mock import patch

from PySide6.QtCore import QtMsgType, qInstallMessageHandler

_HARMLESS = (
    "This plugin does not support",  # the offscreen platform has no window manager
    "Mouse event at",  # QTest remarks on a drag that leaves the window
)


@contextmanager
def reporting_to(report):
    """`report` gets the text of each fault."""

    def raised(error):
        report("".join(traceback.format_exception(error, limit=-12)))

    def warned(message):
        report("".join(traceback.format_stack(limit=10)[:-2]) + message)

    def qt_said(kind, _context, message):
        if kind not in (QtMsgType.QtDebugMsg, QtMsgType.QtInfoMsg) and not message.startswith(_HARMLESS):
            warned(f"Qt: {message}")

    with (
        patch.object(sys, "excepthook", lambda _kind, error, _trace: raised(error)),
        patch.object(sys, "unraisablehook", lambda details: raised(details.exc_value)),
        patch.object(threading, "excepthook", lambda details: raised(details.exc_value)),
        warnings.catch_warnings(),
    ):
        warnings.simplefilter("always")
        warnings.filterwarnings("ignore", r"\w+ is deprecated. Use files")  # ziamath, on Python 3.11
        warnings.showwarning = lambda message, kind, *_: warned(f"{kind.__name__}: {message}")
        previous = qInstallMessageHandler(qt_said)
        try:
            yield
        finally:
            qInstallMessageHandler(previous)
