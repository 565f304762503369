"""Typed wrappers, in `ops`, that run on the package `${runtime}`."""

% if has_rules:
from ${runtime}.runtime import register_rules

% endif
from . import ${", ".join(modules)}
% if has_rules:

register_rules(__name__)
% endif

__all__ = ["${'", "'.join(modules)}"]
