"""Asking the user: which file, and which way to go on."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QApplication,
    QFileDialog,
    QInputDialog,
    QListView,
    QMessageBox,
    QProgressBar,
    QProgressDialog,
    QWidget,
)

from ..model.errors import Cancelled
from ..model.language import tr
from ..model.progress import Progress
from ..views.parts import named
from .preferences import preferences

Role = QMessageBox.ButtonRole


def _folder() -> Path:
    return Path(str(preferences().value("folder", "")))


def file_to_open(parent: QWidget, title: str, kinds: Mapping[str, str]) -> Path | None:
    """`kinds` maps descriptions to patterns such as "*.csv *.txt"."""
    filters = [f"{kind} ({patterns})" for kind, patterns in {**kinds, tr("All files"): "*"}.items()]
    name, _ = QFileDialog.getOpenFileName(parent, title, str(_folder()), ";;".join(filters))
    if not name:
        return None
    preferences().setValue("folder", str(Path(name).parent))
    return Path(name)


def file_to_save(
    parent: QWidget, title: str, suggestion: str | Path, kinds: Mapping[str, str]
) -> Path | None:
    """A path that ends in one of the suffixes in `kinds`, which maps them to descriptions."""
    filters = {f"{kind} (*{suffix})": suffix for suffix, kind in kinds.items()}
    name, chosen = QFileDialog.getSaveFileName(parent, title, str(_folder() / suggestion), ";;".join(filters))
    if not name:
        return None
    path = Path(name)
    if path.suffix.lower() not in kinds:
        path = Path(name + filters.get(chosen, next(iter(kinds))))
        question = tr("{file} already exists. Replace it?", file=path.name)
        answers = {"cancel": (tr("Cancel"), Role.RejectRole), "replace": (tr("Replace"), Role.AcceptRole)}
        if path.exists() and ask(parent, question, "", answers) != "replace":
            return None
    preferences().setValue("folder", str(path.parent))
    return path


def _box(parent: QWidget, icon: QMessageBox.Icon, text: str) -> QMessageBox:
    box = QMessageBox(icon, "Gausslab", text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setWindowModality(Qt.WindowModality.WindowModal)
    return box


def ask(parent: QWidget, question: str, details: str, answers: Mapping[str, tuple[str, Role]]) -> str:
    """The name of the answer chosen. The first is the default, and Esc chooses the one that rejects."""
    box = _box(parent, QMessageBox.Icon.Question, f"{question}\n\n{details}".strip())
    for name, (text, role) in answers.items():
        button = box.addButton(text, role)
        button.setObjectName(name)
        if box.defaultButton() is None:
            box.setDefaultButton(button)
    box.exec()
    box.deleteLater()
    return box.clickedButton().objectName() if box.clickedButton() else ""


def choose(
    parent: QWidget, title: str, question: str, options: Mapping[str, str], proposed: str
) -> str | None:
    """The name of the option picked from a list. `options` maps names to texts."""
    dialog = QInputDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setLabelText(question)
    dialog.setOption(QInputDialog.InputDialogOption.UseListViewForComboBoxItems)
    dialog.setComboBoxItems(list(options.values()))
    dialog.setTextValue(options[proposed])
    if view := dialog.findChild(QListView):  # Qt leaves the first row unselected, and Enter then does nothing
        view.setCurrentIndex(view.model().index(list(options).index(proposed), 0))
    accepted = dialog.exec()
    dialog.deleteLater()
    return next(name for name, text in options.items() if text == dialog.textValue()) if accepted else None


def complain(parent: QWidget, message: str) -> None:
    """For a failure that must not be overlooked, such as a save that did not happen."""
    box = _box(parent, QMessageBox.Icon.Warning, message)
    box.setObjectName("complaint")
    box.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()


@contextmanager
def showing_progress(window: QWidget, title: str, label: str) -> Iterator[Progress]:
    """For work that builds widgets, and so cannot leave the GUI thread."""
    dialog = named(QProgressDialog(label, tr("Cancel"), 0, 1001, window), "export_progress")
    dialog.setWindowTitle(title)
    dialog.setWindowModality(Qt.WindowModality.WindowModal)
    bar = QProgressBar(textVisible=False, maximum=dialog.maximum())
    dialog.setBar(bar)

    def report(fraction: float) -> None:
        dialog.show()
        dialog.setValue(round(1000 * fraction))
        QApplication.processEvents()
        if dialog.wasCanceled():
            raise Cancelled

    try:
        yield report
    finally:
        if dialog.isVisible():
            dialog.hide()
            window.activateWindow()
        dialog.deleteLater()
