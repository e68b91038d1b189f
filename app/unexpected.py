"""What the user sees of a bug: one message that can be copied, and the scene as it was."""

import platform
import sys
import traceback
from types import TracebackType

from PySide6.QtCore import Qt, QTimer, qVersion
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPlainTextEdit, QVBoxLayout, QWidget

from ..model.language import tr
from ..views.parts import Text, named
from .event_loop import open_windows


class ErrorReporter:
    """A `sys.excepthook`. An error that repeats, as one in painting does, is reported once."""

    def __init__(self) -> None:
        self._seen: set[object] = set()
        self._waiting: list[str] = []

    def __call__(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        place = kind, *((frame.filename, frame.lineno) for frame in traceback.extract_tb(trace)[-1:])
        if place in self._seen:
            return
        self._seen.add(place)
        sys.__excepthook__(kind, error, trace)
        self._waiting.append("".join(traceback.format_exception(kind, error, trace)))
        QTimer.singleShot(0, self._show)  # not now: Qt may be in the middle of painting

    def _show(self) -> None:
        windows, reports, self._waiting = open_windows(), self._waiting, []
        if not (windows and reports):
            return
        for window in windows:
            window.document.cancel()
            window.files.keeper.keep_recovery_copy()
        shown = [text for window in windows for text in window.findChildren(QPlainTextEdit, "error_report")]
        report = shown[0] if shown else _open_report(windows[0])
        report.appendPlainText("\n".join(reports))


def _open_report(window: QWidget) -> QPlainTextEdit:
    dialog = QDialog(window)
    dialog.setWindowTitle(tr("Unexpected error"))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    message = tr(
        "Something went wrong inside Gausslab. Your scene is kept, and you can go on or save it. "
        "Please copy these details into a bug report."
    )
    report = named(QPlainTextEdit(readOnly=True), "error_report", tr("Details"))
    report.setPlainText(f"Python {platform.python_version()}, Qt {qVersion()}, {platform.platform()}\n")
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    copy = named(
        buttons.addButton(tr("Copy"), QDialogButtonBox.ButtonRole.ActionRole), "copy_report", tr("Copy")
    )
    copy.clicked.connect(lambda: QGuiApplication.clipboard().setText(report.toPlainText()))
    buttons.rejected.connect(dialog.close)
    layout = QVBoxLayout(dialog)
    for widget in (Text(message, wrap=True), report, buttons):
        layout.addWidget(widget)
    dialog.resize(640, 380)
    dialog.show()
    return report
