"""The definiteness workspace: why a matrix fails, where, and how to mend it."""

from .workspace import DefinitenessWorkspace as build

__all__ = ["build"]
