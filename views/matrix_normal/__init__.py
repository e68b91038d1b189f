"""The matrix normal workspace: the table V⊗U, and what explains it."""

from .workspace import MatrixNormalWorkspace as build

__all__ = ["build"]
