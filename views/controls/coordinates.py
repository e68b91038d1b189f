"""The choice of the two real coordinates that a picture shows."""

from functools import lru_cache

from ...model.arrays import Field
from ...model.language import tr
from ...model.scene.coordinates import coordinate_names
from ..parts import Row, Text, show_if
from ..workspace import Workspace
from .choices import Menu


@lru_cache(8)
def _options(dimension: int, field: Field, symbol: str) -> dict[int, str]:
    return dict(enumerate(coordinate_names(dimension, field, symbol)))


class CoordinatePicker(Row):
    def __init__(self, owner: Workspace, across_path: str, up_path: str, symbol: str = "x") -> None:
        self._symbol = symbol
        self._menus = (
            Menu(owner, across_path, tr("Horizontal coordinate of {name}", name=symbol), {}, view=True),
            Menu(owner, up_path, tr("Vertical coordinate of {name}", name=symbol), {}, view=True),
        )
        super().__init__(Text("→", ink="muted"), self._menus[0], Text("↑", ink="muted"), self._menus[1], None)
        self.box.setContentsMargins(12, 6, 12, 0)

    def offer(self, dimension: int, field: Field) -> dict[int, str]:
        """List the coordinates, and return their names. The picker hides when there is no choice."""
        names = _options(dimension, field, self._symbol)
        show_if(self, len(names) > 2)
        for menu in self._menus:
            menu.set_options(names)
        return names
