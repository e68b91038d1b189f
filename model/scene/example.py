"""A named starting point for one workspace."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from .node import Part
from .scene import Scene, WorkspaceName


@dataclass(frozen=True)
class Example:
    """`title` and `hint`, one sentence on what to try, are in English: pass them to `tr`."""

    name: str
    workspace: WorkspaceName
    title: str
    hint: str
    build: Callable[[], Part]

    def apply(self, scene: Scene) -> Scene:
        """`scene` turned to this example. The other workspaces keep their work."""
        part: dict[str, Any] = {self.workspace: self.build()}
        return replace(scene, workspace=self.workspace, example=self.name, **part)
