"""Typed wrappers, in `ops`, that run on the package `${runtime}`."""

from . import ops

__all__ = ["ops"]
