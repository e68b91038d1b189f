"""The left panel: a card for each factor."""

from PySide6.QtWidgets import QGridLayout, QWidget

from ...model.arrays import MAX_DIMENSION
from ...model.language import tr
from ...model.notation import subscript
from ...model.scene import Scene
from ...model.scene.checks import diagnosis_of
from ...model.scene.fusion import MAX_FACTORS, MIN_FACTORS, FusionScene
from ...model.scene.fusion_results import covariance_symbol
from ..buttons import push_button, small_button
from ..controls import Check, NumberField, Slider, Stepper, sampling_controls
from ..editor import MatrixEditor
from ..parts import Column, Row, Text, detail, heading, note, show_if
from ..workspace import Workspace
from .inks import FACTORS


class _ScalarFields(QWidget):
    def __init__(self, owner: Workspace, index: int) -> None:
        super().__init__()
        path, ink = f"fusion.factors.{index}", FACTORS[index].colour
        mean, variance = "μ" + subscript(index), covariance_symbol(index, 1)
        mean_name, variance_name = tr("mean {name}", name=mean), tr("variance {name}", name=variance)
        typing_problem = note(name=f"{path}.problem")
        self.verdict = note(name=f"{path}.verdict")
        self._parts = Text("Re", kind="note", ink="muted"), Text("Im", kind="note", ink="muted")
        self._imaginary = Slider(owner, f"{path}.mean_imag", f"Im {mean}", -5, 5, ink=ink)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(3)
        grid.setColumnStretch(1, 1)
        rows = (
            (
                Text(mean, kind="value", ink=ink),
                NumberField(owner, f"{path}.mean", mean_name, problems=typing_problem),
            ),
            (self._parts[0], Slider(owner, f"{path}.mean_real", f"Re {mean}", -5, 5, ink=ink)),
            (self._parts[1], self._imaginary),
            (
                Text(variance, kind="value", ink=ink),
                NumberField(owner, f"{path}.cov", variance_name, real=True, problems=typing_problem),
            ),
            (Text(), Slider(owner, f"{path}.cov", variance_name, 0.02, 50, logarithmic=True, ink=ink)),
        )
        for row, widgets in enumerate(rows):
            for column, widget in enumerate(widgets):
                grid.addWidget(widget, row, column)
        for row, widget in enumerate((typing_problem, self.verdict), len(rows)):
            grid.addWidget(widget, row, 0, 1, 2)

    def show_factor(self, part: FusionScene, index: int) -> None:
        for widget in (*self._parts, self._imaginary):
            show_if(widget, part.field == "complex")
        match diagnosis_of(part.factors[index].cov).verdict:
            case "definite":
                self.verdict.say("")
            case "semidefinite":
                self.verdict.say(tr("Zero variance: this value is known exactly."), "warning")
            case _:
                self.verdict.say(tr("A variance is a real number, zero or more."), "error")


class _Card(Column):
    """Each form of the fields is built when it is first needed."""

    def __init__(self, owner: Workspace, index: int) -> None:
        self._owner, self._index = owner, index
        title = tr("Gaussian {number}", number=index + 1)
        included = Check(owner, f"fusion.factors.{index}.included", tr("Include {name}", name=title), "")
        self._remove = small_button(
            "✕", tr("Remove {name}", name=title), self._removed, name=f"fusion.factors.{index}.remove"
        )
        super().__init__(
            heading(title, FACTORS[index], self._remove, included), name=f"fusion.factors.{index}"
        )
        self._scalar: _ScalarFields | None = None
        self._vector: Column | None = None

    def show_factor(self, part: FusionScene) -> None:
        is_scalar, included = part.dimension == 1, part.factors[self._index].included
        if is_scalar and self._scalar is None:
            self._scalar = _ScalarFields(self._owner, self._index)
            self.box.addWidget(self._scalar)
        if not is_scalar and self._vector is None:
            path, number, ink = (
                f"fusion.factors.{self._index}",
                subscript(self._index),
                FACTORS[self._index].colour,
            )
            self._vector = Column(
                MatrixEditor(self._owner, f"{path}.mean", f"μ{number}", tr("mean"), "vector", ink=ink),
                MatrixEditor(
                    self._owner, f"{path}.cov", f"Σ{number}", tr("covariance"), "covariance", ink=ink, rows=4
                ),
            )
            self.box.addWidget(self._vector)
        show_if(self._remove, len(part.factors) > MIN_FACTORS)
        if self._vector:
            show_if(self._vector, included and not is_scalar)
        if self._scalar:
            show_if(self._scalar, included and is_scalar)
            if is_scalar:
                self._scalar.show_factor(part, self._index)

    def _removed(self) -> None:
        label = tr("Remove {name}", name=tr("Gaussian {number}", number=self._index + 1))
        self._owner.edits.commit(
            label, lambda scene: scene.set("fusion", scene.fusion.without_factor(self._index))
        )


class Inputs:
    def __init__(self, owner: Workspace) -> None:
        self._owner = owner
        self._cards: list[_Card] = []
        self._column = Column()
        self._column.box.setSpacing(14)
        self._add = push_button("+ " + tr("Add"), "fusion.add", self._added, tr("Add a Gaussian"))
        dimension = Stepper(owner, "fusion.dimension", tr("Dimension"), 1, MAX_DIMENSION)
        owner.inputs.addWidget(self._column)
        owner.inputs.addWidget(detail(Row(self._add, None, Text(tr("Dimension"), ink="muted"), dimension)))
        owner.inputs.addWidget(sampling_controls(owner))

    def draw(self, scene: Scene) -> None:
        part = scene.fusion
        while len(self._cards) < len(part.factors):
            self._cards.append(_Card(self._owner, len(self._cards)))
            self._column.box.addWidget(self._cards[-1])
        for index, card in enumerate(self._cards):
            show_if(card, index < len(part.factors))
            if index < len(part.factors):
                card.show_factor(part)
        self._add.setEnabled(len(part.factors) < MAX_FACTORS)

    def _added(self) -> None:
        self._owner.edits.commit(
            tr("Add a Gaussian"), lambda scene: scene.set("fusion", scene.fusion.with_another_factor())
        )
