"""Calls an op through TensorFlow's own Python, by the names in its OpDef."""

import inspect
from collections.abc import Mapping, Sequence
from typing import Any

import tensorflow as tf
from tensorflow.python.eager import context, execute
from tensorflow.python.framework import (
    op_def_library,
    op_def_registry,
)

from bindgen.model.values import DType, Value
from bindgen.testing.reference.conversion import attr_type, from_attr_value, to_argument
from bindgen.testing.reference.records import Defaults, Signature, Use


class Refusal(Exception):
    """TensorFlow does not make this call. The text says why."""


def is_list(arg_def: Any) -> bool:
    return bool(arg_def.number_attr or arg_def.type_list_attr)


class RawOp:
    def __init__(self, name: str, defaults: Defaults) -> None:
        self.name = name
        self.definition = op_def_registry.get(name)
        if self.definition is None:
            raise Refusal("the installed TensorFlow does not have it")
        self.inputs = list(self.definition.input_arg)
        self.outputs = list(self.definition.output_arg)
        self.attrs = {attr.name: attr for attr in self.definition.attr}
        self.signature = Signature(
            tuple(arg.name for arg in self.inputs),
            tuple(arg.name for arg in self.outputs),
            {name: attr_type(attr) for name, attr in self.attrs.items()},
        )
        self.defaults = {
            name: from_attr_value(attr.default_value, *self.signature.attrs[name])
            for name, attr in self.attrs.items()
            if attr.HasField("default_value")
        }
        implied = {n for a in self.inputs for n in (a.type_attr, a.number_attr, a.type_list_attr)}
        self.inferred = [name for name in self.attrs if name in implied]
        given = [name for name in self.attrs if name not in implied]
        self._function = getattr(tf.raw_ops, name, None)
        self._parameters = self._match_parameters(given) if self._function else {}

        own = {k: v for k, v in defaults.from_layers.get(name, {}).items() if k in given}
        if self._function and defaults.has_base_api:
            self._sent = own
            flags = {k: p.default for k, p in self._parameters.items() if type(p.default) is bool}
            self.defaults |= flags
        else:
            self._sent = {k: self.defaults[k] for k in given if k in self.defaults} | own
        self.defaults |= own
        self.required = [name for name in given if name not in self.defaults]
        self.optional = [name for name in given if name in self.defaults]

    def _match_parameters(self, attrs: Sequence[str]) -> dict[str, inspect.Parameter]:
        """`tf.raw_ops` renames some parameters, but keeps them in this order, with `name` last."""
        names = [*self.signature.inputs, *sorted(attrs, key=self.defaults.__contains__)]
        *parameters, _ = inspect.signature(self._function).parameters.values()  # type: ignore[arg-type]
        return dict(zip(names, parameters, strict=True))

    def use(self, attrs: Mapping[str, Value], dtypes: Mapping[str, DType]) -> Use:
        return Use(self.name, self.signature, dict(attrs), dict(dtypes))

    def keywords(
        self, inputs: Mapping[str, Sequence[Any]], attrs: Mapping[str, Value]
    ) -> dict[str, Any]:
        """The arguments, under the names that `tf.raw_ops` has for them if it has the op."""
        arguments = {name: to_argument(value) for name, value in {**self._sent, **attrs}.items()}
        for arg in self.inputs:
            arguments[arg.name] = inputs[arg.name] if is_list(arg) else inputs[arg.name][0]
        if not self._function:
            return arguments
        return {self._parameters[key].name: value for key, value in arguments.items()}

    def call(
        self,
        inputs: Mapping[str, Sequence[Any]],
        attrs: Mapping[str, Value],
        node_name: str | None = None,
    ) -> list[list[Any]]:
        """Takes and returns a list of tensors for each arg, single ones too."""
        if tf.executing_eagerly() and any(it.type == "tensor" for it in self.attrs.values()):
            # TensorFlow's Python cannot set a tensor attr on an eager op.
            outputs: list[list[Any]] = tf.function(
                lambda: self.call(inputs, attrs), autograph=False
            )()
            return outputs
        arguments = self.keywords(inputs, attrs)
        try:
            if self._function:
                results = self._function(**arguments, name=node_name)
            elif tf.executing_eagerly():
                return self._execute(inputs, attrs)
            else:
                # All of tf.raw_ops is written with this, which builds the ops that it lacks too.
                results = op_def_library.apply_op(self.name, node_name, **arguments)
        except (TypeError, ValueError, OverflowError, tf.errors.OpError) as cause:
            raise Refusal(str(cause)) from cause
        if len(self.outputs) < 2:
            results = [results] * len(self.outputs)
        return [
            _as_list(result, is_list(arg))
            for arg, result in zip(self.outputs, results, strict=True)
        ]

    def _execute(
        self, inputs: Mapping[str, Sequence[Any]], attrs: Mapping[str, Value]
    ) -> list[list[Any]]:
        """Runs an op that `tf.raw_ops` lacks, with the attrs that it would have as a node."""
        with tf.Graph().as_default() as graph:
            stand_ins = {
                name: [tf.raw_ops.Placeholder(dtype=it.dtype, shape=it.shape) for it in tensors]
                for name, tensors in inputs.items()
            }
            outputs = self.call(stand_ins, attrs, "node")
        node = graph.get_operation_by_name("node")
        pairs = tuple(item for name in self.attrs for item in (name, node.get_attr(name)))
        flat = [tensor for arg in self.inputs for tensor in inputs[arg.name]]
        results = execute.execute(
            self.name.encode(), len(node.outputs), flat, pairs, context.context()
        )
        return [[results[tensor.value_index] for tensor in output] for output in outputs]


def _as_list(result: Any, is_a_list: bool) -> list[Any]:
    if not is_a_list:
        return [result]
    # An op whose only output is an empty list returns its node.
    return list(result) if isinstance(result, list | tuple) else []
