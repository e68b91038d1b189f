"""Gestures on whatever is visible: boxes, cells, handles, sliders, buttons and figures."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent, QGuiApplication
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QSlider, QSpinBox

from gausslab.views.controls import NumberField
from gausslab.views.editor.grid import Grid
from gausslab.views.plot import Plot
from gausslab.views.readouts import Readout
from gausslab.views.table import HeatTable

from . import texts
from .repertoire import gesture

_ENDINGS = "Return", "Return", "Return", "Tab", "Esc", None, None
_KEYS = "Left Right Up Down Tab Tab Shift+Tab Return Space Esc Home End PgUp PgDown Del F2 + - 0"
_CHORDS = "Shift+Right Shift+Down Ctrl+Right Ctrl+Down Ctrl+A"


def _name(widget):
    return widget.objectName() or widget.accessibleName() or widget.parent().objectName()


def _somewhere(walk, widget):
    return QPoint(*(walk.random.randrange(max(side, 1)) for side in widget.size().toTuple()))


def _type_and_end(walk, widget, text):
    """With no ending, the next gesture interrupts the typing."""
    done = f"{_name(widget)} {text!r}"
    walk.hands.type(text)
    if ending := walk.random.choice(_ENDINGS):
        walk.hands.keys(ending)
    return f"{done} {ending}"


def _click_cell(walk, grid):
    model = grid.model()
    place = model.index(walk.random.randrange(model.rowCount()), walk.random.randrange(model.columnCount()))
    grid.scrollTo(place)
    walk.hands.click(grid.viewport(), grid.visualRect(place).center())


@gesture(7)
def type_in_box(walk):
    if box := walk.pick(NumberField):
        walk.hands.click(box)
        walk.hands.keys("Ctrl+A")
        return _type_and_end(walk, box, texts.number(walk.random))
    return None


@gesture(5)
def use_stepper(walk):
    if not (box := walk.pick(QSpinBox)):
        return None
    walk.hands.click(box.lineEdit())
    if walk.random.random() < 0.4:
        walk.hands.keys(key := "Down" if box.value() >= 20_000 else walk.random.choice(("Up", "Down")))
        return f"{_name(box)} {key}"
    walk.hands.keys("Ctrl+A")
    counts = "0", "1", "2", "100", "1000", "5000", "", "x"
    is_count = box.maximum() > 10_000
    return _type_and_end(walk, box, walk.random.choice(counts) if is_count else str(texts.size(walk.random)))


@gesture(30)
def lower_a_count(walk):
    """Stray digits and large examples would otherwise make every later step slow."""
    box = walk.pick(QSpinBox)
    is_count = box and box.maximum() > 10_000
    if not box or box.value() <= (20_000 if is_count else 16):
        return None
    walk.hands.click(box.lineEdit())
    walk.hands.keys("Ctrl+A")
    walk.hands.type("500" if is_count else "3")
    walk.hands.keys("Return")
    return _name(box)


@gesture(9)
def type_in_cell(walk):
    if grid := walk.pick(Grid):
        _click_cell(walk, grid)
        return _type_and_end(walk, grid, texts.number(walk.random))
    return None


@gesture(7, 2)
def paste(walk):
    if not (grid := walk.pick(Grid)):
        return None
    QGuiApplication.clipboard().setText(text := texts.matrix(walk.random, grid.matrix.shape))
    if not walk.hands.holding and walk.random.random() < 0.95:
        _click_cell(walk, grid)
        if walk.random.random() < 0.75:
            walk.hands.keys("Ctrl+A")
    walk.hands.keys("Ctrl+V")
    return f"{_name(grid)} {text[:200]!r}"


@gesture(6)
def grab_handle(walk):
    if not (plot := walk.pick(Plot)):
        return None
    pixels = [walk.random.choice(target.pixels).tolist() for target in plot.targets if len(target.pixels)]
    inside = [QPoint(round(x), round(y)) for x, y in pixels if plot.mapping.area.contains(x, y)]
    walk.hands.point_at(plot.viewport(), walk.random.choice(inside) if inside else _somewhere(walk, plot))
    walk.hands.press()
    return f"{_name(plot)} {plot.active!r} {drag(walk)}"


@gesture(4)
def grab_slider(walk):
    if not (track := walk.pick(QSlider)):
        return None
    along = 9 + (track.width() - 18) * track.value() // track.maximum()
    walk.hands.point_at(track, QPoint(along, track.height() // 2))
    walk.hands.press()
    return f"{_name(track)} {drag(walk)}"


@gesture(1.5)
def grab_background(walk):
    if figure := walk.pick(Plot, HeatTable, Grid):
        walk.hands.point_at(figure, _somewhere(walk, figure))
        walk.hands.press()
        return f"{_name(figure)} {drag(walk)}"
    return None


@gesture(0, 25)
def drag(walk):
    reach = walk.random.choice((3, 30, 30, 100, 2000))
    shift = QPoint(*(round(walk.random.gauss(0, reach)) for _ in "xy"))
    walk.hands.move_to(walk.hands.pointer + shift)
    return f"by {shift.toTuple()}"


@gesture(0, 40)
def release(walk):
    walk.hands.release()
    return ""


@gesture(1, 7)
def escape(walk):
    walk.hands.keys("Esc")
    return ""


@gesture(8, 3)
def press_keys(walk):
    keys = walk.random.choices(f"{_KEYS} {_CHORDS}".split(), k=walk.random.randint(1, 3))
    focused = QApplication.focusWidget()
    if isinstance(focused, QSpinBox):  # a page is ten steps, which soon makes everything large
        keys = [key for key in keys if key != "PgUp"]
    done = f"{focused and _name(focused)} {keys}"
    walk.hands.keys(*keys)
    return done


@gesture(16)
def click_button(walk):
    if button := walk.pick(QAbstractButton):
        done = f"{_name(button)} {button.text()!r}"
        walk.hands.click(button, QPoint(min(8, button.width() // 2), button.height() // 2))
        return done
    return None


@gesture(4)
def pick_from_list(walk):
    if (box := walk.pick(QComboBox)) and box.count():
        box.setFocus()
        walk.hands.keys(*walk.random.choice((["Up"], ["Down"], ["Down", "Down"], ["Home"], ["End"])))
        return f"{_name(box)} {box.currentText()!r}"
    return None


@gesture(5)
def point_at_figure(walk):
    if not (figure := walk.pick(Plot, HeatTable)):
        return None
    hands, at = walk.hands, _somewhere(walk, figure)
    (act := walk.random.choice((hands.point_at, hands.click, hands.click, hands.double_click)))(figure, at)
    return f"{_name(figure)} {act.__name__} {at.toTuple()}"


@gesture(1)
def open_context_menu(walk):
    if not (widget := walk.pick(Plot, HeatTable, Grid, Readout)):
        return None
    walk.hands.click(widget, _somewhere(walk, widget), Qt.MouseButton.RightButton)
    if not QApplication.activePopupWidget():  # some platforms send this event of their own accord
        at = walk.hands.pointer
        event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, walk.window.mapToGlobal(at))
        QApplication.sendEvent(walk.window.windowHandle(), event)
    return _name(widget)


@gesture(3, 1)
def turn_wheel(walk):
    if not (figure := walk.pick(Plot, HeatTable)):
        return None
    notches = walk.random.choice((0.3, 1, 3, 20, 200)) * walk.random.choice((1, -1))
    turns, at = walk.random.choice((1, 1, 1, 25)), _somewhere(walk, figure)
    for _ in range(turns):
        walk.user.turn_wheel(figure.viewport() if isinstance(figure, Plot) else figure, at, notches)
    return f"{_name(figure)} {turns} × {notches}"
