"""The menu that gives one picture the room of all."""

from collections.abc import Mapping, Sequence

from PySide6.QtWidgets import QWidget

from ...model.language import tr
from ...model.scene import Scene
from ..controls import Menu
from ..parts import Row, show_if
from ..workspace import Workspace


def side_by_side(*widgets: QWidget) -> Row:
    row = Row(*widgets)
    row.box.setSpacing(0)
    for index in range(len(widgets)):
        row.box.setStretch(index, 1)
    return row


class PictureChooser(Menu):
    """`pictures` gives each one's title and the widgets that it needs. "all" leaves out those in `alone`."""

    def __init__(
        self,
        owner: Workspace,
        path: str,
        pictures: Mapping[str, tuple[str, Sequence[QWidget]]],
        alone: Sequence[QWidget] = (),
    ) -> None:
        titles = {"all": tr("All pictures")} | {name: title for name, (title, _) in pictures.items()}
        super().__init__(owner, path, tr("Pictures on show"), titles, view=True)
        self._every = {widget for _, widgets in pictures.values() for widget in widgets}
        self._needed = {name: set(widgets) for name, (_, widgets) in pictures.items()}
        self._needed["all"] = self._every - set(alone)

    def arrange(self, scene: Scene) -> None:
        needed = self._needed[scene.get(self.objectName())]
        for widget in self._every:
            show_if(widget, widget in needed)
