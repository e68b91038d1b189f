"""`gausslab [FILE]`: open the window."""

import sys
from argparse import Namespace

from ..showing import show


def run(arguments: Namespace) -> int:
    window = show(*[arguments.file] if arguments.file else [], block=False)
    from PySide6.QtCore import QTimer

    from ..event_loop import run_event_loop
    from ..unexpected import ErrorReporter

    sys.excepthook = ErrorReporter()
    QTimer.singleShot(0, window, window.files.keeper.offer_recovery)
    run_event_loop()
    return 0
