"""A lesson as a PDF on A4, with real text and vector figures. Lengths are in pixels, 96 to the inch."""

from collections.abc import Iterator
from dataclasses import dataclass

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPageSize, QPainter, QPdfWriter, QTextDocument

from ..model.language import tr
from ..model.progress import Progress, no_progress
from ..model.scene.lesson import Lesson, Run, Step
from ..views.lesson_text import FormulaLines, laid_out, marked, marked_table
from ..views.pdf_text import searchable
from ..views.rendering import SCREEN_DPI
from ..views.theme import Theme
from .exporting import whole_figure
from .lessons.reading import in_step

_LOOK = Theme()
_LEFT, _TOP, _WIDTH, _HEIGHT = 66, 52, 662, 1000
_GAP, _BETWEEN_STEPS = 8, 24
_FIGURE_HEIGHTS = 235, 380
_FIGURE_SCALE, _FIGURE_RESOLUTION = 0.7, 2.0
_FORMULA_SCALE = 0.92


@dataclass(frozen=True)
class _Block:
    """Text, perhaps on a tint; or a formula."""

    content: QTextDocument | FormulaLines
    is_tinted: bool = False

    @property
    def height(self) -> float:
        if isinstance(self.content, FormulaLines):
            size = self.content.size
            return size.height() * min(_FORMULA_SCALE, _WIDTH / size.width())
        return self.content.size().height() + self.is_tinted * _GAP

    def paint(self, painter: QPainter, top: float) -> None:
        room = QRectF(0, top, _WIDTH, self.height)
        if isinstance(self.content, FormulaLines):
            self.content.paint(painter, room)
            return
        painter.save()
        if self.is_tinted:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(_LOOK.colour("highlight", 0.13))
            painter.drawRoundedRect(room, 4, 4)
            painter.translate(_GAP, _GAP / 2)
        painter.translate(0, top)
        self.content.drawContents(painter)
        painter.restore()


@dataclass(frozen=True)
class _Section:
    index: int
    blocks: list[_Block]

    @property
    def least_height(self) -> float:
        return sum(block.height + _GAP for block in self.blocks) + _FIGURE_HEIGHTS[0] + _BETWEEN_STEPS


def handout(lesson: Lesson, language: str, progress: Progress = no_progress) -> bytes:
    """The file's contents. Needs a QApplication."""
    name = lesson.name(language)
    sections = []
    for index, step in enumerate(lesson.steps):
        progress(0.1 * index / len(lesson.steps))
        sections.append(_Section(index, list(_blocks(step, index, language))))
    sections[0].blocks.insert(0, _text(f"<b>{marked([Run(name)], _LOOK, 'accent')}</b>", 24))
    pages = _paginated(sections)

    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(name)
    writer.setCreator("Gausslab")
    writer.setResolution(SCREEN_DPI)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF())
    with QPainter(writer) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        painter.translate(_LEFT, _TOP)
        for number, page in enumerate(pages, 1):
            if number > 1:
                writer.newPage()
            spare = _HEIGHT + _BETWEEN_STEPS - sum(section.least_height for section in page)
            figure_height = max(min(_FIGURE_HEIGHTS[0] + spare / len(page), _FIGURE_HEIGHTS[1]), 100)
            top = 0.0
            for section in page:
                progress(0.1 + 0.9 * section.index / len(sections))
                for block in section.blocks:
                    block.paint(painter, top)
                    top += block.height + _GAP
                with in_step(section.index, "figure"):
                    _paint_figure(painter, lesson.steps[section.index], top, figure_height)
                top += figure_height + _BETWEEN_STEPS
            _paint_footer(painter, name, f"{number} / {len(pages)}")
    return searchable(bytes(buffer.data().data()))


def _text(markup: str, pixels: float = 12.5, width: float = _WIDTH) -> _Block:
    return _Block(laid_out(markup, _LOOK, pixels, width), is_tinted=width < _WIDTH)


def _blocks(step: Step, index: int, language: str) -> Iterator[_Block]:
    scene = step.scene
    title = marked(step.title.runs(scene, language), _LOOK)
    yield _text(f"<b>{marked([Run(str(index + 1))], _LOOK, 'accent')}&nbsp; {title}</b>", 15)
    yield _text(f'<p style="line-height: 112%">{marked(step.text.runs(scene, language), _LOOK)}</p>')
    if step.formula:
        yield _Block(FormulaLines(step.formula, _LOOK))
    if step.table:
        yield _text(marked_table(step.table, scene, language, _LOOK), 11)
    if step.task:
        label = marked([Run(tr("Try it:"))], _LOOK, "warning")
        prompt = marked(step.task.prompt.runs(scene, language), _LOOK)
        yield _text(f"<b>{label}</b> {prompt}", width=_WIDTH - 2 * _GAP)


def _paginated(sections: list[_Section]) -> list[list[_Section]]:
    """No step is split between two pages."""
    pages: list[list[_Section]] = []
    for section in sections:
        if pages and sum(each.least_height for each in (*pages[-1], section)) <= _HEIGHT + _BETWEEN_STEPS:
            pages[-1].append(section)
        else:
            pages.append([section])
    return pages


def _paint_figure(painter: QPainter, step: Step, top: float, height: float) -> None:
    width = min(_WIDTH, 1.5 * height * len(step.figure)) if step.figure else _WIDTH
    size = QSizeF(width, height) / _FIGURE_SCALE
    pixels = round(size.width()), round(size.height())
    figure = whole_figure(step.scene, pixels, step.figure, selection=True)  # the text speaks of a cell
    painter.save()
    painter.translate((_WIDTH - width) / 2, top)
    painter.scale(_FIGURE_SCALE, _FIGURE_SCALE)
    figure.paint(painter, size, _FIGURE_RESOLUTION, _LOOK)
    painter.restore()


def _paint_footer(painter: QPainter, name: str, page: str) -> None:
    room = QRectF(0, _HEIGHT + 20, _WIDTH, 20)
    painter.fillRect(QRectF(0, room.top() - 5, _WIDTH, 0.6), _LOOK.colour("line"))
    painter.setFont(_LOOK.font(10))
    painter.setPen(_LOOK.colour("muted"))
    painter.drawText(room.adjusted(0, 0, -60, 0), Qt.AlignmentFlag.AlignLeft, f"Gausslab · {name}")
    painter.drawText(room, Qt.AlignmentFlag.AlignRight, page)
