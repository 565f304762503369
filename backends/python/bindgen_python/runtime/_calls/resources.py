"""Keeps each new resource apart from others, and frees it once nothing can reach it."""

from __future__ import annotations

import ctypes
import os
from collections.abc import Sequence
from typing import Any

from .._graphs.trace import FunctionGraph
from .._library.c import Finalized, c_string, checked, finalizer, lib
from .._library.context import context
from .._values.dtypes import DType, Kind
from .._values.memory import HandleTensor
from .._values.op_def import op_definition
from .binding import Binding


class Keeper(Finalized):
    """Stands for a resource. Each handle that may lead to the resource holds it."""

    __slots__ = ("held",)

    def __init__(self) -> None:
        self.__del__ = tuple
        #: The keepers of what has been stored in the resource.
        self.held: dict[object, object] = {}


def name_resource(binding: Binding, attr: str) -> bool:
    """Keeps a new resource apart. True if that took a name that serves only once."""
    attrs, behaviour = binding.attrs, binding.behaviour
    if attrs.get(attr, True) or attrs.get("use_node_name_sharing"):
        return False
    # A session's resource must be the same one in each run.
    in_function = isinstance(binding.graph, FunctionGraph)
    if binding.graph is None or in_function:
        if behaviour.twin:
            kinds, encoded = (
                op_definition(behaviour.twin).kinds,
                binding.encoded_attrs(),
            )
            sent = {name: encoded[name] for name in encoded if name in kinds}
            binding.run_as(behaviour.twin, sent)
            return False
        if behaviour.anonymous_name:
            attrs[attr] = behaviour.anonymous_name.encode()
            return False
    if in_function and behaviour.freed_by:
        raise binding.error(
            "all calls of a function would share this resource: "
            "make it outside, and let the function capture it"
        )
    attrs[attr] = os.urandom(16).hex().encode()  # valid for a container too
    return True


def adopt(handle: HandleTensor, freed_by: str, function: str, keep: object) -> None:
    """Has the op `freed_by` run once nothing can reach the new resource.

    The `function` that made it, if one did, is then removed with its kernel.
    """
    op = checked(lib.TFE_NewOp, context(), c_string(freed_by))
    checked(lib.TFE_OpAddInput, op, handle._handle)
    status, no_outputs = lib.TF_NewStatus(), ctypes.byref(ctypes.c_int())
    calls: list[tuple[Any, ...]] = [("TFE_Execute", op, None, no_outputs, status)]
    calls.append(("TFE_DeleteOp", op))
    if function:
        calls.append(
            ("TFE_ContextRemoveFunction", context(), function.encode(), status)
        )
    keeper = Keeper()
    keeper.__del__ = finalizer(*calls, ("TF_DeleteStatus", status))
    keeper.held[None] = keep
    handle._keepers |= {keeper}


class HandleFlow:
    """Where the handles among a call's inputs may end up."""

    def __init__(self, binding: Binding, outputs: Sequence[DType]) -> None:
        args = [
            arg for arg in binding.signature.inputs for _ in binding.inputs[arg.name]
        ]
        dtypes = [tensor.dtype for tensor in binding.tensors()]
        self._inputs = [i for i, it in enumerate(dtypes) if it.kind is Kind.HANDLE]
        self._outputs = [i for i, it in enumerate(outputs) if it.kind is Kind.HANDLE]
        holders = [i for i in self._inputs if args[i].type is DType.RESOURCE]
        self._holder = holders[0] if holders else 0
        # A dataset replaces an iterator's last one, but a queue's items add up.
        self._stored = [
            (i, args[i].type is DType.VARIANT)
            for i in (self._inputs if holders else ())
            if i not in holders
        ]

    def __bool__(self) -> bool:
        return bool(self._outputs or self._stored)

    def pass_on(self, inputs: Sequence[Any], outputs: Sequence[Any]) -> None:
        keepers = frozenset[Keeper]().union(*[inputs[i]._keepers for i in self._inputs])
        for index in self._outputs:
            is_new = not keepers and outputs[index].dtype is DType.RESOURCE
            outputs[index]._keepers = frozenset([Keeper()]) if is_new else keepers
        for index, replaces in self._stored:
            stored = inputs[index]._keepers
            for keeper in inputs[self._holder]._keepers - stored:
                keeper.held[index if replaces else stored] = stored
