"""Compares every named text on screen with that of a new stage, which has seen no scene but this one."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from gausslab.app.document import Document
from gausslab.views.background import Background
from gausslab.views.editor.grid import Grid
from gausslab.views.readouts import Readout, Terms
from gausslab.views.stage import Stage
from gausslab.views.workspace import Services

_HISTORY = (
    ".problem",
    ".range",
    "hint",
    ".fit",
    ".empirical_summary",  # of the cells in view
)  # these tell of gestures, which a scene does not hold


def _readings(workspace):
    readings = {}
    for widget in workspace.findChildren(QWidget):
        name = widget.objectName()
        if not name or any(part in name for part in _HISTORY) or not widget.isVisibleTo(workspace):
            continue
        if isinstance(widget, Readout):
            readings[name] = repr(widget.value)
        elif isinstance(widget, Grid):
            readings[name] = widget.isEnabled() and widget.matrix.values.tolist()
        elif isinstance(widget, QLabel | Terms):
            readings[name] = widget.isEnabled() and widget.text()
    return readings


def check_against_twin(window):
    holder = QWidget()
    holder.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    services = Services(Document(window.document.scene, holder), Background(holder), window.matrix_dialogs)
    twin = Stage(services)
    twin.setParent(holder)
    try:
        twin.settle()
        shown, fresh = _readings(window.stage.workspace), _readings(twin.workspace)
    finally:
        holder.deleteLater()
    for name in sorted(shown.keys() & fresh.keys()):
        assert shown[name] == fresh[name], (
            f"{name} is left over\n  shown {shown[name]}\n  fresh {fresh[name]}"
        )
