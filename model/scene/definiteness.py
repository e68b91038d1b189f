"""The inputs of the definiteness workspace."""

from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from typing import Any, Literal, Self

import numpy as np

from ..arrays import MAX_VARIABLES, Array
from ..definiteness.arguments import check_decimals
from ..errors import InputError
from ..language import tr
from ..matrix import Matrix
from .node import Node, Part, require_shape, require_size

Remedy = Literal["none", "entry", "nearest", "upper", "lower", "average"]


@dataclass(frozen=True)
class Block(Node):
    """The entries in rows `top` to `bottom` and columns `left` to `right`, the ends left out."""

    top: int
    bottom: int
    left: int
    right: int

    def __post_init__(self) -> None:
        if not (0 <= self.top < self.bottom and 0 <= self.left < self.right):
            raise InputError(tr("A block of locks must hold at least one entry."), "locks")

    @property
    def places(self) -> tuple[slice, slice]:
        return slice(self.top, self.bottom), slice(self.left, self.right)

    @property
    def mirror(self) -> "Block":
        return Block(self.left, self.right, self.top, self.bottom)

    def without(self, hole: "Block") -> Iterator["Block"]:
        """Up to four blocks that cover what `hole` leaves of this one."""
        top, bottom = max(self.top, hole.top), min(self.bottom, hole.bottom)
        left, right = max(self.left, hole.left), min(self.right, hole.right)
        if top >= bottom or left >= right:
            yield self
            return
        for edges in (
            (self.top, top, self.left, self.right),
            (bottom, self.bottom, self.left, self.right),
            (top, bottom, self.left, left),
            (top, bottom, right, self.right),
        ):
            if edges[0] < edges[1] and edges[2] < edges[3]:
                yield Block(*edges)


@dataclass(frozen=True)
class Case(Part):
    """One matrix under examination, with all that the user chose for it."""

    matrix: Matrix = Matrix([[1, 0.9, 0.7], [0.9, 1, -0.4], [0.7, -0.4, 1]])
    origin: str = ""  # the path of the covariance that this came from, to take the result back to
    origin_symbol: str = ""
    edited: bool = False  # whether the copy of that covariance has been changed here
    locks: tuple[Block, ...] = ()  # each holds its mirror too; those past the edge return with their entries
    decimals: int | None = None  # of a repair, and of the copied result
    entry: tuple[int, ...] = ()  # the selected (row, column), or nothing
    remedy: Remedy = "none"  # the repair being previewed
    shows_change: bool | None = None  # in a preview, rather than the result; None suits the repair
    lit: Literal["suspects", "contradiction"] = "suspects"
    display: Literal["covariance", "correlation"] = "covariance"

    def __post_init__(self) -> None:
        super().__post_init__()
        require_size(self.size, MAX_VARIABLES)
        require_shape(self.matrix, (self.size, self.size), "C")
        check_decimals(self.decimals)

    @property
    def size(self) -> int:
        return self.matrix.shape[0]

    @property
    def selected(self) -> tuple[int, int] | None:
        """`entry`, if the matrix has it."""
        if len(self.entry) == 2 and all(0 <= index < self.size for index in self.entry):
            return self.entry[0], self.entry[1]
        return None

    def lock_mask(self) -> Array:
        """n×n and symmetric: True where a repair must leave the entry alone."""
        mask = np.zeros((self.size, self.size), bool)
        for block in self.locks:
            for each in {block, block.mirror}:
                mask[each.places] = True
        return mask

    def with_lock(self, block: Block, locked: bool) -> Self:
        """A copy with `block` and its mirror locked, or set free."""
        locks = self.locks
        for hole in block, block.mirror:
            locks = tuple(rest for each in locks for rest in each.without(hole))
        return replace(self, locks=(*locks, block) if locked else locks)

    def conformed(self, name: str, value: Any) -> dict[str, Any]:
        if name == "size":
            require_size(value, MAX_VARIABLES)
            name, value = "matrix", self.matrix.resized(value, value, diagonal=1)
        if name != "matrix":
            return {name: value}
        forgotten = (
            {} if _same_variables(self.matrix, value) else {"locks": (), "entry": (), "decimals": None}
        )
        return {"matrix": value, "remedy": "none", "edited": bool(self.origin), **forgotten}


@dataclass(frozen=True)
class DefinitenessScene(Case):
    """The case on show, and those that made way for covariances of other workspaces, the latest last."""

    set_aside: tuple[Case, ...] = ()

    def matrices(self) -> Iterator[Matrix]:
        yield self.matrix  # a case that is set aside has a field of its own

    def replaced(self, name: str, value: Any) -> Self:
        if (name, value) == ("field", "real"):
            matrix = self.matrix.real_part()
            edited = self.edited or (bool(self.origin) and matrix is not self.matrix)
            return replace(self, field="real", matrix=matrix, edited=edited)
        return super().replaced(name, value)

    def opening(self, case: Case) -> Self:
        """`case` on show. This one is set aside, unless it is a mere copy of a covariance."""
        kept = () if self.origin and not (self.edited or self.locks) else (Case(**_settings(self)),)
        return replace(self, **_settings(case), set_aside=self.set_aside + kept)

    def closed(self) -> Self:
        """The case last set aside, if there is one, in place of this one."""
        if not self.set_aside:
            return self
        return replace(self, **_settings(self.set_aside[-1]), set_aside=self.set_aside[:-1])


def _settings(case: Case) -> dict[str, Any]:
    return {item.name: getattr(case, item.name) for item in fields(Case)}


def _same_variables(old: Matrix, new: Matrix) -> bool:
    """Whether `new` is `old` edited or resized, rather than a matrix of other things."""
    shared = min(*old.shape, *new.shape)
    return old.labels[:shared] == new.labels[:shared] and (
        old.shape == new.shape or np.array_equal(old.values[0, :shared], new.values[0, :shared])
    )
