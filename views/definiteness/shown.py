"""What one frame of the workspace shows."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ...model.arrays import Array
from ...model.definiteness import Diagnosis
from ...model.scene.definiteness import Block, DefinitenessScene
from ...model.scene.definiteness_results import Findings, Proposal

INSTANT_SIZE = 128  # up to here, a whole diagnosis fits in a frame
RANKED = 3  # so many suspects are listed and numbered


@dataclass(frozen=True, eq=False)
class Locks:
    """The locks as an n×n `mask`. `count` takes an entry and its mirror as one."""

    blocks: tuple[Block, ...]
    mask: Array
    count: int

    @classmethod
    def of(cls, part: DefinitenessScene) -> Self:
        mask = part.lock_mask()
        count = (np.count_nonzero(mask) + np.count_nonzero(mask.diagonal())) // 2 if part.locks else 0
        return cls(part.locks, mask, int(count))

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
    def lights_contradiction(self) -> bool:
        diagnosis = self.diagnosis
        if diagnosis is None or not diagnosis.contradiction:
            return False
        return self.part.lit == "contradiction" or not len(diagnosis.suspects)
