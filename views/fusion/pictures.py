"""The middle: the main view, and under it the densities or the components' planes."""

import numpy as np

from ...model.fusion import Fusion
from ...model.language import tr
from ...model.notation import format_number, subscript
from ...model.scene import Scene
from ...model.scene.fusion_results import FusionResults, covariance_symbol
from ...model.sections import densities_along_segment
from ..controls import CoordinatePicker
from ..gaussian_marks import GaussianMarks, Handles
from ..ink import FAINT, Ink
from ..parts import Row, show_if
from ..plot import Axis, Curve, Mark, Plot, Rule
from ..workspace import Workspace
from .inks import FACTORS, PRODUCT

_PRODUCT_STREAM = len(FACTORS)


def _precisions(fusion: Fusion) -> str:
    """Why a scalar product is narrower, in its own numbers."""
    if fusion.product.dimension > 1:
        return ""
    *factors, product = (format_number(each.cov.item().real, 3) for each in (*fusion.factors, fusion.product))
    terms = " + ".join(f"1/{variance}" for variance in factors)
    return tr("Precisions add: 1/σ² = {terms}, so σ² = {variance}", terms=terms, variance=product)


class Pictures:
    def __init__(self, owner: Workspace) -> None:
        self._owner = owner
        self._angles: dict[str, float] = {}
        self._picker = CoordinatePicker(owner, "fusion.across", "fusion.up")
        self._plane = Plot(owner.edits, "plane", tr("The factors and their product"))
        self._section = Plot(
            owner.edits, "densities", tr("Densities along the segment"), equal=False, follows=True
        )
        self._components: list[Plot] = []
        self._component_row = Row()
        for widget, stretch in (
            (self._picker, 0),
            (self._plane, 8),
            (self._section, 3),
            (self._component_row, 6),
        ):
            owner.pictures.addWidget(widget, stretch)

    def set_stale(self, message: str) -> None:
        for plot in (self._plane, self._section, *self._components):
            plot.set_stale(message)

    def draw(self, scene: Scene, results: FusionResults) -> None:
        part = scene.fusion
        names = self._picker.offer(part.dimension, part.field)
        is_scalar, on_a_line = part.dimension == 1, len(names) == 1
        has_components = part.field == "complex" and not is_scalar
        show_if(self._section, is_scalar)
        show_if(self._component_row, has_components)
        if self._plane.equal == on_a_line:
            self._plane.set_equal(not on_a_line)
            self._owner.pictures.setStretchFactor(self._section, 9 if on_a_line else 3)
        self._draw_view(self._plane, scene, results, *part.viewed, names)
        if is_scalar:
            self._section.share_x_with(self._plane if on_a_line else None)
            self._draw_section(results, on_a_line)
        if has_components:
            while len(self._components) < 2:
                name = f"component{len(self._components) + 1}"
                self._components.append(
                    Plot(self._owner.edits, name, tr("The complex plane of one component"))
                )
                self._component_row.box.addWidget(self._components[-1])
            first, second = (coordinate // 2 for coordinate in part.viewed)
            pair = first, (first + 1) % part.dimension if second == first else second
            for plot, component in zip(self._components, pair, strict=True):
                self._draw_view(plot, scene, results, 2 * component, 2 * component + 1, names)

    def _draw_view(
        self, plot: Plot, scene: Scene, results: FusionResults, i: int, j: int, names: dict[int, str]
    ) -> None:
        part, fusion, is_main = scene.fusion, results.fusion, plot is self._plane
        shown: list[tuple[GaussianMarks, str, int]] = []
        for lane, (index, gaussian) in enumerate(results.gaussians.items()):
            path, mean = f"fusion.factors.{index}", "μ" + subscript(index)
            handles = Handles(
                f"{path}.mean", mean, f"{path}.cov", covariance_symbol(index, part.dimension), self._angles
            )
            name = tr("Gaussian {number}", number=index + 1) if is_main else ""
            shown.append((GaussianMarks(gaussian, i, j, FACTORS[index], name, handles, -lane), mean, index))
        if fusion:
            product = GaussianMarks(
                fusion.product, i, j, PRODUCT, tr("Product") if is_main else "", lane=-len(shown)
            )
            shown.append((product, "μ", _PRODUCT_STREAM))
        planes = [(each.plane, each.ink, stream) for each, _, stream in shown]
        marks = self._owner.clouds(scene, *planes)
        centres = np.array([plane.mean for plane, _, _ in planes]).reshape(-1, 2)
        for each, _, _ in shown:
            is_product = each.ink is PRODUCT
            crowd = centres[-1] if fusion and not is_product else None
            marks += each.outlines(labelled=is_main and (len(shown) <= 4 or is_product), crowd=crowd)
        if fusion and len(fusion.factors) == 2 and is_main and i != j:
            marks.append(Curve(Ink("text"), centres[:2], 1.0))
            if part.dimension == 1:
                shown[-1] = product, f"μ (g = {format_number(fusion.gain.item(), 2)})", _PRODUCT_STREAM
        for each, label, _ in shown:
            marks += each.centre(label)
        if part.dimension > 1:
            axes = Axis(names[i]), Axis(names[j])
        else:
            axes = (Axis("x"), Axis(ticks=())) if i == j else (Axis("Re"), Axis("Im"))
        subject = (i, j, part.field, part.dimension == 1, len(shown) if i == j else 0)
        plot.draw(marks, *axes, caption=_precisions(fusion) if fusion and is_main else "", subject=subject)

    def _draw_section(self, results: FusionResults, on_a_line: bool) -> None:
        if results.fusion is None:
            self._section.set_stale(tr("There is no product to show."))
            return
        section = densities_along_segment(results.fusion)
        marks: list[Mark] = []
        inks = [*(FACTORS[index] for index in results.gaussians), PRODUCT]
        for ink, density, peak in zip(inks, section.densities, section.peaks, strict=True):
            if density is None:
                marks.append(Rule(ink, (1, 0), peak, width=2))
                continue
            seen = np.flatnonzero(density >= 2e-3 * density.max())
            if len(seen):
                curve = np.column_stack([section.positions, density])[seen[0] : seen[-1] + 1]
                # From the floor, or a peak too narrow for two positions would not show.
                curve = np.vstack([(curve[0, 0], 0), curve, (curve[-1, 0], 0)])
                marks.append(Curve(ink, curve, fill=0.16 if ink is PRODUCT else 0.07))
        marks.append(Rule(FAINT, (0, 1), 0.0, width=0.6))
        first, second = ("μ" + subscript(index) for index in list(results.gaussians)[:2])
        across = (
            "x"
            if on_a_line
            else tr("distance along the line from {first} to {second}", first=first, second=second)
        )
        self._section.draw(marks, Axis(across), Axis(tr("density")), subject=on_a_line)
