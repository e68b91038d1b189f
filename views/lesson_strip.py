"""The strip under the workspace that holds one step of a lesson."""

import math
import re

from PySide6.QtCore import QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QPushButton, QWidget

from ..model.language import tr
from ..model.scene import Scene
from ..model.scene.lesson import Lesson, Run
from . import theme
from .buttons import push_button, small_button
from .formula import typeset
from .lesson_text import WORD_JOINER, FormulaLines, laid_out, marked, marked_table
from .parts import Row, Text, named, restyle, scaled

_MARGIN, _GAP = 14, 6
_TEXT_SHARE = 0.6  # of the width, beside a formula
_MOST_OF_WINDOW = 0.42
_TALL = re.compile(r"\\(frac|begin|sum|prod|int)")


class _Prose(QWidget):
    """Rich text that shrinks rather than be cut off. Unlike a label, new numbers lay no window out again."""

    def __init__(self, parent: QWidget, name: str, *, larger: int = 0) -> None:
        super().__init__(parent)
        self.setObjectName(name)
        self._markup = ""
        self._pixels = self._usual = larger + (12.4 if theme.current().presenting else 14.0)

    def magnify(self, factor: float) -> None:
        if self._pixels != self._usual * factor:
            self._pixels, markup, self._markup = self._usual * factor, self._markup, ""
            self.say(markup)

    def text(self) -> str:
        return self.accessibleName()

    def say(self, markup: str) -> None:
        if markup != self._markup:
            self._markup = markup
            self._document = laid_out(markup, theme.current(), self._pixels, self.width())
            self.setAccessibleName(self._document.toPlainText().replace(WORD_JOINER, ""))
            self.update()

    def needed(self, width: float, markup: str | None = None) -> int:
        markup = self._markup if markup is None else markup
        return (
            math.ceil(laid_out(markup, theme.current(), self._pixels, width).size().height()) if markup else 0
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._markup:
            return
        for percent in range(100, 30, -4):
            scale = percent / 100
            self._document.setTextWidth(self.width() / scale)
            size = self._document.size() * scale
            if size.height() <= self.height() and size.width() <= self.width() + 1:
                break
        with QPainter(self) as painter:
            painter.translate(0, (self.height() - size.height()) // 2 if self.property("centred") else 0)
            painter.scale(scale, scale)
            self._document.drawContents(painter)


class _Formula(QWidget):
    """Blank until the typesetter has finished, for which the window does not wait."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("lesson.formula")
        self.lines: tuple[str, ...] = ()
        self._factor = 1.0
        self._painted: tuple[object, FormulaLines] | None = None

    def set_lines(self, lines: tuple[str, ...]) -> None:
        self.lines = lines
        self.setAccessibleName("\n".join(lines))
        self.update()

    def magnify(self, factor: float) -> None:
        self._factor = factor

    def needed(self) -> int:
        """An estimate, so that the strip need not change its height once the formula is ready."""
        pixels = sum(48 if _TALL.search(line) else 27 for line in self.lines)
        return round(pixels * self._factor * (1.2 if theme.current().presenting else 1))

    def paintEvent(self, event: QPaintEvent) -> None:
        look = theme.current()
        drawings = [typeset(line, look) for line in self.lines]  # no sooner, or it would slow the step
        if not all(drawing.done() for drawing in drawings):
            QTimer.singleShot(15, self, self.update)
            return
        if self._painted is None or self._painted[0] != (self.lines, look):
            self._painted = (self.lines, look), FormulaLines(self.lines, look)
        with QPainter(self) as painter:
            self._painted[1].paint(painter, QRectF(self.rect()), 1.15 * self._factor)


class LessonStrip(QWidget):
    """Its height suits the step, and holds still during a drag. The buttons never move."""

    stepped = Signal(int)  # by −1 or 1; by 0 to start the step again
    left = Signal()

    def __init__(self, lesson: Lesson, language: str) -> None:
        super().__init__()
        named(self, "lesson", tr("Lesson"))
        self._lesson, self._language = lesson, language
        self._step = lesson.steps[0]
        self._title = _Prose(self, "lesson.title", larger=1)
        self._name, self._text, self._table, self._task = (
            _Prose(self, f"lesson.{name}") for name in ("name", "text", "table", "task")
        )
        self._task.setProperty("centred", True)
        self._formula = _Formula(self)
        self._counter = Text(ink="muted", name="lesson.counter")
        self._counter.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._counter.setFixedWidth(scaled(56))
        self._back = self._button("back", "‹", tr("Previous step (PageUp)"), -1)
        self._next = self._button("next", "›", tr("Next step (PageDown)"), 1)
        again = small_button(
            "↺", tr("Start this step again"), lambda: self.stepped.emit(0), name="lesson.again"
        )
        leave = small_button(
            "✕", tr("Leave the lesson, and return to your scene"), self.left.emit, name="lesson.leave"
        )
        self._buttons = Row(again, self._back, self._counter, self._next, leave)
        self._buttons.box.setSpacing(2)
        self._buttons.setParent(self)
        self._is_done = False
        self._coming: tuple[str, ...] = ()
        self._reading_time = QTimer(self, singleShot=True, interval=500)
        self._reading_time.timeout.connect(self._typeset_coming)

    def show_step(self, index: int, scene: Scene, is_done: bool) -> None:
        steps = self._lesson.steps
        self._step = steps[index]
        self._counter.setText(f"{index + 1} / {len(steps)}")
        self._back.setEnabled(index > 0)
        self._next.setEnabled(index + 1 < len(steps))
        self._formula.set_lines(self._step.formula)
        self.draw(scene, is_done)
        self._arrange()
        self._coming = steps[min(index + 1, len(steps) - 1)].formula
        self._reading_time.start()

    def _typeset_coming(self) -> None:
        """So that the next step is ready; but not at once, or the typesetter would slow this one."""
        for line in self._coming:
            typeset(line, theme.current())

    def draw(self, scene: Scene, is_done: bool) -> None:
        step, language, look = self._step, self._language, theme.current()
        name = marked([Run(self._lesson.name(language))], look, "muted")
        self._title.say(f"<b>{marked(step.title.runs(scene, language), look)}</b>")
        self._name.say(f'<p align="right">{name}</p>')
        self._text.say(marked(step.text.runs(scene, language), look))
        self._table.say(marked_table(step.table, scene, language, look))
        self._task.say(self._task_markup(scene, is_done))
        restyle(self._next, "kind", "primary" if is_done or not step.task else "")
        if is_done != self._is_done:
            self._is_done = is_done
            self.update()

    def _task_markup(self, scene: Scene, is_done: bool) -> str:
        if not (task := self._step.task):
            return ""
        look = theme.current()
        label = marked([Run("✓" if is_done else tr("Try it:"))], look, "good" if is_done else "warning")
        words = task.done if is_done else task.prompt
        return f"<b>{label}</b> {marked(words.runs(scene, self._language), look)}"

    def _button(self, name: str, text: str, description: str, by: int) -> QPushButton:
        button = push_button(text, f"lesson.{name}", lambda: self.stepped.emit(by), description)
        button.setFixedWidth(scaled(34))
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        return button

    def _magnification(self) -> float:
        """A finer projector is no larger a wall, so its type takes the same share of the picture."""
        if not theme.current().presenting:
            return 1.0
        return max(1.0, min(self.window().width() / 1280, self.window().height() / 768))

    def _arrange(self) -> None:
        step, width, buttons = self._step, self.width() - 2 * _MARGIN, self._buttons.sizeHint()
        factor = self._magnification()
        for part in self._title, self._name, self._text, self._table, self._task, self._formula:
            part.magnify(factor)
        text_width = round(width * _TEXT_SHARE) if step.formula else width
        task_width = width - buttons.width() - 3 * _GAP
        table_width = min(width, scaled(165 * factor) * max(map(len, step.table), default=0))
        title_width = round(width * _TEXT_SHARE)
        head = self._title.needed(1e5)  # one line
        spare = 0.985  # numbers grow and shrink
        body = max(self._text.needed(text_width * spare), self._formula.needed())
        table = self._table.needed(table_width)
        tasks = (self._task_markup(step.scene, is_done) for is_done in (False, True))
        foot = max(buttons.height(), *(self._task.needed(task_width * spare, task) + 4 for task in tasks))
        fixed = head + foot + 4 * _GAP + (_GAP if table else 0)
        share = min(1.0, max(self.window().height() * _MOST_OF_WINDOW - fixed, 60) / max(body + table, 1))
        body, table = round(body * share), round(table * share)
        height, top = fixed + body + table, _GAP + 2 + head + 2
        self._title.setGeometry(_MARGIN, _GAP + 2, title_width, head)
        self._name.setGeometry(_MARGIN + title_width, _GAP + 2, width - title_width, head)
        self._text.setGeometry(_MARGIN, top, text_width, body)
        self._formula.setGeometry(
            3 * _MARGIN + text_width, top, max(width - text_width - 2 * _MARGIN, 0), body
        )
        self._table.setGeometry(_MARGIN, top + body + _GAP, table_width, table)
        self._task.setGeometry(_MARGIN + _GAP, height - _GAP - foot, task_width, foot)
        self._buttons.setGeometry(
            self.width() - _MARGIN + _GAP - buttons.width(),
            height - _GAP - buttons.height(),
            *buttons.toTuple(),
        )
        self.setFixedHeight(height)
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        look, steps = theme.current(), self._lesson.steps
        reached = next(count for count, step in enumerate(steps, 1) if step is self._step)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), look.colour("canvas"))
            painter.fillRect(0, 0, self.width(), 2, look.colour("line"))
            painter.fillRect(0, 0, self.width() * reached // len(steps), 2, look.colour("accent"))
            if self._step.task:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(look.colour("green" if self._is_done else "highlight", 0.14))
                painter.drawRoundedRect(self._task.geometry().adjusted(-_GAP, 0, _GAP, 0), 5, 5)
