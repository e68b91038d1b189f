"""Running the windows until they close, or until Ctrl+C is pressed in the terminal."""

import signal
import socket

from PySide6.QtCore import QSocketNotifier
from PySide6.QtWidgets import QApplication

from .window import MainWindow


def open_windows() -> list[MainWindow]:
    return [
        each for each in QApplication.topLevelWidgets() if isinstance(each, MainWindow) and each.isVisible()
    ]


def run_event_loop() -> None:
    """On Ctrl+C, unsaved work is kept for recovery and KeyboardInterrupt is raised."""
    interrupted = False

    def interrupt(*_: object) -> None:
        nonlocal interrupted
        interrupted = True
        QApplication.exit()

    # Python handles a signal only while Python code runs. The socket wakes it, with no timer ticking.
    receiver, sender = socket.socketpair()
    with receiver, sender:
        sender.setblocking(False)
        notifier = QSocketNotifier(receiver.fileno(), QSocketNotifier.Type.Read)
        notifier.activated.connect(lambda: receiver.recv(64))
        handler, wakeup = signal.signal(signal.SIGINT, interrupt), signal.set_wakeup_fd(sender.fileno())
        try:
            QApplication.exec()
        finally:
            notifier.setEnabled(False)
            signal.set_wakeup_fd(wakeup)
            signal.signal(signal.SIGINT, handler)
    if interrupted:
        for window in open_windows():
            window.background.cancel()
            window.files.keeper.keep_recovery_copy()
            window.files.keeper.recovery.wait()
        raise KeyboardInterrupt
