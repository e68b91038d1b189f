"""A mouse and a keyboard. Events enter at the window, so Qt itself routes them, grabs and moves the focus."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QScrollArea

from tests.gestures import LEFT, NO_KEYS


class Hands:
    def __init__(self, window):
        self._window = window
        self.pointer = QPoint()  # in the window
        self.holding = False

    def point_at(self, widget, at=None):
        """Scroll to a point of `widget`, by default its middle, and move there."""
        at = widget.rect().center() if at is None else at
        side = widget
        while side := side.parentWidget():
            if isinstance(side, QScrollArea) and side.widget().isAncestorOf(widget):
                side.ensureVisible(*widget.mapTo(side.widget(), at).toTuple())
        self.move_to(widget.mapTo(self._window, at))

    def move_to(self, point):
        self.pointer = point
        QTest.mouseMove(self._window.windowHandle(), self._place)

    def press(self):
        self.holding = True
        QTest.mousePress(self._window.windowHandle(), LEFT, NO_KEYS, self._place)

    def release(self):
        self.holding = False
        QTest.mouseRelease(self._window.windowHandle(), LEFT, NO_KEYS, self._place)

    def click(self, widget, at=None, button=LEFT):
        self.point_at(widget, at)
        QTest.mouseClick(self._window.windowHandle(), button, NO_KEYS, self._place)

    def double_click(self, widget, at=None):
        self.point_at(widget, at)
        QTest.mouseDClick(self._window.windowHandle(), LEFT, NO_KEYS, self._place)

    def keys(self, *sequences):
        for sequence in sequences:
            QTest.keySequence(self._window.windowHandle(), QKeySequence(sequence))

    def type(self, text):
        for character in text:
            QTest.keyClick(self._window.windowHandle(), character)
        if not text:
            QTest.keyClick(self._window.windowHandle(), Qt.Key.Key_Backspace)

    def come_back(self):
        """Return from a dialog, as a window manager would."""
        if QApplication.activeWindow() is not self._window:
            self._window.activateWindow()
            QApplication.processEvents()

    @property
    def _place(self):
        return QPoint(1, 0) if self.pointer.isNull() else self.pointer  # to QTest, (0, 0) is the middle
