"""How far one entry of a covariance can go: an interval on a slider, or a disc in the complex plane."""

import math
from dataclasses import dataclass

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QScrollArea, QWidget

from ...model.definiteness import Diagnosis, EntryRange, describe_range, entry_name
from ...model.language import tr
from ...model.matrix import Matrix
from ...model.notation import format_number
from ...model.scene import Scene
from ..parts import Column, Row, Text, note, scaled, show_if
from ..workspace import Workspace
from .cells import Cell
from .changes import Edit, MatrixChanges, is_large
from .range_disc import RangeDisc
from .range_frame import bounded, frame, largest_magnitude
from .range_slider import RangeSlider, Stretch

_DISC_HEIGHT = 220


@dataclass(frozen=True)
class _Part:
    """A slider's target: the real (0) or the imaginary (1) part of the control's entry."""

    control: "EntryRangeControl"
    k: int

    def _entry_with(self, number: float) -> complex:
        if not self.control.is_disc:
            return number
        old = self.control.value
        return complex(old.real, number) if self.k else complex(number, old.imag)

    def preview(self, value: float) -> None:
        self.control.preview(self._entry_with(value))

    def commit(self, value: float, *, merge: bool = False) -> None:
        self.control.commit(self._entry_with(value), merge=merge)

    def cancel(self) -> None:
        self.control.cancel()


class EntryRangeControl(Column):
    """Moves one entry of the matrix that `changes` edits, with its mirror.

    The range does not depend on the entry itself, so it holds still while the entry moves. In a large
    matrix only this control follows a drag, and the matrix changes on release.
    A complex entry has two sliders, and with `shows_disc` a disc as well.
    """

    touched = Signal(int, int)  # the entry is about to move

    def __init__(self, owner: Workspace, changes: MatrixChanges, *trailing: QWidget) -> None:
        self._owner, self._changes, self._name = owner, changes, f"{changes.path}.range"
        self._title = Text(kind="note", wrap=True, name=f"{self._name}.entry")
        self._shown = Text(kind="heading", name=f"{self._name}.value")
        self._words = note(name=f"{self._name}.text")
        self._sliders = [
            RangeSlider(owner, f"{self._name}.{part}", text, _Part(self, k))
            for k, (part, text) in enumerate(
                (("real", tr("the selected entry")), ("imag", tr("the selected entry's imaginary part")))
            )
        ]
        self._parts = [Text(part, kind="note", ink="muted") for part in ("Re", "Im")]
        for label in self._parts:
            label.setFixedWidth(scaled(18))
        self._rows = [Row(*pair) for pair in zip(self._parts, self._sliders, strict=True)]
        head = Row(self._title, self._shown, *trailing)
        head.box.setStretch(0, 1)
        super().__init__(head, *self._rows, self._words, name=self._name)
        self.box.setSpacing(3)
        self._disc: RangeDisc | None = None
        self._matrix, self._entry = Matrix(0), (0, 0)
        self.value: complex = 0.0
        self.is_disc, self.shows_disc = False, True
        self._valid: EntryRange | None = None
        self._view = EntryRange(0.0, 1.0)
        self._subject: object = None
        self._pinned: QWidget | None = None

    @property
    def held(self) -> bool:
        """Whether a drag or a sweep is moving the entry."""
        return any(slider.held for slider in self._sliders) or bool(self._disc and self._disc.dragging)

    def show_entry(self, scene: Scene, entry: Cell, diagnosis: Diagnosis | None, waiting: str = "") -> None:
        """`diagnosis` is None, for the reason `waiting`, while there is none. It is not read while `held`."""
        self._matrix, held = scene.get(self._changes.path), self.held
        self._keep_place(held)
        if not (held and is_large(self._matrix)):
            self.value = self._matrix.values.item(*(self._entry if held else entry))
        if not held:
            self._entry = entry
            self.is_disc = scene.part.field == "complex" and entry[0] != entry[1]
            self._valid = valid = diagnosis.entry_range(*entry) if diagnosis else None
            if valid:
                centre = complex(valid.centre) if self.is_disc else valid.centre.real
                self._valid = EntryRange(centre, valid.radius)
            old = self._view if self._subject == (entry, self.is_disc) else None
            self._view = frame(self._matrix, entry, self._valid, old, known=diagnosis is not None)
            self._subject = entry, self.is_disc
            self._title.setText(tr("Entry {entry}", entry=entry_name(self._matrix.labels, *entry)))
            self._words.say(self._sentence() if diagnosis else waiting)
        self._refresh()

    def _sentence(self) -> str:
        if self._valid is None:
            return tr("No value of this entry alone makes the matrix definite.")
        return tr("The matrix is definite for values {range}.", range=describe_range(self._valid))

    def _refresh(self) -> None:
        value, valid, view = self.value, self._valid, self._view
        inside, live = valid is not None and value in valid, not is_large(self._matrix)
        self._shown.say(format_number(value, 5), "good" if inside else "error" if valid else "text")
        for widget in (self._parts[0], self._rows[1]):
            show_if(widget, self.is_disc)
        for k, slider in enumerate(self._sliders[: 1 + self.is_disc]):
            middle = _part(view.centre, k)
            span = middle - view.radius, middle + view.radius
            slider.show_range(_part(bounded(value), k), span, self._chord(k), inside=inside)
            show_if(slider.play, live)
        has_disc = self.is_disc and self.shows_disc
        if has_disc and self._disc is None:
            self._disc = RangeDisc(self._owner.edits, f"{self._name}.disc")
            self._disc.setFixedHeight(_DISC_HEIGHT)
            self._disc.clicked.connect(lambda re, im: self.commit(self._tidied(complex(re, im))))
            self.box.insertWidget(1, self._disc)
        if self._disc:
            show_if(self._disc, has_disc)
            if has_disc:
                setting = (lambda to: self._changes.as_change(self._edit(to))) if live else None
                limit = largest_magnitude(self._matrix, self._entry)
                self._disc.show_value(value, valid, view, limit, setting)

    def _chord(self, k: int) -> Stretch | None:
        """The valid stretch of the real (0) or imaginary (1) part, with the other part held."""
        if (valid := self._valid) is None:
            return None
        if not self.is_disc:
            return valid.low, valid.high
        off = abs(_part(self.value - valid.centre, 1 - k))
        if not off < valid.radius:
            return None
        half = valid.radius * math.sqrt(1 - (off / valid.radius) ** 2)
        return _part(valid.centre, k) - half, _part(valid.centre, k) + half

    def _tidied(self, value: complex) -> complex:
        digits = 2 - math.floor(math.log10(self._view.radius))
        return complex(round(value.real, digits), round(value.imag, digits))

    def _edit(self, value: complex) -> Edit:
        row, column = self._entry
        self.touched.emit(row, column)
        return lambda old: old.with_block(row, column, value, mirror=True)

    def preview(self, value: complex) -> None:
        if is_large(self._matrix):
            self.value = value
            self._refresh()
        else:
            self._owner.edits.preview(self._changes.as_change(self._edit(value)))

    def commit(self, value: complex, *, merge: bool = False) -> None:
        self._changes.commit(tr("Move an entry"), self._edit(value), merge=merge)

    def cancel(self) -> None:
        self._owner.edits.cancel()

    def _keep_place(self, held: bool) -> None:
        """Stop a scrolled panel from sliding under the pointer when the text beneath gets shorter."""
        # The title would wrap anew as the value beside it grows, and move the slider.
        self._title.setMinimumHeight(self._title.height() if held else 0)
        self._title.setMaximumHeight(self._title.height() if held else self.maximumHeight())
        if self._pinned and not held:
            self._pinned.setMinimumHeight(0)
            self._pinned = None
        elif held and not self._pinned:
            for side in self._owner.findChildren(QScrollArea):
                body, scrolled = side.widget(), side.verticalScrollBar().value()
                if scrolled and body and body.isAncestorOf(self):
                    self._pinned = body
                    body.setMinimumHeight(scrolled + side.viewport().height())


def _part(value: complex, k: int) -> float:
    return value.imag if k else value.real
