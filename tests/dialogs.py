"""A user at modal dialogs, which keep control until they are answered."""

from contextlib import contextmanager

from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit, QMessageBox


@contextmanager
def answering(*answers):
    """Each answer is a function of the next dialog that opens. All of them must be asked for."""
    waiting, seen, timer = list(answers), [], QTimer(interval=1)

    def answer():
        dialog = QApplication.activeModalWidget()
        if dialog and dialog not in seen and dialog.objectName() not in ("complaint", "export_progress"):
            seen.append(dialog)
            try:
                waiting.pop(0)(dialog)
            finally:
                if dialog.isVisible():
                    dialog.reject()

    timer.timeout.connect(answer)
    timer.start()
    try:
        yield
    finally:
        timer.stop()
    assert not waiting


def press(name):
    return lambda dialog: QTest.mouseClick(dialog.findChild(QAbstractButton, name), Qt.MouseButton.LeftButton)


def pick(path):
    def answer(dialog):
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    return answer


def complaint(user):
    """The text of the warning on screen, which is then dismissed."""
    box = user.find("complaint", QMessageBox)
    text = box.text()
    box.accept()
    user.settle()
    return text
