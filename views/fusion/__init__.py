"""The fusion workspace: the product of Gaussians."""

from .workspace import FusionWorkspace as build

__all__ = ["build"]
