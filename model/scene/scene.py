"""The scene: all four workspaces, and what they share."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from ..errors import InputError
from ..language import tr
from .definiteness import DefinitenessScene
from .fusion import FusionScene
from .lmmse import LmmseScene
from .matrix_normal import MatrixNormalScene
from .node import Node, Part

WorkspaceName = Literal["fusion", "lmmse", "matrix_normal", "definiteness"]
WORKSPACES: tuple[WorkspaceName, ...] = get_args(WorkspaceName)
MAX_SAMPLES = 10_000_000
MAX_SEED = 2**31 - 1


@dataclass(frozen=True)
class Scene(Node):
    workspace: WorkspaceName = "fusion"
    samples: int = 20_000  # in each cloud
    seed: int = 0
    example: str = ""  # the example last opened, whose hint is shown
    fusion: FusionScene = field(default_factory=FusionScene)
    lmmse: LmmseScene = field(default_factory=LmmseScene)
    matrix_normal: MatrixNormalScene = field(default_factory=MatrixNormalScene)
    definiteness: DefinitenessScene = field(default_factory=DefinitenessScene)

    def __post_init__(self) -> None:
        for name, value, limit in (("samples", self.samples, MAX_SAMPLES), ("seed", self.seed, MAX_SEED)):
            if not 0 <= value <= limit:
                message = tr(
                    "{name} must be from 0 to {limit}, not {value}.",
                    name=name,
                    limit=f"{limit:,}",
                    value=value,
                )
                raise InputError(message, name)

    @property
    def part(self) -> Part:
        """The visible workspace's part."""
        part: Part = getattr(self, self.workspace)
        return part


Change = Callable[[Scene], Scene]


def setting(path: str, value: Any) -> Change:
    """The change that puts `value` at `path`."""
    return lambda scene: scene.set(path, value)
