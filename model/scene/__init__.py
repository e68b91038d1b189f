"""What the window shows, as immutable values, and the pure functions that turn them into results."""

from .node import Node
from .scene import WORKSPACES, Change, Scene, WorkspaceName, setting

__all__ = ["WORKSPACES", "Change", "Node", "Scene", "WorkspaceName", "setting"]
