"""Answers, at random, whatever menu or dialog a gesture opens."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QComboBox, QDialog, QFileDialog, QMenu, QMessageBox

from tests.dialogs import pick, press


def answer_popup(random):
    """Says what was chosen, if anything was open."""
    popup = QApplication.activePopupWidget()
    if popup is None:
        return ""
    actions = popup.actions() if isinstance(popup, QMenu) else []
    actions = [action for action in actions if action.isEnabled() and action.text() and not action.menu()]
    if not actions or random.random() < 0.2:
        popup.close()
        return "closed a menu"
    popup.setActiveAction(action := random.choice(actions))
    text = action.text()
    QApplication.sendEvent(popup, QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Return, Qt.KeyboardModifier(0)))
    return f"chose {text!r}"


def close_notices(window):
    """The dialogs that do not keep control, such as Help and complaints."""
    for dialog in window.findChildren(QDialog, options=Qt.FindChildOption.FindDirectChildrenOnly):
        if dialog.isVisible():
            dialog.close()


def answer_dialog(dialog, random, folder):
    """Files are read and written in `folder` alone."""
    if isinstance(dialog, QFileDialog):
        files = sorted(file for file in folder.iterdir() if file.is_file())
        if dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
            dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
            dialog.selectNameFilter(random.choice(dialog.nameFilters()))
            pick(folder / random.choice("abc"))(dialog)
        elif files:
            pick(random.choice(files))(dialog)
    elif isinstance(dialog, QMessageBox):
        random.choice(dialog.buttons()).click()
    elif dialog.objectName() == "export_dialog":
        for box in dialog.findChildren(QComboBox):
            if "dpi" not in box.objectName():
                box.setCurrentIndex(random.randrange(box.count()))
        press(random.choice(("export.copy", "export.save", "export.save")))(dialog)
    else:
        dialog.accept()
    if dialog.isVisible():
        dialog.reject()
