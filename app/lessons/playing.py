"""One lesson, running in a window whose own scene has been set aside."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from ...model.scene.lesson import Lesson
from ...views import style
from ...views.lesson_strip import LessonStrip
from ...views.spotlight import Spotlight
from .. import translation

if TYPE_CHECKING:
    from ..window import MainWindow


class Player(QObject):
    def __init__(self, window: "MainWindow", lesson: Lesson) -> None:
        super().__init__(window)
        self._window, self.lesson = window, lesson
        self._spared = lesson.unused_workspaces()
        self.index = 0
        self.is_done = False
        self.spotlight = Spotlight(window.stage)
        self._add_strip()
        window.stage.drawn.connect(self._draw)
        window.reworded.connect(self._reword)

    def step(self, by: int) -> None:
        if 0 <= self.index + by < len(self.lesson.steps):
            self.go_to(self.index + by)

    def go_to(self, index: int) -> None:
        window, step = self._window, self.lesson.steps[index]
        window.finish_typing()
        if not self._strip.isAncestorOf(window.focusWidget() or window):
            window.stage.setFocus()  # the next step may have no place for the focus that this one had
        self.spotlight.point_at(())
        self.index, self.is_done = index, False
        self._strip.show_step(index, step.scene, is_done=False)
        window.document.borrow(step.scene, self._spared)
        window.document.notify("")
        self.spotlight.point_at(step.highlight)

    def close(self) -> None:
        self._window.stage.drawn.disconnect(self._draw)
        self._window.reworded.disconnect(self._reword)
        self.spotlight.point_at(())
        self._remove_strip()
        self.spotlight.deleteLater()
        self.deleteLater()

    def _draw(self) -> None:
        scene, task = self._window.document.scene, self.lesson.steps[self.index].task
        self.is_done = self.is_done or bool(task and task.is_met(scene))
        self._strip.draw(scene, self.is_done)

    def _reword(self) -> None:
        self._remove_strip()
        self._add_strip()
        self._strip.show_step(self.index, self._window.document.scene, self.is_done)
        self.spotlight.point_at(self.lesson.steps[self.index].highlight)

    def _add_strip(self) -> None:
        self._strip = LessonStrip(self.lesson, translation.spoken())
        style.dress(self._strip)
        self._strip.stepped.connect(self.step)
        self._strip.left.connect(self._window.leave_lesson)
        self._strip.resize(self._window.width(), 0)
        self._window.column.addWidget(self._strip)
        self._strip.show()

    def _remove_strip(self) -> None:
        self._strip.hide()
        self._window.column.removeWidget(self._strip)
        self._strip.deleteLater()
