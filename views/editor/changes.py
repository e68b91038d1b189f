"""Edits of one matrix. Those of a large one are made in the background, in order."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace

from ...model.language import tr
from ...model.matrix import Matrix
from ...model.scene import Change, Scene
from ..workspace import Workspace

Edit = Callable[[Matrix], Matrix]
_INSTANT_ENTRIES = 512**2  # every edit copies the matrix


def is_large(matrix: Matrix) -> bool:
    return matrix.values.size > _INSTANT_ENTRIES


@dataclass(frozen=True)
class _Request:
    label: str
    edit: Edit
    done: Callable[[], object] | None
    merge: bool
    anew: bool


class MatrixChanges:
    """The undo steps of the matrix at `path`. `refused` gets the reason when one cannot be made."""

    def __init__(self, owner: Workspace, path: str, refused: Callable[[str], None]) -> None:
        self.path, self._edits, self._refused = path, owner.edits, refused
        self._job = owner.job(tr("Changing the matrix"))
        self._waiting: deque[_Request] = deque()

    def as_change(self, edit: Edit, *, anew: bool = False) -> Change:
        def change(scene: Scene) -> Scene:
            old = scene.get(self.path)
            new = _unless_same(edit, old)
            return self._with(scene, new, anew) if new is not old else scene

        return change

    def commit(
        self,
        label: str,
        edit: Edit,
        done: Callable[[], object] | None = None,
        *,
        merge: bool = False,
        anew: bool = False,
        large: bool = False,
    ) -> None:
        """Make one undo step, and then call `done`. `large` says that the result will be.

        With `anew` the matrix is the user's own from here on, so an example's hint no longer applies.
        """
        request = _Request(label, edit, done, merge, anew)
        if self._job.deliver:
            self._waiting.append(request)
        elif (matrix := self._current) is None:
            return
        elif large or is_large(matrix):
            self._waiting = deque([request])
            self._start_next()
        else:
            self._finish(request, self.as_change(edit, anew=anew))

    @property
    def _current(self) -> Matrix | None:
        """None if the matrix left the scene while slow work was under way, as a removed factor's does."""
        try:
            matrix: Matrix | None = self._edits.scene.get(self.path)
        except IndexError:
            return None
        return matrix

    def _with(self, scene: Scene, matrix: Matrix, anew: bool) -> Scene:
        return (replace(scene, example="") if anew else scene).set(self.path, matrix)

    def _finish(self, request: _Request, change: Change) -> None:
        accepted = self._edits.commit(request.label, change, merge=request.merge, refused=self._refused)
        if accepted and request.done:
            request.done()

    def _start_next(self) -> None:
        if not self._waiting or (old := self._current) is None:
            return
        request = self._waiting[0]

        def made(new: Matrix) -> None:
            if self._current is old:  # else an undo came between, so it is made again
                self._waiting.popleft()
                self._finish(
                    request, lambda scene: scene if new is old else self._with(scene, new, request.anew)
                )
            self._start_next()

        def failed(reason: str) -> None:
            self._waiting.popleft()
            self._refused(reason)
            self._start_next()

        self._job.once(lambda _: _unless_same(request.edit, old), made, failed=failed)


def _unless_same(edit: Edit, old: Matrix) -> Matrix:
    new = edit(old)
    return old if new.same_as(old) else new
