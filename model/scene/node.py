"""The base of every scene value: reading and replacing by a dotted path."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields, replace
from typing import Any, Self

from ..arrays import Field
from ..errors import InputError
from ..language import tr
from ..matrix import Matrix


@dataclass(frozen=True)
class Node:
    """A frozen dataclass of plain values, matrices, nodes and tuples of those."""

    def get(self, path: str) -> Any:
        """The value at a path such as "fusion.factors.0.mean"."""
        value: Any = self
        for name in path.split("."):
            value = value[int(name)] if isinstance(value, tuple) else getattr(value, name)
        return value

    def set(self, path: str, value: Any) -> Self:
        """A copy with `value` at `path`. Every node on the way keeps itself consistent."""
        changed: Self = _set(self, path.split("."), value)
        return changed

    def replaced(self, name: str, value: Any) -> Self:
        """A copy with one field changed. Override it where other fields must follow."""
        return replace(self, **{name: value})

    def matrices(self) -> Iterator[Matrix]:
        """Every matrix in this node and below it."""
        for item in fields(self):
            value = getattr(self, item.name)
            for child in value if isinstance(value, tuple) else (value,):
                if isinstance(child, Matrix):
                    yield child
                elif isinstance(child, Node):
                    yield from child.matrices()


@dataclass(frozen=True)
class Part(Node):
    """The inputs of one workspace, and how they are viewed.

    Matrices may be invalid as covariances, since editing passes through those, but their shapes agree:
    `__post_init__` refuses anything else, and `conformed` resizes the others when one changes.
    """

    field: Field = "real"

    def __post_init__(self) -> None:
        if self.field == "real" and any(matrix.is_complex for matrix in self.matrices()):
            raise InputError(tr("The field is real, but an entry has an imaginary part."), "field")

    def conformed(self, name: str, value: Any) -> dict[str, Any]:
        """The fields to replace when `name` is set to `value`. `name` may be a property."""
        return {name: value}

    def replaced(self, name: str, value: Any) -> Self:
        if (name, value) == ("field", "real"):
            return replace(self, field="real", **_mapped_fields(self, Matrix.real_part))
        changes = self.conformed(name, value)
        if self.field == "real" and _has_imaginary_part(tuple(changes.values())):
            changes["field"] = "complex"
        return replace(self, **changes)


def require_shape(matrix: Matrix, shape: tuple[int, int], name: str) -> None:
    if matrix.shape != shape:
        found, needed = ("×".join(map(str, sides)) for sides in (matrix.shape, shape))
        raise InputError(
            tr("{name} is {found}, but must be {needed}.", name=name, found=found, needed=needed), name
        )


def require_size(size: int, limit: int) -> None:
    if not 1 <= size <= limit:
        raise InputError(
            tr("This workspace takes sizes from 1 to {limit}, not {size}.", limit=limit, size=size)
        )


def _set(container: Any, names: list[str], value: Any) -> Any:
    name, *rest = names
    if isinstance(container, tuple):
        index = int(name)
        child = _set(container[index], rest, value) if rest else value
        return (*container[:index], child, *container[index + 1 :])
    return container.replaced(name, _set(getattr(container, name), rest, value) if rest else value)


def _has_imaginary_part(value: Any) -> bool:
    if isinstance(value, tuple):
        return any(map(_has_imaginary_part, value))
    if isinstance(value, Node):
        return any(matrix.is_complex for matrix in value.matrices())
    return isinstance(value, Matrix) and value.is_complex


def _mapped_fields(node: Node, function: Callable[[Matrix], Matrix]) -> dict[str, Any]:
    def mapped(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(mapped, value))
        if isinstance(value, Node):
            return replace(value, **_mapped_fields(value, function))
        return function(value) if isinstance(value, Matrix) else value

    return {item.name: mapped(getattr(node, item.name)) for item in fields(node) if item.name != "field"}
