"""The LMMSE workspace: estimating x from y = Ax + w."""

from .workspace import LmmseWorkspace as build

__all__ = ["build"]
