"""How far one entry of a covariance can go: an interval on a slider, or a disc in the complex plane."""

import math
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QWidget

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
from .range_slider import RangeSlider, Stretch

_NARROW = 0.04  # of what the variances allow: a smaller range is shown close up
_LARGEST = 1e303


class EntryRangeControl(Column):
    """Moves one entry of the matrix that `changes` edits, with its mirror.

    The range does not depend on the entry itself, so it holds still while the entry moves. In a large
    matrix only this control follows a drag, and the matrix changes on release.
    """

    touched = Signal(int, int)  # the entry is about to move

    def __init__(self, owner: Workspace, changes: MatrixChanges, *trailing: QWidget) -> None:
        self._owner, self._changes, self._name = owner, changes, f"{changes.path}.range"
        self._title = Text(kind="note", name=f"{self._name}.entry")
        self._title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._shown = Text(kind="heading", name=f"{self._name}.value")
        self._words = note(name=f"{self._name}.text")
        self._sliders = [
            RangeSlider(owner, f"{self._name}.{part}", text, partial(self._moved, k), partial(self._kept, k))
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
        self._value: complex = 0.0
        self._is_disc = self._known = False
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
            self._value = self._matrix.values.item(*(self._entry if held else entry))
        if not held:
            self._entry, self._known = entry, diagnosis is not None
            self._is_disc = scene.part.field == "complex" and entry[0] != entry[1]
            self._valid = valid = diagnosis.entry_range(*entry) if diagnosis else None
            if valid:
                centre = complex(valid.centre) if self._is_disc else valid.centre.real
                self._valid = EntryRange(centre, valid.radius)
            self._choose_view()
            self._title.setText(tr("Entry {entry}", entry=entry_name(self._matrix.labels, *entry)))
            self._words.say(self._sentence() if diagnosis else waiting)
        self._refresh()

    def _sentence(self) -> str:
        if self._valid is None:
            return tr("No value of this entry alone makes the matrix definite.")
        return tr("The matrix is definite for values {range}.", range=describe_range(self._valid))

    @property
    def _limit(self) -> float:
        """√(CᵢᵢCⱼⱼ), which no valid entry exceeds."""
        first, second = (abs(self._matrix.values.item(k, k).real) for k in self._entry)
        return min(math.sqrt(first) * math.sqrt(second), _LARGEST)

    def _choose_view(self) -> None:
        """Frame the range and the value. The frame stays while it suits, so that keys step evenly."""
        valid, old = self._valid, self._view
        value = _bounded(self._value)
        if self._entry[0] == self._entry[1]:
            top = min(2 * max(abs(value.real), valid.low if valid else 0), _LARGEST) or 2.0
            centre, radius = (top / 2, top / 2) if value.real >= 0 else (0.0, top)
            view, slack = EntryRange(centre, radius), 30.0
        else:
            close = valid is not None and valid.radius < _NARROW * self._limit
            middle, reach = (
                (_bounded(valid.centre), 3 * valid.radius) if valid and close else (0.0, 1.1 * self._limit)
            )
            view, slack = EntryRange(middle, max(reach, 1.1 * abs(value - middle)) or 1.0), 3.0
        subject = self._entry, self._is_disc
        offsets = value - old.centre, (_bounded(valid.centre) if valid else value) - old.centre
        holds = all(max(abs(offset.real), abs(offset.imag)) <= 1.001 * old.radius for offset in offsets)
        suits = holds and view.radius / 1.6 < old.radius < view.radius * slack
        if subject != self._subject or not (
            suits or (holds and (view.radius > old.radius or not self._known))
        ):
            self._view = view
        self._subject = subject

    def _refresh(self) -> None:
        value, valid, view = self._value, self._valid, self._view
        inside, live = valid is not None and value in valid, not is_large(self._matrix)
        self._shown.say(format_number(value, 5), "good" if inside else "error" if valid else "text")
        for widget in (self._parts[0], self._rows[1]):
            show_if(widget, self._is_disc)
        for k, slider in enumerate(self._sliders[: 1 + self._is_disc]):
            middle = _part(view.centre, k)
            span = middle - view.radius, middle + view.radius
            slider.show_value(_part(_bounded(value), k), span, self._chord(k), inside=inside)
            show_if(slider.play, live)
        if self._is_disc and self._disc is None:
            self._disc = RangeDisc(self._owner.edits, f"{self._name}.disc")
            self._disc.setFixedHeight(scaled(160))
            self._disc.clicked.connect(lambda re, im: self._commit(self._tidied(complex(re, im))))
            self.box.insertWidget(1, self._disc)
        if self._disc:
            show_if(self._disc, self._is_disc)
            if self._is_disc:
                setting = (lambda to: self._changes.as_change(self._edit(to))) if live else None
                self._disc.show_value(value, valid, view, self._limit, setting)

    def _chord(self, k: int) -> Stretch | None:
        """The valid stretch of the real (0) or imaginary (1) part, with the other part held."""
        if (valid := self._valid) is None:
            return None
        if not self._is_disc:
            return valid.low, valid.high
        off = abs(_part(self._value - valid.centre, 1 - k))
        if not off < valid.radius:
            return None
        half = valid.radius * math.sqrt(1 - (off / valid.radius) ** 2)
        return _part(valid.centre, k) - half, _part(valid.centre, k) + half

    def _tidied(self, value: complex) -> complex:
        digits = 2 - math.floor(math.log10(self._view.radius))
        return complex(round(value.real, digits), round(value.imag, digits))

    def _with_part(self, k: int, number: float) -> complex:
        if not self._is_disc:
            return number
        return complex(self._value.real, number) if k else complex(number, self._value.imag)

    def _edit(self, value: complex) -> Edit:
        row, column = self._entry
        self.touched.emit(row, column)
        return lambda old: old.with_block(row, column, value, mirror=True)

    def _moved(self, k: int, number: float | None) -> None:
        if number is None:
            self._owner.edits.cancel()
        elif is_large(self._matrix):
            self._value = self._with_part(k, number)
            self._refresh()
        else:
            self._owner.edits.preview(self._changes.as_change(self._edit(self._with_part(k, number))))

    def _kept(self, k: int, number: float, merge: bool) -> None:
        self._commit(self._with_part(k, number), merge)

    def _commit(self, value: complex, merge: bool = False) -> None:
        self._changes.commit(tr("Move an entry"), self._edit(value), merge=merge)

    def _keep_place(self, held: bool) -> None:
        """Stop a scrolled panel from sliding under the pointer when the text beneath gets shorter."""
        if self._pinned and not held:
            self._pinned.setMinimumHeight(0)
            self._pinned = None
        elif held and not self._pinned:
            for side in self._owner.findChildren(QScrollArea):
                body, scrolled = side.widget(), side.verticalScrollBar().value()
                if scrolled and body and body.isAncestorOf(self):
                    self._pinned = body
                    body.setMinimumHeight(scrolled + side.viewport().height())


def _bounded(value: complex) -> complex:
    """Cut short of the largest floats, so that spans around it stay finite."""
    return complex(*(min(max(part, -_LARGEST), _LARGEST) for part in (value.real, value.imag)))


def _part(value: complex, k: int) -> float:
    return value.imag if k else value.real
