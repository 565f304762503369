"""Says where the calls of a `with` block go: which graph and which device."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager

from .._library.c import c_string
from .._values.tensor import Operation, Tensor
from .graph import GraphTensor, Scope, current_scope, entered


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
    return entered(Scope(tapes=current_scope().tapes))


@contextmanager
def control_dependencies(after: Iterable[Operation | Tensor | None]) -> Iterator[None]:
    """Makes the nodes that a `with` block adds wait for these.

    Eager results are skipped, as they have run already.
    """
    nodes: list[Operation] = []
    for item in after:
        item = item._value() if isinstance(item, Tensor) else item
        if isinstance(item, Operation | GraphTensor):
            nodes.append(item if isinstance(item, Operation) else item.operation)
        elif item is not None and not isinstance(item, Tensor):
            raise TypeError(f"expected an Operation or a Tensor, not {item!r}")
    scope = current_scope()
    with entered(scope._replace(control_inputs=(*scope.control_inputs, *nodes))):
        yield
