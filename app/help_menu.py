"""The Help menu."""

import html
from importlib.metadata import PackageNotFoundError, version

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QMessageBox, QTextBrowser, QVBoxLayout, QWidget

from ..model.language import tr, tr_later
from ..views.parts import named
from .menus import Keys, Menus


def add_help_menu(window: QWidget, menus: Menus) -> None:
    keys = QKeySequence.StandardKey.HelpContents
    menus.add(
        menus.help,
        "shortcuts",
        tr_later("&Keyboard and mouse"),
        lambda: _show_shortcuts(window, menus),
        keys,
        "F1",
    )
    menus.add(menus.help, "about", tr_later("&About Gausslab"), lambda: _show_about(window))


def _show_shortcuts(window: QWidget, menus: Menus) -> None:
    def native(key: Keys) -> str:
        return QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)

    standard = QKeySequence.StandardKey
    sections = {
        tr("Commands"): menus.shortcuts(),
        tr("Plots and tables"): [
            (tr("Pan"), tr("Drag the background, or the arrow keys")),
            (tr("Zoom"), tr("Wheel, pinch, + or −")),
            (tr("Fit a plot"), tr("Double-click, or 0")),
            (tr("Cancel a drag"), "Esc"),
        ],
        tr("Matrices"): [
            (tr("Replace an entry"), tr("Type, then Enter, Tab or an arrow key")),
            (tr("Edit an entry in full"), tr("F2, or double-click")),
            (tr("Set the selection to zero"), "Delete"),
            (tr("Copy, paste"), f"{native(standard.Copy)}, {native(standard.Paste)}"),
            (tr("Leave a matrix"), "Tab"),
            (tr("Select all"), native(standard.SelectAll)),
        ],
        tr("Definiteness"): [
            (tr("Preview the likeliest repair"), native("Ctrl+R")),
            (tr("Apply it, or discard it"), "Enter, Esc"),
        ],
        tr("Sliders"): [(tr("Step"), "← →"), (tr("Sweep, or stop sweeping"), tr("Space"))],
    }
    page = "".join(
        f"<tr><td colspan=2><h3>{html.escape(title)}</h3></td></tr>"
        + "".join(f"<tr><td>{html.escape(what)}</td><td>{html.escape(keys)}</td></tr>" for what, keys in rows)
        for title, rows in sections.items()
    )
    dialog = named(QDialog(window), "shortcut_list")
    dialog.setWindowTitle(tr("Keyboard and mouse"))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    browser = named(QTextBrowser(), "", dialog.windowTitle())
    browser.setHtml(f"<table width=100% cellpadding=3>{page}</table>")
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    buttons.rejected.connect(dialog.close)
    layout = QVBoxLayout(dialog)
    layout.addWidget(browser)
    layout.addWidget(buttons)
    dialog.resize(560, 600)
    dialog.show()


def _show_about(window: QWidget) -> None:
    try:
        name = f"Gausslab {version('gausslab')}"
    except PackageNotFoundError:  # run from a checkout
        name = "Gausslab"
    text = tr("See products of Gaussians, LMMSE posteriors, the matrix normal and positive-definiteness.")
    credit = tr("MIT licence. The Chinese translation is model-written.")
    QMessageBox.about(window, tr("About Gausslab"), f"<h3>{name}</h3><p>{text}</p><p>{credit}</p>")
