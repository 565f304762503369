"""Calls an op as the module from `tf.load_op_library` would.

So the op runs eagerly or joins a graph, converts its inputs, and is recorded for
gradients, exactly as TensorFlow's own are.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import Any

import tensorflow as tf  # type: ignore[import-untyped, unused-ignore]

from .._values.signature import Signature

_FALLBACK = "_eager_fallback"


class StockFunction:
    def __init__(self, signature: Signature) -> None:
        definition = tf.Graph().op_def_for_type(signature.name)
        inputs = definition.input_arg
        inferred = {
            name
            for arg in inputs
            for name in (arg.type_attr, arg.type_list_attr, arg.number_attr)
        }
        attrs = [attr for attr in definition.attr if attr.name not in inferred]
        attrs.sort(key=lambda attr: attr.HasField("default_value"))
        #: In the order of the function's parameters.
        self._attrs = [attr.name for attr in attrs]
        lists = [bool(arg.number_attr or arg.type_list_attr) for arg in inputs]
        has_attrs = {attr.name for attr in signature.attrs} <= {*self._attrs}
        if lists != [bool(arg.length) for arg in signature.inputs] or not has_attrs:
            message = f"this TensorFlow's {signature.name} has other inputs or attrs"
            raise tf.errors.FailedPreconditionError(None, None, message)
        self._function = _generate(definition)
        self._has_tensor_attrs = any("tensor" in it.kind for it in signature.attrs)

    def __call__(
        self, inputs: Sequence[Any], attrs: Mapping[str, Any], name: str | None
    ) -> Any:
        # None leaves an attr that the wrapper does not know at its default.
        arguments = (*inputs, *map(attrs.get, self._attrs), name)
        if self._has_tensor_attrs and tf.executing_eagerly():
            # TensorFlow's package can send a tensor attr only to a graph.
            traced = tf.function(lambda: self._function(*arguments), autograph=False)
            return traced.get_concrete_function()()
        return self._function(*arguments)


def _generate(definition: Any) -> Any:
    schema = import_module("tensorflow.core.framework.op_def_pb2")
    generator = import_module("tensorflow.python.framework._pywrap_python_op_gen")
    ops = schema.OpList(op=[definition])
    op = ops.op[0]
    op.summary = op.description = ""  # docs would go into the source as they are
    for member in (*op.input_arg, *op.output_arg, *op.attr):
        member.description = ""
    namespace: dict[str, Any] = {"__name__": __name__}
    exec(generator.GetPythonWrappers(ops.SerializeToString()), namespace)  # noqa: S102
    (name,) = (it for it in namespace if it.endswith(_FALLBACK))
    return namespace[name.removesuffix(_FALLBACK)]
