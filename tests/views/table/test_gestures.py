import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtWidgets import QApplication

from gausslab.views.table import DenseSource, KroneckerSource, Light

LEFT, Key = Qt.MouseButton.LeftButton, Qt.Key
SMALL, HUGE = KroneckerSource(np.eye(2), 4 * np.eye(3)), KroneckerSource(np.eye(256), np.eye(256))


def middle(table, row, column):
    return table.cell_rect(row, column).center().toPoint()


def wheel(table, point, angle):
    buttons, modifiers, phase = (
        Qt.MouseButton.NoButton,
        Qt.KeyboardModifier.NoModifier,
        Qt.ScrollPhase.NoScrollPhase,
    )
    event = QWheelEvent(point, point, QPoint(), QPoint(0, angle), buttons, modifiers, phase, False)
    QApplication.sendEvent(table, event)
    return event.isAccepted()


def recorded(signal):
    values = []
    signal.connect(lambda *arguments: values.append(arguments[0] if len(arguments) == 1 else arguments))
    return values


def test_pointing_clicking_and_headers(shown, qtbot):
    table = shown(SMALL, "both")
    signals = (
        table.hover_changed,
        table.current_changed,
        table.activated,
        table.row_clicked,
        table.column_clicked,
    )
    hovers, currents, activations, rows, columns = map(recorded, signals)
    qtbot.mouseMove(table, middle(table, 1, 4))
    qtbot.mouseMove(table, QPoint(1, 1))
    assert hovers[-2:] == [(1, 4), None]
    qtbot.mouseClick(table, LEFT, pos=middle(table, 3, 3))
    assert table.accessibleDescription() == "X₂₂, X₂₂: 4, ρ = 1"
    qtbot.mouseDClick(table, LEFT, pos=middle(table, 2, 5))
    corner = table.cell_rect(0, 0).topLeft().toPoint()
    qtbot.mouseClick(table, LEFT, pos=QPoint(corner.x() - 12, middle(table, 4, 0).y()))
    qtbot.mouseClick(table, LEFT, pos=QPoint(middle(table, 0, 1).x(), corner.y() - 12))
    assert (currents, activations, rows, columns) == ([(3, 3), (2, 5)], [(2, 5)], [4], [1])


def test_the_keyboard_reaches_every_corner_and_the_view_follows(shown, qtbot):
    table = shown(HUGE)
    currents, activations = recorded(table.current_changed), recorded(table.activated)
    table.reveal(0, 0, readable=True)
    for key in (Key.Key_Down, Key.Key_Down, Key.Key_Left, Key.Key_Right, Key.Key_Space):
        qtbot.keyClick(table, key)
    for key in (Key.Key_Right, Key.Key_End):
        qtbot.keyClick(table, key, Qt.KeyboardModifier.ControlModifier)
    assert table.frame().cells.adjusted(-1, -1, 1, 1).contains(table.cell_rect(65_535, 65_535))
    for key in (Key.Key_Return, Key.Key_Escape, Key.Key_0):
        qtbot.keyClick(table, key)
    assert currents == [(0, 0), (1, 0), (1, 1), (1, 257), (65_535, 65_535), None]
    assert activations == [(1, 1), (65_535, 65_535)]
    assert table.visible_range() == (range(65_536), range(65_536))


def test_wheel_and_pinch_zoom_about_the_pointer(shown, qtbot):
    table, point = shown(HUGE), QPointF(250, 300)
    table.zoom(2)
    before, views = table.cell_at(point), recorded(table.view_changed)
    wheel(table, point, 120)
    wheel(table, point, 120)
    qtbot.waitUntil(lambda: table.state.zoom == pytest.approx(2 * 1.4**2))
    kind, device = Qt.NativeGestureType.ZoomNativeGesture, QPointingDevice.primaryPointingDevice()
    QApplication.sendEvent(table, QNativeGestureEvent(kind, device, 2, point, point, point, 1.0, QPointF()))
    assert table.state.zoom == pytest.approx(4 * 1.4**2)
    for _ in range(70):
        wheel(table, point, 60)
    assert len(table.visible_range()[0]) < 6
    assert table.cell_at(point) == pytest.approx(before, abs=1)
    assert views[-1] == table.visible_range()
    assert not wheel(shown(HUGE, zoomable=False), point, 120)


def test_dragging_pans_without_selecting(shown, qtbot):
    table = shown(HUGE)
    table.reveal(500, 500, readable=True)
    start, end = QPoint(300, 300), QPoint(120, 100)
    held = table.cell_at(QPointF(start))
    qtbot.mousePress(table, LEFT, pos=start)
    qtbot.mouseMove(table, end)
    qtbot.mouseRelease(table, LEFT, pos=end)
    assert (table.cell_at(QPointF(end)), table.current) == (held, None)


def test_the_view_holds_through_an_edit_and_resets_with_the_shape(shown):
    table = shown(DenseSource(np.eye(100)))
    table.reveal(70, 30, readable=True)
    table.set_current((70, 30))
    table.set_lights([Light(70, 30)])
    view = table.visible_range()
    table.set_source(DenseSource(2 * np.eye(100)))
    assert (table.visible_range(), table.current) == (view, (70, 30))
    table.set_source(SMALL)
    assert (table.visible_range(), table.current, table.state.lights) == ((range(6), range(6)), None, ())


def test_a_wildly_spun_wheel_stops_at_the_largest_zoom(shown, qtbot):
    table = shown(HUGE)
    for _ in range(30):
        wheel(table, QPointF(250, 300), 24_000)
    qtbot.waitUntil(lambda: table.state.zoom == pytest.approx(table.frame().largest_zoom))
