"""A loaded model's state outside its session, where tapes and functions reach it."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from .._calls.op import apply, constant
from .._graphs.graph import EAGER, GraphTensor, entered
from .._graphs.session import Session
from .._training.function import Function
from .._training.replay import replay_nodes
from .._training.variable import Variable
from .._values.dtypes import DType
from .._values.tensor import Operation, Tensor, TensorSpec
from ..errors import FailedPreconditionError, UnimplementedError
from .meta_graph import LOST_VARIABLES, MetaGraph

_NAMING_ATTRS = ("container", "shared_name", "use_node_name_sharing")
_Key = tuple[tuple[str, ...], tuple[str, ...]]


class EagerCopy:
    def __init__(self, session: Session, meta: MetaGraph, folder: Path) -> None:
        self._graph = session.graph
        self._functions: dict[_Key, Function] = {}
        #: What stands for each of the graph's resources and paths of assets.
        self._state: dict[Tensor, Tensor] = {}
        self.variables: dict[str, Variable] = {}
        self.trainable = set(meta.trainable())
        with entered(EAGER):
            self._fill(session, meta, folder)

    def _fill(self, session: Session, meta: MetaGraph, folder: Path) -> None:
        for node in self._graph.operations:
            for tensor in () if node.inputs else node.outputs:
                if isinstance(tensor, GraphTensor) and tensor.is_ref:
                    raise UnimplementedError(
                        f"{node.name} is a ref, so only the model's session can run "
                        "it: export the model with resource variables"
                    )
                if tensor.dtype is DType.RESOURCE:
                    self._state[tensor] = self._remake(node)
        if meta.has_saver:
            # Only the model's own saver knows all of its state.
            with tempfile.TemporaryDirectory() as scratch:
                prefix = constant(os.fsencode(f"{scratch}/state"))
                session.run(feeds={meta.prefix: prefix}, targets=[meta.save])
                self.run_once({meta.prefix: prefix}, [meta.restore])
        # The set-up keeps the paths of assets in variables, which are not saved.
        saved = set(filter(self._has_value, self.variables))
        for tensor, name in meta.assets().items():
            self._state[tensor] = constant(bytes(folder / "assets" / name))
        self.run_once({}, meta.set_up())
        for name in self.variables:
            if not self._has_value(name):
                raise FailedPreconditionError(LOST_VARIABLES.format(name))
        self.variables = {name: self.variables[name] for name in sorted(saved)}

    def _has_value(self, name: str) -> bool:
        return bool(apply("VarIsInitializedOp", self.variables[name].handle))

    def _remake(self, node: Operation) -> Tensor:
        """Without its names, a resource is this model's alone."""
        attrs = {
            name: value
            for name, value in node.attrs.items()
            if name not in _NAMING_ATTRS and not name.startswith("_")
        }
        handle: Tensor = apply(node.type, **attrs)
        if node.type == "VarHandleOp":
            self.variables[node.name] = Variable.from_handle(
                handle, attrs["dtype"], attrs["shape"]
            )
        return handle

    def run_once(
        self, feeds: Mapping[Tensor, Tensor], targets: list[Operation]
    ) -> None:
        replay_nodes(self._graph, {**self._state, **feeds}, [], targets)

    def run(
        self, fed: Sequence[Tensor], values: Sequence[Tensor], fetches: Sequence[Tensor]
    ) -> list[Tensor]:
        graph, state = self._graph, self._state

        def body(*arguments: Tensor) -> list[Tensor]:
            return replay_nodes(
                graph, state | dict(zip(fed, arguments, strict=True)), fetches
            )

        key = tuple([it.name for it in fed]), tuple([it.name for it in fetches])
        if key not in self._functions:
            specs = [TensorSpec(it.dtype, it._known_shape()) for it in fed]
            with entered(EAGER):
                self._functions[key] = Function(body, specs)
        return list(self._functions[key](*values))
