"""The left panel: the size, M, U and V, their presets, and the scale that they trade."""

import math

from PySide6.QtWidgets import QSizePolicy

from ...model.arrays import MAX_DIMENSION
from ...model.kronecker import ANTENNA_LEVELS
from ...model.language import tr
from ...model.scene.matrix_normal import MatrixNormalScene
from ...model.scene.matrix_normal_presets import Preset
from .. import theme
from ..controls import Menu, NumberField, Slider, Stepper, sampling_controls
from ..editor import MatrixEditor
from ..parts import Column, Row, Text, detail, scaled, show_if
from ..theme import Role
from ..workspace import Workspace
from .common import PART, U_INK, V_INK, link

_ROWS = 4


def _levels() -> dict[str, str]:
    return {name: tr(level.title) for name, level in ANTENNA_LEVELS.items()}


class _Factor(Column):
    def __init__(self, owner: Workspace, symbol: str, caption: str, ink: Role) -> None:
        self._owner, self._symbol, self._ink = owner, symbol, ink
        self._path = f"{PART}.{symbol}_preset"
        kinds = {
            "custom": tr("No preset"),
            "identity": tr("Identity"),
            "equal": tr("Equal correlation"),
            "exponential": tr("Exponential"),
        }
        menu = Menu(owner, f"{self._path}.kind", tr("Preset for {name}", name=symbol), kinds | _levels())
        menu.view().setMinimumWidth(menu.sizeHint().width())  # its list may be wider than it
        menu.setFixedWidth(scaled(128))
        presets = detail(menu)
        presets.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.editor = MatrixEditor(
            owner,
            f"{PART}.{symbol}",
            symbol,
            caption,
            "covariance",
            ink=ink,
            rows=_ROWS,
            trailing=(presets,),
        )
        super().__init__(self.editor)
        self._parameters: Column | None = None

    def show_preset(self, preset: Preset, size: int) -> None:
        has_coefficient = preset.kind in ("equal", "exponential")
        if has_coefficient and self._parameters is None:
            self._add_parameters()
        if self._parameters:
            show_if(self._parameters, has_coefficient)
            show_if(self._phase, preset.kind == "exponential")
            least = -1 / max(size - 1, 1) if preset.kind == "equal" else 0 if preset.value.imag else -1
            if not self._strength.held:
                self._strength.set_range(math.ceil(least * 100) / 100, 1)

    def _add_parameters(self) -> None:
        owner, path, ink = self._owner, self._path, self._ink
        description = tr("Correlation of neighbours in {name}", name=self._symbol)
        self._strength = Slider(owner, f"{path}.strength", description, -1, 1, ink=ink)
        turn = tr("Phase of the coefficient of {name}, in degrees", name=self._symbol)
        self._phase = Row(
            Text(tr("Phase"), ink="muted"), Slider(owner, f"{path}.phase", turn, -180, 180, ink=ink)
        )
        number = NumberField(owner, f"{path}.coefficient", description, width=100)
        self._parameters = Column(Row(Text("r", ink=ink), number, self._strength), self._phase)
        self.box.addWidget(self._parameters)


class Inputs:
    def __init__(self, owner: Workspace) -> None:
        self._owner = owner
        sides = (
            Stepper(owner, f"{PART}.m", tr("Rows of X, m"), 1, MAX_DIMENSION),
            Text("×", ink="muted"),
            Stepper(owner, f"{PART}.n", tr("Columns of X, n"), 1, MAX_DIMENSION),
        )
        channel = Menu(
            owner,
            f"{PART}.channel",
            tr("3GPP downlink channel, with m receive and n transmit antennas"),
            _levels(),
        )
        channel.setPlaceholderText(tr("Choose a 3GPP channel…"))
        size = Row(Text(tr("Size of X, m × n"), ink="muted"), None, *sides)
        owner.inputs.addWidget(detail(Column(size, channel)))
        mean = MatrixEditor(owner, f"{PART}.M", "M", tr("mean"), rows=_ROWS)
        self._U = _Factor(owner, "U", tr("on rows"), U_INK)
        self._V = _Factor(owner, "V", tr("on columns"), V_INK)
        self.grids = {"U": self._U.editor.grid, "V": self._V.editor.grid}
        for widget in (mean, self._U, self._V, self._scale(), sampling_controls(owner)):
            owner.inputs.addWidget(widget)

    def draw(self, part: MatrixNormalScene) -> None:
        self._U.show_preset(part.U_preset, part.m)
        self._V.show_preset(part.V_preset, part.n)

    def _scale(self) -> Column:
        owner, path, description = self._owner, f"{PART}.scale", tr("Scale c")
        normalise = link("normalise", tr("Set tr U = m"), tr("Choose c so that tr U = m"), self._normalise)
        title = Text("cU, V/c" if theme.current().presenting else tr("Rescale as cU, V/c"), ink="muted")
        title.setToolTip(tr("U grows by c and V shrinks by c, so the distribution stays the same"))
        scale = Column(
            Row(title, None, normalise),
            Row(
                Text("c"),
                NumberField(owner, path, description, real=True, width=64),
                Slider(owner, path, description, 0.1, 10, logarithmic=True),
            ),
        )
        scale.box.setSpacing(2)
        return scale

    def _normalise(self) -> None:
        self._owner.edits.commit(
            tr("Set tr U = m"), lambda scene: scene.set(PART, scene.matrix_normal.normalised())
        )
