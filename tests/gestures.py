"""A user at the window: real mouse and key events, and readings of what is on screen."""

import numpy as np
from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import (
    QAction,
    QDragEnterEvent,
    QDropEvent,
    QGuiApplication,
    QImage,
    QKeySequence,
    QMouseEvent,
    QWheelEvent,
)
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QScrollArea, QWidget
from shiboken6 import isValid

from gausslab.model.matrix_text import parse_number
from gausslab.views.editor.grid import Grid

LEFT, NO_BUTTON, NO_KEYS = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier


class User:
    def __init__(self, window):
        self.window = window
        window.show()
        window.activateWindow()
        QTest.qWaitForWindowActive(window)
        self.settle()

    @property
    def scene(self):
        return self.window.document.scene

    def settle(self):
        """Let the window finish its background work, draw and paint."""
        QApplication.processEvents()
        while self.window.background.running or (isValid(self.window) and self.window.stage.is_behind):
            self.window.background.wait()
            QApplication.processEvents()
        QApplication.processEvents()
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def find(self, name, kind=QWidget):
        """The visible widget with this object name."""
        found = [widget for widget in self.window.findChildren(kind, name) if widget.isVisible()]
        assert found, f"nothing visible is called {name}"
        return found[0]

    def sees(self, name):
        return any(widget.isVisible() for widget in self.window.findChildren(QWidget, name))

    def text(self, name):
        return self.find(name).text()

    def number(self, name):
        """What a readout or a number box shows."""
        return parse_number(self.text(name))

    def matrix(self, name):
        """What a grid shows, to the digits that it shows."""
        model = self.find(name, Grid).model()
        rows, columns = range(model.rowCount()), range(model.columnCount())
        return np.array(
            [[parse_number(model.index(row, column).data()) for column in columns] for row in rows]
        )

    def choose(self, name):
        """Pick the menu command with this object name."""
        self.window.findChild(QAction, name).trigger()
        self.settle()

    def keys(self, *sequences):
        """Press keys such as "Ctrl+Z" or "Return" wherever the focus is."""
        for sequence in sequences:
            QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(sequence))
            self.settle()

    def type(self, text):
        for character in text:
            QTest.keyClicks(QApplication.focusWidget(), character)
        self.settle()

    def click(self, widget, at=None):
        widget = self.find(widget) if isinstance(widget, str) else widget
        for side in self.window.findChildren(QScrollArea):
            if side.widget() and side.widget().isAncestorOf(widget):
                side.ensureWidgetVisible(widget)
        QTest.mouseClick(widget, LEFT, pos=at or widget.rect().center())
        self.settle()

    def enter(self, name, text):
        """Replace what a number box or a stepper holds."""
        widget = self.find(name)
        self.click(widget if isinstance(widget, QLineEdit) else widget.findChild(QLineEdit))
        widget.setFocus()
        self.keys("Ctrl+A")
        self.type(text)
        self.keys("Return")

    def click_cell(self, name, row, column=0):
        grid = self.find(name, Grid)
        grid.scrollTo(place := grid.cells.place(row, column))
        self.click(grid.viewport(), grid.visualRect(place).center())
        grid.setFocus()

    def enter_cell(self, name, row, column, text):
        self.click_cell(name, row, column)
        self.type(text)
        self.keys("Return")

    def paste(self, name, text, row=0, column=0):
        QGuiApplication.clipboard().setText(text)
        self.click_cell(name, row, column)
        self.keys("Ctrl+V")

    def drop(self, dropped, widget=None):
        """Drop a file, or a text, on a widget or else on the window."""
        data, widget = QMimeData(), widget or self.window
        if isinstance(dropped, str):
            data.setText(dropped)
        else:
            data.setUrls([QUrl.fromLocalFile(dropped)])
        for kind in QDragEnterEvent, QDropEvent:
            event = kind(widget.rect().center(), Qt.DropAction.CopyAction, data, LEFT, NO_KEYS)
            QApplication.sendEvent(widget, event)
        self.settle()

    def mouse(self, widget, kind, at, held=LEFT):
        button = NO_BUTTON if kind == QEvent.Type.MouseMove else LEFT
        QApplication.sendEvent(
            widget, QMouseEvent(kind, QPointF(at), widget.mapToGlobal(QPointF(at)), button, held, NO_KEYS)
        )

    def hover(self, widget, at):
        self.mouse(widget, QEvent.Type.MouseMove, at, NO_BUTTON)
        self.settle()

    def drag_pixels(self, widget, *path, release=True):
        widget.setFocus()
        self.mouse(widget, QEvent.Type.MouseButtonPress, path[0])
        for point in path[1:]:
            self.mouse(widget, QEvent.Type.MouseMove, point)
            self.settle()
        if release:
            self.release(widget, path[-1])

    def release(self, widget, at=None):
        self.mouse(widget, QEvent.Type.MouseButtonRelease, at or QPointF(), NO_BUTTON)
        self.settle()

    def drag(self, name, *path, release=True):
        """Drag through data points (x, y) of a plot."""
        plot = self.find(name)
        self.drag_pixels(plot.viewport(), *(plot.mapping.pixel(*point) for point in path), release=release)

    def wheel(self, widget, at, notches):
        self.turn_wheel(widget, at, notches)
        self.settle()

    def turn_wheel(self, widget, at, notches):
        at = QPointF(at)
        turn = QPoint(0, round(120 * notches))
        event = QWheelEvent(
            at,
            widget.mapToGlobal(at),
            QPoint(),
            turn,
            NO_BUTTON,
            NO_KEYS,
            Qt.ScrollPhase.NoScrollPhase,
            False,
        )
        QApplication.sendEvent(widget, event)


def pixels(picture):
    """A widget or a QImage as a (height, width, 3) array of red, green and blue."""
    image = picture if isinstance(picture, QImage) else picture.grab().toImage()
    image = image.convertToFormat(QImage.Format.Format_RGBX8888)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., :3].astype(int)
