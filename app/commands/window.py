"""`gausslab [FILE]`: open the window."""

import os
import sys
from argparse import Namespace
from functools import partial

from ..showing import show
from ..startup import load_for_good


def run(arguments: Namespace) -> int:
    load_for_good()
    window = show(*[arguments.file] if arguments.file else [], block=False)
    from PySide6.QtCore import QTimer

    from ...views.background import finish_writing
    from ..event_loop import run_event_loop
    from ..recovery_offer import offer_recovery
    from ..unexpected import ErrorReporter

    sys.excepthook = ErrorReporter()
    QTimer.singleShot(0, window, partial(offer_recovery, window))
    status = 0
    try:
        run_event_loop()
    except KeyboardInterrupt:
        status = 130
    if finish_writing():
        os._exit(status)  # Python would wait for the workers, and LAPACK cannot be interrupted
    return status
