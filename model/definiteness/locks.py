"""Entries that a repair must not move, and whether they leave room for a definite matrix."""

from collections.abc import Iterator, Sequence

import numpy as np

from ..arrays import Array
from ..errors import InputError
from ..language import tr
from .contradiction import contradiction
from .diagnosis import Diagnosis
from .wording import variable_list


class LockConflict(InputError):
    """No definite matrix has the locked entries, or none was found. `variables` are those concerned."""

    def __init__(self, variables: Sequence[int], labels: Sequence[str], *, proven: bool = True) -> None:
        self.variables = tuple(sorted(map(int, variables)))
        names = variable_list(labels, self.variables)
        if proven:
            message = tr(
                "The locked entries among variables {names} allow no definite matrix. Unlock one of them.",
                names=names,
            )
        else:
            message = tr(
                "The locked entries among variables {names} leave little or no room: no definite matrix "
                "was found. Unlock one of them.",
                names=names,
            )
        super().__init__(message, "keep")


def room_under_locks(diagnosis: Diagnosis, fixed: Array) -> Array:
    """For each variable, the lowest unit-form eigenvalue of the fully locked blocks that hold it; at most 1.

    No repair can raise the eigenvalues above that. A block that is not definite raises `LockConflict`.
    """
    unit = diagnosis.unit_form
    room = np.ones(unit.size)
    budget = 1e9 + 4.0 * unit.size**3  # a wide band has thousands of large blocks; the solver judges the rest
    for members in _locked_blocks(fixed):
        part = unit.part(members)
        if part.verdict == "indefinite":
            raise LockConflict(members[list(contradiction(part))].tolist(), diagnosis.labels)
        if part.verdict == "semidefinite":
            raise LockConflict(members[np.abs(part.eigenvectors[:, 0]) > 1e-7].tolist(), diagnosis.labels)
        room[members] = np.minimum(room[members], part.eigenvalues[0])
        if (budget := budget - len(members) ** 3) < 0:
            break
    return room


def _locked_blocks(fixed: Array) -> Iterator[Array]:
    """Sets of variables with every entry among them locked, by maximum cardinality search.

    For a chordal pattern (blocks, bands, trees) these are all the maximal ones, and a definite matrix exists
    exactly when each is definite.
    """
    waiting = fixed.sum(axis=1) > 1
    visited, links = np.zeros(len(fixed), bool), np.zeros(len(fixed), int)
    while waiting.any():
        variable = int(np.where(waiting, links, -1).argmax())
        waiting[variable], visited[variable] = False, True
        members = np.flatnonzero(fixed[variable] & visited)
        links += fixed[variable]
        is_maximal = links[waiting].max(initial=0) < len(members)
        if len(members) > 1 and is_maximal and fixed[np.ix_(members, members)].all():
            yield members
