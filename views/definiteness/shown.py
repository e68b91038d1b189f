"""What one frame of the workspace shows."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ...model.arrays import Array
from ...model.definiteness import Diagnosis
from ...model.scene.definiteness import Block, DefinitenessScene
from ...model.scene.definiteness_results import Findings, Proposal

INSTANT_SIZE = 128  # up to here, a whole diagnosis fits in a frame
_READABLE_SIZE = 8  # up to here, the heatmap has room for its numbers
RANKED = 3  # so many suspects are listed and numbered


@dataclass(frozen=True, eq=False)
class Locks:
    """The locks as an n×n `mask`. `count` cells are true in it."""

    blocks: tuple[Block, ...]
    mask: Array
    count: int

    @classmethod
    def of(cls, part: DefinitenessScene) -> Self:
        mask = part.lock_mask()
        return cls(part.locks, mask, int(np.count_nonzero(mask)) if part.locks else 0)

    def are_those_of(self, part: DefinitenessScene) -> bool:
        return (self.blocks, len(self.mask)) == (part.locks, part.size)


@dataclass(frozen=True, eq=False)
class Shown:
    """The results so far. Those still missing are None, and `waiting` says why."""

    part: DefinitenessScene
    locks: Locks
    judged: Diagnosis | None  # only its verdict is ready
    findings: Findings | None
    mendable: tuple[int, int] | None  # the entry that a one-entry repair would change
    proposal: Proposal | None
    refusal: str  # why the repair asked for cannot be made
    waiting: str

    @property
    def diagnosis(self) -> Diagnosis | None:
        return self.findings.diagnosis if self.findings else None

    @property
    def entry(self) -> tuple[int, int] | None:
        """The selected entry. The first suspect stands in when there is none."""
        return self.part.selected or self.mendable

    @property
    def is_sweeping(self) -> bool:
        """Whether the repair moves so many entries that marking each would say nothing."""
        size = self.part.size
        return self.proposal is not None and size > _READABLE_SIZE and self.proposal.count > size

    @property
    def shows_change(self) -> bool:
        """Whether the heatmap shows what the repair adds, rather than its result."""
        chosen = self.part.shows_change
        return self.proposal is not None and (self.is_sweeping if chosen is None else chosen)

    @property
    def lights_contradiction(self) -> bool:
        diagnosis = self.diagnosis
        if diagnosis is None or not diagnosis.contradiction:
            return False
        return self.part.lit == "contradiction" or not len(diagnosis.suspects)
