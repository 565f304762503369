"""Gradients of the ops that a block of code calls."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any, Literal, Self, TypeVar, overload

from .._calls.binding import Binding
from .._calls.op import constant
from .._calls.recording import Recorder, key_of
from .._graphs.graph import GraphTensor, current_scope, enter, entered
from .._values.convert import coerce
from .._values.tensor import Tensor, TensorLike
from ..errors import FailedPreconditionError, InvalidArgumentError
from .inline import run_inline
from .pullback import through_functions
from .structure import flatten, rebuild
from .variable import for_user
from .walk import Walk, leading_from, ones_like, zeros_like

Key = TypeVar("Key")
Unconnected = Literal["none", "zero"]
Targets = Tensor | Sequence[Tensor] | Mapping[Any, Tensor]


class GradientTape(Recorder):
    """Records the ops of a `with` block, eagerly or in a traced function.

    It watches every variable. It gives one gradient, unless it is `persistent`.
    """

    def __init__(self, persistent: bool = False) -> None:
        super().__init__()
        self._is_persistent, self._is_used = persistent, False

    def __enter__(self) -> Self:
        if self._is_open or self._is_used:
            raise FailedPreconditionError("the tape is recording, or has been used")
        scope, self._is_open = current_scope(), True
        enter(scope._replace(tapes=(*scope.tapes, self)))
        return self

    def __exit__(self, *exception: object) -> None:
        self._is_open = False
        enter(self._without_this())

    def _without_this(self) -> Any:
        scope = current_scope()
        return scope._replace(tapes=tuple([it for it in scope.tapes if it is not self]))

    def stop_recording(self) -> AbstractContextManager[None]:
        """Leaves the ops of a `with` block off this tape."""
        return entered(self._without_this())

    def watch(self, tensors: Targets) -> None:
        """Records from now on the ops that depend on a tensor, or on several."""
        for tensor in _tensors(tensors, "only tensors can be watched"):
            if tensor._resource().dtype.carries_gradient:
                self._tracked.add(key_of(tensor._resource()))

    def _run_inline(self, binding: Binding) -> list[Tensor] | None:
        return run_inline(binding) if self._follows(binding.tensors()) else None

    # A gradient may be None. `Any` says so without making each caller check.
    @overload
    def gradient(
        self,
        target: Targets,
        sources: Tensor,
        output_gradients: Any = None,
        unconnected_gradients: Unconnected = "none",
    ) -> Tensor | Any: ...

    @overload
    def gradient(
        self,
        target: Targets,
        sources: Mapping[Key, Tensor],
        output_gradients: Any = None,
        unconnected_gradients: Unconnected = "none",
    ) -> dict[Key, Tensor | Any]: ...

    @overload
    def gradient(
        self,
        target: Targets,
        sources: Sequence[Tensor],
        output_gradients: Any = None,
        unconnected_gradients: Unconnected = "none",
    ) -> Sequence[Tensor | Any]: ...

    @overload
    def gradient(
        self,
        target: Targets,
        sources: object,
        output_gradients: Any = None,
        unconnected_gradients: Unconnected = "none",
    ) -> Any: ...

    def gradient(
        self,
        target: Targets,
        sources: Any,
        output_gradients: Any = None,
        unconnected_gradients: Unconnected = "none",
    ) -> Any:
        """The derivative of the sum of `target` by each source, nested as they are.

        `output_gradients` weighs each target. A source that no target depends on gets
        None, or zeros if `unconnected_gradients` is "zero".
        """
        if self._is_used:
            raise FailedPreconditionError(
                "for a second gradient, make the tape persistent"
            )
        if unconnected_gradients not in ("none", "zero"):
            raise InvalidArgumentError('unconnected_gradients is "none" or "zero"')
        targets = _tensors(target, "a target must be a tensor")
        leaves = _tensors(sources, "a source must be a tensor")
        weights = _weights(target, targets, output_gradients)
        # Of a tensor that it did not watch, the tape has only some of the uses.
        handles = [it._resource() for it in leaves]
        keys = [it._key if self._follows([it]) else None for it in handles]
        watched = set(keys) - {None}
        path, leads = leading_from(watched, self._entries)
        scope = current_scope()
        if not self._is_persistent:
            self._is_used, self._entries, self._tracked = True, [], set()
            scope = self._without_this()
        graphs = (it.graph for it in targets if isinstance(it, GraphTensor))
        with entered(scope._replace(graph=scope.graph or next(graphs, None))):
            walk = Walk(watched, through_functions)
            for tensor, weight in zip(targets, weights, strict=True):
                if (key := tensor._resource()._key) in leads:
                    walk.give(key, seed(tensor, weight))
            walk.run(path, leads)
            found = [
                for_user(walk.result(key), it)
                for key, it in zip(keys, leaves, strict=True)
            ]
            if unconnected_gradients == "zero":
                pairs = zip(found, leaves, strict=True)
                found = [zeros_like(x) if it is None else it for it, x in pairs]
        return rebuild(sources, iter(found))


def _tensors(nested: object, complaint: str) -> list[Tensor]:
    leaves: list[Any] = []
    flatten(nested, leaves)
    for leaf in leaves:
        if not isinstance(leaf, Tensor):
            raise InvalidArgumentError(f"{complaint}, not {type(leaf).__name__}")
    return leaves


def _weights(target: Any, targets: Sequence[Tensor], given: Any) -> Sequence[Any]:
    if given is None:
        return [None] * len(targets)
    if isinstance(target, Tensor):
        is_wrapped = isinstance(given, list | tuple) and len(given) == 1
        is_wrapped = (
            is_wrapped and isinstance(given[0], Tensor) and given[0].spec == target.spec
        )
        return given if is_wrapped else [given]
    weights = [given[key] for key in target] if isinstance(target, Mapping) else given
    if len(weights) != len(targets):
        raise InvalidArgumentError("output_gradients must have an item for each target")
    return list(weights)


def seed(target: Tensor, weight: TensorLike | None) -> Tensor:
    if weight is None:
        return ones_like(target)
    given = weight if isinstance(weight, Tensor) else constant(weight, target.dtype)
    return coerce(given, target.spec, "the weight of a target")
