"""Everything that a table shows, as one value."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from ...model.language import tr
from .. import theme
from .overlays import CellMask, Light, Pattern
from .sources import Quantity, Source

Display: TypeAlias = Literal["covariance", "correlation", "both"]
Place: TypeAlias = tuple[int, int]


@dataclass(frozen=True)
class TableState:
    source: Source
    display: Display = "covariance"
    polar: bool = False
    caption: str | None = None
    has_key: bool = True
    has_headers: bool = True
    zoom: float = 1.0
    centre: tuple[float, float] = (0.0, 0.0)  # in rows and columns
    hovered: Place | None = None
    current: Place | None = None
    lights: tuple[Light | Pattern, ...] = ()
    locked: CellMask | None = None
    changed: CellMask | None = None
    stale: str | None = None

    @property
    def quantity(self) -> Quantity:
        """What the colours and the large numbers show."""
        return "correlation" if self.display == "correlation" else "covariance"

    @property
    def title(self) -> str:
        if self.caption is not None:
            return self.caption
        return tr("Correlation") if self.display == "correlation" else tr("Covariance")

    @property
    def has_side_wheel(self) -> bool:
        """Hue means nothing without a key, so a complex table keeps the wheel, unless the type is large."""
        return self.source.is_complex and not (self.has_key or theme.current().presenting)

    def holds(self, place: Place | None) -> bool:
        rows, columns = self.source.shape
        return place is not None and 0 <= place[0] < rows and 0 <= place[1] < columns
