"""The way back for a covariance that came from another workspace."""

from ...model.language import tr
from ...model.scene import Scene
from ...model.scene.definiteness_origin import dismissed, origin_of, taken_back
from ..buttons import push_button
from ..parts import Column, note, show_if
from ..workspace import Workspace
from .labelling import relabel, room_in


class Origin(Column):
    def __init__(self, owner: Workspace) -> None:
        self._owner, commit = owner, owner.edits.commit
        self._back = push_button(
            "", "definiteness.take_back", lambda: commit(tr("Take the matrix back"), taken_back), primary=True
        )
        self._dismiss = push_button(
            "", "definiteness.dismiss", lambda: commit(tr("Discard the copy"), dismissed)
        )
        self._remark, self._aside = note(name="definiteness.origin"), note(name="definiteness.set_aside")
        super().__init__(self._back, self._remark, self._dismiss, self._aside)

    def draw(self, scene: Scene) -> None:
        part, origin = scene.definiteness, origin_of(scene)
        show_if(self, bool(part.origin or part.set_aside))
        if self.isHidden():
            return
        name, room, remark, aside = part.origin_symbol or part.origin, room_in(self._owner, 0), "", ""
        show_if(self._back, origin is not None)
        show_if(self._dismiss, bool(part.set_aside))
        self._back.setEnabled(part.remedy == "none")
        relabel(self._back, tr("Take it back to {name}", name=name), room)
        relabel(self._dismiss, tr("Discard the copy"), room)
        if origin is None and part.origin:
            remark = tr("This came from {name}, which no longer exists.", name=name)
        elif origin is not None and origin.shape != part.matrix.shape:
            remark = tr(
                "{name} is {old}×{old}: its workspace will be resized to match {new}×{new}.",
                name=name,
                old=origin.shape[0],
                new=part.size,
            )
        if part.set_aside:
            aside = tr(
                "This is a copy of {name}. The {size}×{size} matrix that was here comes back afterwards.",
                name=name,
                size=part.set_aside[-1].size,
            )
        self._remark.say(remark)
        self._aside.say(aside)
