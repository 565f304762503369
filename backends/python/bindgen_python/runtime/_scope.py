"""Where the calls of this thread or task go: which graph and which device."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING, NamedTuple

from ._c import c_string

if TYPE_CHECKING:
    from ._graph import Graph
    from ._nodes import Operation


class Scope(NamedTuple):
    graph: Graph | None = None
    device: bytes = b""
    prefix: str = ""
    control_inputs: tuple[Operation, ...] = ()


_EAGER = Scope()
_scope = ContextVar("scope", default=_EAGER)
current_scope = _scope.get
# The device of eager calls, or None in a graph: all that a repeated call asks about.
_placement: ContextVar[bytes | None] = ContextVar("placement", default=b"")
current_placement = _placement.get


@contextmanager
def entered(scope: Scope) -> Iterator[None]:
    scope_token = _scope.set(scope)
    placement_token = _placement.set(None if scope.graph else scope.device)
    try:
        yield
    finally:
        _placement.reset(placement_token)
        _scope.reset(scope_token)


@contextmanager
def device(name: str) -> Iterator[None]:
    """Places the ops of a `with` block on a device, such as `"CPU:0"`.

    The empty name leaves the choice to TensorFlow.
    """
    if name and not name.startswith("/"):
        name = "/device:" + name.upper()
    with entered(current_scope()._replace(device=c_string(name))):
        yield


@contextmanager
def name_scope(name: str) -> Iterator[None]:
    """Puts `name/` before the names of the nodes that a `with` block adds."""
    scope = current_scope()
    with entered(scope._replace(prefix=f"{scope.prefix}{name}/")):
        yield


def eagerly() -> AbstractContextManager[None]:
    """Runs the ops of a `with` block at once, even inside a graph or a trace."""
    return entered(_EAGER)
