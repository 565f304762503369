"""Runs graphs."""

from __future__ import annotations

import ctypes
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, Self, TypeVar, overload

from .._library.c import (
    Owned,
    Port,
    array,
    checked,
    finalizer,
    lib,
    new_buffer,
    pointers,
)
from .._library.config import Config
from .._library.context import require_threads, session_options
from .._library.fields import RunOptions
from .._library.interrupts import interruptible, python_ops
from .._library.proto import int_field
from .._values.convert import coerce
from .._values.dtypes import DType, Kind
from .._values.memory import EagerTensor, Storage, from_content
from .._values.tensor import Operation, Tensor, TensorLike
from ..errors import (
    FailedPreconditionError,
    InvalidArgumentError,
    NotFoundError,
    TensorFlowError,
)
from .graph import Graph

Key = TypeVar("Key")
Feeds = Mapping[Tensor, TensorLike]
Targets = Iterable[Operation | Tensor | None]


def own_session(pointer: int) -> Owned:
    session, status = Owned(pointer, id), lib.TF_NewStatus()
    session.__del__ = finalizer(
        ("TF_DeleteSession", pointer, status), ("TF_DeleteStatus", status)
    )
    return session


class Step(NamedTuple):
    """What a run feeds, fetches and targets, as arrays for C."""

    fed: Any
    fetched: Any
    nodes: Any


class Session:
    """Runs a graph and holds its variables. Many threads may run it at once."""

    def __init__(self, graph: Graph, *, config: Config | bytes = b"") -> None:
        """`config` may also be a serialized `ConfigProto`."""
        options = session_options(config)
        self.graph = graph
        self._session: Owned | None = own_session(
            checked(lib.TF_NewSession, graph._graph, options)
        )

    @overload
    def run(
        self,
        fetches: Tensor,
        feeds: Feeds | None = None,
        *,
        targets: Targets = (),
        timeout: float | None = None,
    ) -> Tensor: ...

    @overload
    def run(
        self,
        fetches: Sequence[Tensor] = (),
        feeds: Feeds | None = None,
        *,
        targets: Targets = (),
        timeout: float | None = None,
    ) -> list[Tensor]: ...

    @overload
    def run(
        self,
        fetches: Mapping[Key, Tensor],
        feeds: Feeds | None = None,
        *,
        targets: Targets = (),
        timeout: float | None = None,
    ) -> dict[Key, Tensor]: ...

    def run(
        self,
        fetches: Any = (),
        feeds: Feeds | None = None,
        *,
        targets: Targets = (),
        timeout: float | None = None,
    ) -> Any:
        """Computes a tensor, or a list or dict of them, and runs `targets` too.

        `feeds` gives values to placeholders or other tensors. After `timeout`
        seconds the run fails with `DeadlineExceededError`.
        """
        if isinstance(fetches, Operation):
            raise InvalidArgumentError(f"{fetches!r} has no value: pass it in targets")
        if isinstance(fetches, Tensor | str):  # a name is refused whole
            return self._run([fetches], feeds or {}, targets, timeout)[0]
        if isinstance(fetches, Mapping):
            values = self._run(fetches.values(), feeds or {}, targets, timeout)
            return dict(zip(fetches, values, strict=True))
        return self._run(fetches, feeds or {}, targets, timeout)

    def _run(
        self,
        fetches: Iterable[object],
        feeds: Feeds,
        targets: Targets,
        timeout: float | None,
    ) -> list[Tensor]:
        step = self._prepare(feeds, fetches, targets)
        values = [
            coerce(value, tensor.spec, f"the feed for {tensor.name}")
            for tensor, value in feeds.items()
        ]
        options = None if timeout is None else _run_options(timeout)
        return self._execute(step, values, options)

    def _prepare(
        self, fed: Iterable[object], fetches: Iterable[object], targets: Targets = ()
    ) -> Step:
        graph = self.graph
        return Step(
            array(Port, list(map(graph._port, fed))),
            array(Port, list(map(graph._port, fetches))),
            array(ctypes.c_void_p, [graph._node(_target(it)) for it in targets]),
        )

    def _execute(
        self, step: Step, feeds: Sequence[Tensor], options: Owned | None
    ) -> list[Tensor]:
        """The caller has checked the dtypes and shapes of `feeds`."""
        session = self._session  # keeps it alive, should another thread close it
        if session is None:
            raise FailedPreconditionError("the session is closed")
        require_threads()
        fed, fetched, nodes = step
        values = list(map(self._feed, fed, feeds))
        results = (ctypes.c_void_p * len(fetched))()
        run = partial(interruptible, None, checked) if python_ops else checked
        try:
            run(
                lib.TF_SessionRun,
                session,
                options,
                *(fed, pointers(values), len(fed)),
                *(fetched, results, len(fetched)),
                *(nodes, len(nodes)),
                None,
            )
        except TensorFlowError as error:
            error.op = self._failed_op(error.message)
            raise
        return list(map(_fetched, list(map(Storage, results))))

    def _feed(self, port: Port, value: Tensor) -> Storage:
        if not isinstance(value, EagerTensor):
            name = self.graph._tensor(port).name
            raise InvalidArgumentError(f"the feed for {name} has no value")
        if value.dtype is DType.RESOURCE:
            name = self.graph._tensor(port).name
            raise InvalidArgumentError(f"{name} is a resource, which cannot be fed")
        storage = value.storage()
        is_at_risk = self.graph._overwrites and _has_data(storage)
        return _copy(storage).storage() if is_at_risk else storage

    def _failed_op(self, message: str) -> str | None:
        for name in re.findall(r"\{\{node ([^}]+)\}\}", message):
            try:
                return self.graph.operation(name).type
            except NotFoundError:
                continue  # it is in a function, or an optimizer made it
        return None

    def close(self) -> None:
        """Cancels the runs in progress and frees the variables."""
        session, self._session = self._session, None
        if session is not None:
            require_threads()
            checked(lib.TF_CloseSession, session)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def _run_options(timeout: float) -> Owned:
    if not timeout >= 0:
        raise InvalidArgumentError(f"the timeout cannot be {timeout}")
    # To TensorFlow, 0 ms means no limit.
    milliseconds = max(1, math.ceil(min(timeout, 2**31) * 1000))
    return new_buffer(int_field(RunOptions.timeout_in_ms, milliseconds))


def _target(target: Operation | Tensor | None) -> Operation:
    if isinstance(target, Tensor):
        return target.operation
    if not isinstance(target, Operation):
        raise InvalidArgumentError(
            f"the target {target!r} is no node: was its op called outside the graph?"
        )
    return target


def _fetched(storage: Storage) -> Tensor:
    if not _has_data(storage) or lib.TF_TensorMaybeMove(storage):
        return storage.tensor()
    # The memory is shared, perhaps with a ref variable that changes in place.
    return _copy(storage)


def _has_data(storage: Storage) -> bool:
    return bool(storage.address) and storage.dtype.kind is not Kind.HANDLE


def _copy(storage: Storage) -> EagerTensor:
    return from_content(storage.dtype, storage.shape, storage.content())
