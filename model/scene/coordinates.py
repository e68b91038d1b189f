"""Which two real coordinates of a vector a picture shows. `Gaussian` says how they are numbered."""

from ..arrays import Field
from ..notation import subscript


def coordinate_names(dimension: int, field: Field, symbol: str = "x") -> list[str]:
    names = [symbol + subscript(k) for k in range(dimension)] if dimension > 1 else [symbol]
    return [f"{part} {name}" for name in names for part in ("Re", "Im")] if field == "complex" else names


def viewed_pair(chosen: tuple[int, ...], dimension: int, field: Field) -> tuple[int, int]:
    """The `chosen` pair while it exists. Otherwise one in which correlation shows, if there is any."""
    count = dimension * (2 if field == "complex" else 1)
    if dimension > 1 and len(chosen) == 2 and chosen[0] != chosen[1] and all(0 <= k < count for k in chosen):
        return chosen[0], chosen[1]
    return 0, min(2 if field == "complex" and dimension > 1 else 1, count - 1)


def choose_coordinate(pair: tuple[int, int], axis: str, coordinate: int) -> tuple[int, int]:
    """`pair` with `coordinate` on the axis "across" or "up". Choosing the other axis's swaps them."""
    across, up = pair
    if axis == "across":
        return coordinate, across if coordinate == up else up
    return up if coordinate == across else across, coordinate
