"""The matrix as a heatmap, with its faults lit."""

from typing import Literal

import numpy as np

from ...model.arrays import Array
from ...model.definiteness import entry_name
from ...model.definiteness.unit_diagonal import has_unit_diagonal
from ...model.definiteness.wording import variable_list
from ...model.language import tr
from ..editor.changes import is_large
from ..editor.verdict import headline
from ..table import CellMask, Crossings, DenseSource, HeatTable, Light, Pattern
from ..table.sources import Span
from ..workspace import Workspace
from .shown import RANKED, Shown


def _source(
    values: Array, labels: tuple[str, ...], display: Literal["covariance", "correlation"]
) -> DenseSource:
    source = DenseSource(values, labels)
    source.prepare(display)
    if share := len(values) // 512 * 4:  # the coarser copies too, which the first paint would otherwise make
        whole = Span(range(len(values)), share)
        source.tiles(whole, whole, display)
    return source


def _lights(shown: Shown) -> tuple[list[Light | Pattern], str]:
    """What to light, and what that means."""
    if proposal := shown.proposal:
        if proposal.largest is None:
            return [], ""
        change = proposal.repair.describe_change(*proposal.largest)
        return [Light(*proposal.largest, "good")], tr("Ringed: the largest change, {change}.", change=change)
    if shown.findings is None:
        return [], ""
    diagnosis, faults = shown.findings.diagnosis, shown.findings.faults
    if diagnosis.verdict == "not_hermitian":
        meaning = tr("Outlined: the entries that disagree with their mirrors.")
        return [Light(*diagnosis.disagreements[0].tolist()), CellMask(faults)], meaning
    if shown.lights_contradiction:
        members = np.isin(np.arange(shown.part.size), diagnosis.contradiction)
        names = variable_list(diagnosis.labels, diagnosis.contradiction)
        return [Crossings(members, members, "purple")], tr(
            "Outlined: the contradiction in {names}.", names=names
        )
    ranked = [
        Light(suspect.row, suspect.column, strength=1 / rank, rank=rank)
        for rank, suspect in enumerate(diagnosis.suspects[:RANKED], 1)
    ]
    names = "   ".join(
        f"{each.rank}. {entry_name(diagnosis.labels, each.row, each.column)}" for each in ranked
    )
    meaning = names and tr("Could mend it alone: {entries}", entries=names)
    return [*ranked, CellMask(faults)] if len(diagnosis.suspects) > RANKED else [*ranked], meaning


class Heatmap(HeatTable):
    """An export has no panel beside it, so it is headed by the verdict and the meaning of its lights."""

    def __init__(self, owner: Workspace) -> None:
        super().__init__(tr("The matrix as a heatmap"))
        self.setObjectName("definiteness.heatmap")
        self._colouring = owner.job(tr("Drawing the heatmap"))
        self._overlaid: object = None

    def draw(self, shown: Shown) -> None:
        part, proposal = shown.part, shown.proposal
        matrix = proposal.matrix if proposal else part.matrix
        values, display, caption = matrix.values, part.display, None
        if proposal and shown.shows_change:
            values, display, caption = proposal.repair.change, "covariance", tr("Change")
        elif has_unit_diagonal(values):  # the same numbers either way, unless they exceed 1
            display, caption = "covariance", tr("Correlation")
        source = self._colouring.result(
            (matrix, display, shown.shows_change),
            lambda _: _source(values, matrix.labels, display),
            inline=not is_large(matrix),
        )
        if source is None:
            self.set_stale(self._colouring.status)
            self._overlaid = None
            return
        overlaid = source, shown.findings, proposal, shown.locks, part.lit
        if overlaid != self._overlaid:
            self._overlaid = overlaid
            self.set_stale(None)
            self.set_source(source)
            self.set_display(display)
            self.set_caption(caption)
            self._overlay(shown)
        if part.selected != self.current:
            self.set_current(part.selected)
            if part.selected:
                self.reveal(*part.selected)

    def _overlay(self, shown: Shown) -> None:
        proposal, (lights, meaning) = shown.proposal, _lights(shown)
        self.set_lights(lights)
        self.set_marks(
            locked=shown.locks.mask if shown.locks.count else None,
            changed=proposal.repair.changed
            if proposal and not (shown.shows_change or shown.is_sweeping)
            else None,
        )
        verdict = headline(shown.diagnosis)[0] if shown.diagnosis else ""
        if proposal:
            verdict = tr("Preview: {verdict}", verdict=headline(proposal.diagnosis)[0])
        self.set_title(f"{verdict}\n{meaning}".strip())
