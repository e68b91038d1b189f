"""The theme, as a palette and a style sheet for Qt's own widgets."""

from functools import cache
from pathlib import Path
from typing import get_args

from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from .theme import Role, Theme, current

_FOLDER = Path(__file__).resolve().parent
ICON = str(_FOLDER / "icon.svg")

_SHEET = """
QWidget {{ font-size: {body}px; }}
QLabel[kind="heading"] {{ font-weight: 600; }}
QLabel[kind="note"] {{ font-size: {small}px; }}
QLabel[kind="value"] {{ font-size: {large}px; }}
#header {{ background: {panel}; border-bottom: 1px solid {line}; }}
#pictures {{ background: {canvas}; }}
QMenuBar, QStatusBar {{ background: {panel}; }}
QStatusBar {{ border-top: 1px solid {line}; }}
QStatusBar::item {{ border: none; }}
QSplitter::handle {{ background: {line}; }}
QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
QToolTip {{ color: {text}; background: {canvas}; border: 1px solid {line}; padding: 4px; }}
QMenu {{ background: {canvas}; border: 1px solid {line}; padding: 4px; }}
QMenu::item {{ padding: 5px 20px 5px 10px; border-radius: 4px; }}
QMenu::item:selected {{ background: {tint}; color: {text}; }}
QMenu::item:disabled {{ color: {faded}; }}
QMenu::separator {{ height: 1px; background: {line}; margin: 4px 6px; }}

QTabBar::tab {{ color: {muted}; padding: 7px 13px; border: none; border-bottom: 2px solid transparent; }}
QTabBar::tab:hover {{ color: {text}; }}
QTabBar::tab:selected {{ color: {text}; border-bottom-color: {accent}; }}
QTabBar::tab:selected:focus {{ background: {tint}; }}
#workspaces::tab {{ font-size: {large}px; }}

QLineEdit, QAbstractSpinBox, QComboBox, QPushButton {{
    background: {canvas}; border: 1px solid {line}; border-radius: 5px; padding: 3px 6px; }}
QLineEdit:focus, QAbstractSpinBox:focus, QComboBox:focus, QPushButton:focus {{ border-color: {accent}; }}
QLineEdit[invalid="true"] {{ border-color: {error}; }}
QPushButton {{ padding: 4px 10px; }}
QPushButton:hover, QToolButton:hover {{ background: {tint}; }}
QPushButton:checked {{ background: {tint}; border-color: {accent}; }}
QPushButton[kind="primary"]:enabled {{ background: {accent}; border-color: {accent}; color: {canvas}; }}
QPushButton[kind="primary"]:focus {{ border: 2px solid {text}; padding: 3px 9px; }}
QToolButton {{ color: {muted}; border: 1px solid transparent; border-radius: 5px; padding: 1px 3px; }}
QToolButton:focus {{ border-color: {accent}; }}
QToolButton:disabled {{ color: {faded}; }}
QToolButton::menu-indicator {{ image: none; }}
QToolButton[kind="link"] {{ color: {accent}; }}
QToolButton[kind="link"]:disabled {{ color: {faded}; }}
QToolButton[kind="fold"] {{ color: {text}; font-weight: 600; padding: 2px 0; }}
#backButton, #forwardButton, #toParentButton {{ background: {faded}; }} /* Qt's file dialog: black arrows */
#segments {{ background: {groove}; border-radius: 6px; }}
#segments QToolButton {{ padding: 2px 7px; }}
#segments QToolButton:checked {{ background: {canvas}; color: {text}; border-color: {line}; }}
#segments QToolButton:focus {{ border-color: {accent}; }}
QAbstractSpinBox {{ padding-right: 0; }}
QAbstractSpinBox::up-button, QAbstractSpinBox::down-button, QComboBox::drop-down {{
    border: none; width: 16px; }}
QAbstractSpinBox::up-arrow {{ image: url("{up}"); width: 8px; height: 5px; }}
QAbstractSpinBox::down-arrow, QComboBox::down-arrow {{ image: url("{down}"); width: 8px; height: 5px; }}
QComboBox QAbstractItemView {{
    background: {canvas}; selection-background-color: {tint}; selection-color: {text}; }}

QCheckBox::indicator {{ width: {box}px; height: {box}px; background: {canvas};
    border: 1px solid {faded}; border-radius: 4px; }}
QCheckBox::indicator:checked {{ background: {faded}; image: url("{tick}"); }}
QCheckBox::indicator:checked:enabled {{ background: #3d85b8; border-color: #3d85b8; }}
QCheckBox::indicator:enabled:focus {{ border-color: {text}; }}
QSlider {{ min-height: {knob}px; }}
QSlider::groove:horizontal {{ height: 4px; background: {line}; border-radius: 2px; }}
QSlider::handle:horizontal {{ width: {inner}px; margin: -{overhang}px 0; border-radius: {radius}px;
    background: {accent}; border: 2px solid {panel}; }}
QSlider::handle:horizontal:focus {{ border-color: {text}; }}
QProgressBar {{ background: {line}; border: none; border-radius: 3px; max-height: 6px; }}
QProgressBar::chunk {{ background: {accent}; border-radius: 3px; }}

QTableView {{ background: {canvas}; border: 1px solid {line}; gridline-color: {groove};
    selection-background-color: transparent; }}
QTableView:focus {{ border-color: {accent}; }}
QTableView QLineEdit {{ selection-background-color: {accent};
    border: 2px solid {accent}; border-radius: 0; padding: 0 2px; }}
QHeaderView, QHeaderView::section, QTableCornerButton::section {{
    background: {panel}; color: {muted}; border: none; font-size: {small}px; }}
QHeaderView::section {{ padding: 1px 4px; }}
QScrollBar {{ background: transparent; }}
QScrollBar:vertical {{ width: 10px; }}
QScrollBar:horizontal {{ height: 10px; }}
QScrollBar::handle {{ background: {faded}; border-radius: 3px; margin: 2px; }}
QScrollBar::handle:vertical {{ min-height: 24px; }}
QScrollBar::handle:horizontal {{ min-width: 24px; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: transparent; }}
"""
_FOR_EACH_COLOUR = """
QLabel[ink="{role}"] {{ color: {colour}; }}
QSlider[ink="{role}"]::handle:horizontal {{ background: {colour}; }}
"""
_DISABLED = """
QLabel:disabled, QLabel[ink]:disabled, QTableView:disabled, QPushButton:disabled {{ color: {faded}; }}
QSlider::handle:horizontal:disabled {{ background: {faded}; }}
"""


def _blend(theme: Theme, role: Role, share: float, over: Role = "panel") -> QColor:
    front, back = theme.colour(role), theme.colour(over)
    channels = zip(*((colour.red(), colour.green(), colour.blue()) for colour in (front, back)), strict=True)
    red, green, blue = (round(share * a + (1 - share) * b) for a, b in channels)
    return QColor(red, green, blue)


def _fashion() -> str:
    """The font too, since a widget under a style sheet keeps the one that it was styled with."""
    return f"{current()} {QGuiApplication.font().families()}"


def is_dressed(widget: QWidget) -> bool:
    return bool(widget.property("dressed") == _fashion())


def dress(widget: QWidget) -> None:
    """Give `widget`, and all that it holds, the current theme's style sheet."""
    if not is_dressed(widget):
        widget.setProperty("dressed", _fashion())
        if widget.styleSheet():
            widget.setStyleSheet("")  # Qt replaces a sheet more slowly than it removes one and adds another
        widget.setStyleSheet(_style_sheet(current()))


def forget_rules(dressed: QWidget) -> None:
    """Empty Qt's cache of style rules, which keeps those of deleted spin boxes and lists for ever."""
    if isinstance(application := QApplication.instance(), QApplication):
        dressed.style().unpolish(application)


@cache
def _style_sheet(theme: Theme) -> str:
    roles: tuple[Role, ...] = get_args(Role)
    radius = round(9 * theme.scale)
    values: dict[str, object] = {role: theme.hex(role) for role in roles}
    values |= {
        name: round(size * theme.scale)
        for name, size in (("small", 12), ("body", 13), ("large", 15), ("box", 14))
    }
    values |= {"knob": 2 * radius, "radius": radius, "inner": 2 * radius - 4, "overhang": radius - 2}
    values |= {name: (_FOLDER / f"{name}.svg").as_posix() for name in ("up", "down", "tick")}
    values |= {
        "tint": _blend(theme, "accent", 0.18, "canvas").name(),
        "groove": _blend(theme, "line", 0.5).name(),
        "faded": _blend(theme, "muted", 0.55).name(),
    }
    coloured = "".join(_FOR_EACH_COLOUR.format(role=role, colour=theme.hex(role)) for role in roles)
    return _SHEET.format(**values) + coloured + _DISABLED.format(**values)


def palette(theme: Theme) -> QPalette:
    use = QPalette.ColorRole
    result = QPalette(theme.colour("panel"), theme.colour("panel"))
    texts = use.WindowText, use.Text, use.ButtonText, use.ToolTipText
    roles: dict[Role, tuple[QPalette.ColorRole, ...]] = {
        "text": texts,
        "canvas": (use.Base, use.HighlightedText, use.ToolTipBase),
        "panel": (use.AlternateBase,),
        "accent": (use.Highlight, use.Link, use.Accent),
        "muted": (use.PlaceholderText,),
    }
    for role, uses in roles.items():
        for each in uses:
            result.setColor(each, theme.colour(role))
    for each in texts:
        result.setColor(QPalette.ColorGroup.Disabled, each, _blend(theme, "muted", 0.55))
    return result
