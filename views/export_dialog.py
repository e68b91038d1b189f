"""Choosing what to export, how large and in which colours, with a preview."""

import math
from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QHBoxLayout,
    QLabel,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from ..model.errors import InputError
from ..model.language import tr
from ..model.progress import Progress
from .background import Background, Job
from .composition import Composition
from .parts import Text, named, scaled
from .rendering import DPIS, FORMATS, PAINTER, PRINT_DPI, SCREEN_DPI, SIDES, Options, as_image

_PREVIEW = 460, 380
_PIXELS_PER_MM = SCREEN_DPI / 25.4
_SIDES_IN_MM = math.ceil(SIDES[0] / _PIXELS_PER_MM), math.floor(SIDES[1] / _PIXELS_PER_MM)


class ExportDialog(QDialog):
    """Once accepted, `picture`, `options`, `suffix` and `to_clipboard` say what is wanted."""

    def __init__(
        self, parent: QWidget, pictures: Sequence[Composition], first: Composition | None, suffix: str
    ) -> None:
        super().__init__(parent)
        named(self, "export_dialog").setWindowTitle(tr("Export figure"))
        self.to_clipboard = False
        self._pictures = pictures
        self._previewing = Job[QImage](Background(self), "", worker=PAINTER)
        self._redraw = QTimer(self, singleShot=True, interval=120)
        self._redraw.timeout.connect(self._draw_preview)
        self._form = QFormLayout()
        self._form.setVerticalSpacing(10)
        self._what = self._add_choice("what", tr("Picture"), [picture.title for picture in pictures])
        self._format = self._add_choice("format", tr("Format"), [tr(kind) for kind in FORMATS.values()])
        self._width = self._add_number("width", tr("Width"), _SIDES_IN_MM, " mm", 10)
        self._height = self._add_number("height", tr("Height"), _SIDES_IN_MM, " mm", 10)
        self._dpi = self._add_number("dpi", tr("Resolution"), DPIS, " dpi", 50)
        self._colours = self._add_choice("colours", tr("Colours"), [tr("Light, for paper"), tr("Dark")])
        self._summary = Text(kind="note", ink="muted", wrap=True, name="export.summary")
        self._preview = named(QLabel(alignment=Qt.AlignmentFlag.AlignCenter), "export.preview", tr("Preview"))
        self._preview.setFixedSize(*_PREVIEW)

        buttons, role = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel), QDialogButtonBox.ButtonRole
        self._copy = named(buttons.addButton(tr("Copy"), role.ActionRole), "export.copy", tr("Copy"))
        self._save = named(buttons.addButton(tr("Save…"), role.AcceptRole), "export.save", tr("Save…"))
        self._save.setProperty("kind", "primary")
        self._save.setDefault(True)
        self._copy.clicked.connect(self._accept_for_clipboard)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        side = QVBoxLayout()
        side.setSpacing(12)
        side.addLayout(self._form)
        side.addWidget(self._summary)
        side.addStretch()
        side.addWidget(buttons)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(16, 16, 16, 16)
        layout.setSpacing(18)
        layout.addWidget(self._preview)
        layout.addLayout(side)

        self._dpi.setValue(PRINT_DPI)
        self._format.setCurrentIndex(list(FORMATS).index(suffix) if suffix in FORMATS else 0)
        self._what.setCurrentIndex(pictures.index(first) if first else 0)
        self._what.currentIndexChanged.connect(self._take_screen_size)
        self._take_screen_size()
        for choice in (self._what, self._format, self._colours):
            choice.currentIndexChanged.connect(self._changed)
        for number in (self._width, self._height, self._dpi):
            number.valueChanged.connect(self._changed)
        self._changed()
        self._redraw.start(0)

    @property
    def picture(self) -> Composition:
        return self._pictures[self._what.currentIndex()]

    @property
    def suffix(self) -> str:
        return list(FORMATS)[self._format.currentIndex()]

    @property
    def options(self) -> Options:
        dark = self._colours.currentIndex() == 1
        width, height = (round(side.value() * _PIXELS_PER_MM) for side in (self._width, self._height))
        return Options(width, height, self._dpi.value(), dark)

    def _add_choice(self, name: str, label: str, items: list[str]) -> QComboBox:
        box = named(QComboBox(), f"export.{name}", label)
        box.addItems(items)
        box.setFixedWidth(scaled(220))
        self._form.addRow(label, box)
        return box

    def _add_number(self, name: str, label: str, limits: tuple[int, int], unit: str, step: int) -> QSpinBox:
        box = named(QSpinBox(suffix=unit, singleStep=step), f"export.{name}", label)
        box.setRange(*limits)
        self._form.addRow(label, box)
        return box

    def _take_screen_size(self) -> None:
        self._width.setValue(round(self.picture.size[0] / _PIXELS_PER_MM))
        self._height.setValue(round(self.picture.size[1] / _PIXELS_PER_MM))

    def _accept_for_clipboard(self) -> None:
        self.to_clipboard = True
        self.accept()

    def _changed(self) -> None:
        options, problem = self.options, ""
        try:
            options.check()
        except InputError as error:
            problem = str(error)
        for button in (self._save, self._copy):
            button.setEnabled(not problem)
        width, height = options.pixels
        if self.suffix == ".png":
            summary = tr("{width} × {height} pixels.", width=width, height=height)
        else:
            summary = tr("Lines and text are vectors. The resolution is for clouds and large tables.")
        self._summary.say(problem or summary, "error" if problem else "muted")
        self._redraw.start(120)

    def _draw_preview(self) -> None:
        picture, options, ratio = self.picture, self.options, self.devicePixelRatioF()
        fitting = min(_PREVIEW[0] / options.width, _PREVIEW[1] / options.height, 1) * ratio

        def work(progress: Progress) -> QImage:
            # Drawn larger and shrunk, so that thin lines and small type keep their weight.
            image = as_image(
                picture, replace(options, dpi=max(1.5 * fitting * SCREEN_DPI, DPIS[0])), progress
            )
            image = image.scaledToWidth(
                round(options.width * fitting), Qt.TransformationMode.SmoothTransformation
            )
            image.setDevicePixelRatio(ratio)
            return image

        self._previewing.once(work, lambda image: self._preview.setPixmap(QPixmap.fromImage(image)))

    def done(self, result: int) -> None:
        self._redraw.stop()
        self._previewing.forget()
        super().done(result)
