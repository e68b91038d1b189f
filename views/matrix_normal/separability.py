"""Is a covariance a Kronecker product? The nearest one, and what is left over."""

from collections.abc import Hashable
from typing import NamedTuple

from ...model.arrays import MAX_DIMENSION, MAX_VARIABLES
from ...model.kronecker import NearestKronecker, factor_shapes, nearest_kronecker
from ...model.language import tr
from ...model.matrix import Matrix
from ...model.notation import format_number
from ...model.progress import Progress
from ...model.scene import Scene
from ...model.scene.matrix_normal import MatrixNormalScene
from ...model.scene.matrix_normal_results import MatrixNormalResults, with_estimates
from ..controls import Menu
from ..editor import MatrixEditor
from ..parts import Row, Text, note, scaled
from ..table import DenseSource, KroneckerSource
from .common import PART, button, entry_names, link, outcome, table
from .panel import Panel


class _Separated(NamedTuple):
    nearest: NearestKronecker
    sources: tuple[DenseSource, KroneckerSource, DenseSource]  # C, its nearest product, and the residual


def _separated(part: MatrixNormalScene, progress: Progress) -> _Separated:
    C, m = part.C.values, part.split
    nearest = nearest_kronecker(C, m, len(C) // m, part.stacking, field=part.field, progress=progress)
    layout = KroneckerSource(nearest.U, nearest.V, part.stacking)
    names = entry_names(layout.product, range(len(C)))
    whole = DenseSource(C, part.C.labels or names, block=layout.block)
    scale = whole.limit("covariance")
    product = KroneckerSource(nearest.U, nearest.V, part.stacking, limit=scale)
    # Mere rounding must not be blown up to full colour.
    rest = DenseSource(
        nearest.residual, names, block=product.block, limit=scale.value if nearest.is_separable else None
    )
    rest.prepare()
    return _Separated(nearest, (whole, product, rest))


class SeparabilityPanel(Panel):
    def build(self) -> None:
        owner = self.owner
        start = link(
            "copy_table",
            tr("Set C from U and V"),
            tr("Replace C with the covariance that U and V give"),
            self._copy_table,
        )
        editor = MatrixEditor(
            owner, f"{PART}.C", "C", tr("covariance"), "covariance", rows=4, limit=MAX_VARIABLES
        )
        editor.setMinimumWidth(scaled(200))
        self._split = Menu(owner, f"{PART}.split", tr("Shape of the matrix whose covariance C is"), {})
        self._verdict = Text(wrap=True, name=f"{PART}.separable")
        self._counts = note(name=f"{PART}.parameters")
        self._use = button(
            "use_nearest", tr("Use as U and V"), tr("Replace U and V with the nearest factors"), self._used
        )
        self.add(
            editor,
            Row(Text(tr("Shape of X"), ink="muted"), self._split, None),
            self._verdict,
            self._counts,
            self._use,
            Row(start, None),
        )
        self._tables = (
            table("whole", tr("The covariance C"), headers=False),
            table("nearest", tr("The nearest Kronecker product"), headers=False),
            table("residual", tr("The residual"), headers=False),
        )
        strip = Row(*self._tables)
        self.companions = (strip,)
        self.centre.stack.box.addWidget(strip, 3)
        self._separating, self._forming = (
            self.owner.job(tr("Finding the nearest product")),
            owner.job(tr("Copying")),
        )
        self._nearest: NearestKronecker | None = None
        self._shown: Hashable = None

    def draw(self, scene: Scene, results: MatrixNormalResults | None, problem: str) -> None:
        part = scene.matrix_normal
        key = part.C, part.split, part.stacking, part.field
        separated, problem = outcome(self._separating, key, lambda progress: _separated(part, progress))
        for each in self._tables:
            each.set_display("covariance", polar=part.polar)
        if (key, problem) == self._shown or (self._separating.busy and self.owner.edits.previewing):
            return
        self._shown = key, problem
        self._split.set_options({m: f"{m}×{n}" for m, n in sorted(factor_shapes(part.C.shape[0]))})
        self._nearest = separated.nearest if separated else None
        for each in self._tables:
            each.set_stale(None if separated else "")
        if separated is None:
            self._use.setEnabled(False)
            self._verdict.say(problem, "muted" if problem == self._separating.status else "error")
            self._counts.say("")
            return
        nearest, formula = separated.nearest, separated.sources[1].product.formula
        captions = "C", tr("Nearest {formula}", formula=formula), tr("Residual")
        for each, source, caption in zip(self._tables, separated.sources, captions, strict=True):
            each.set_source(source)
            each.set_caption(caption)
        self._use.setEnabled(max(len(nearest.U), len(nearest.V)) <= MAX_DIMENSION)
        if nearest.is_separable:
            self._verdict.say(tr("Separable: C is {formula}, with no residual.", formula=formula), "good")
        else:
            share = format_number(100 * nearest.relative_residual, 3)
            verdict = tr("Not separable: the residual is {share}% of C, in the Frobenius norm.", share=share)
            self._verdict.say(verdict, "warning")
        self._counts.say(
            tr(
                "Real parameters: {few} in a Kronecker product, against {many} in a general covariance.",
                few=f"{nearest.kronecker_parameters:,}",
                many=f"{nearest.general_parameters:,}",
            )
        )

    def _copy_table(self) -> None:
        product, edits = self.centre.product, self.owner.edits

        def place(C: Matrix) -> None:
            edits.commit(
                tr("Edit {name}", name="C"),
                lambda scene: scene.set(f"{PART}.C", C).set(f"{PART}.split", len(product.U)),
            )

        self._forming.once(lambda _: Matrix(product.covariance()), place)

    def _used(self) -> None:
        if nearest := self._nearest:
            self.owner.edits.commit(
                tr("Use the nearest factors"), lambda scene: with_estimates(scene, U=nearest.U, V=nearest.V)
            )
