"""`gausslab [FILE]`: open the window."""

import os
import sys
from argparse import Namespace

from ..showing import show


def run(arguments: Namespace) -> int:
    window = show(*[arguments.file] if arguments.file else [], block=False)
    from PySide6.QtCore import QTimer

    from ...views.background import finish_writing
    from ..event_loop import run_event_loop
    from ..unexpected import ErrorReporter

    sys.excepthook = ErrorReporter()
    QTimer.singleShot(0, window, window.files.keeper.offer_recovery)
    status = 0
    try:
        run_event_loop()
    except KeyboardInterrupt:
        status = 130
    if finish_writing():
        os._exit(status)  # Python would wait for the workers, and LAPACK cannot be interrupted
    return status
