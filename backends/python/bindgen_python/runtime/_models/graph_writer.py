"""Builds the graph of a new SavedModel: calls of functions, variables and a saver."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence

from .._calls.op import constant
from .._graphs.graph import Definition, Graph
from .._library.fields import (
    BytesList,
    CollectionDef,
    FunctionDefLibrary,
    GraphDef,
    MetaGraphDef,
    MetaInfoDef,
    NodeDef,
    SaverDef,
    SignatureDef,
    TensorInfo,
    VariableDef,
)
from .._library.proto import bytes_field, entry_field, int_field, text_field
from .._training.function import Function
from .._training.variable import Variable
from .._values.attrs import encode, shape_message
from .._values.dtypes import DType, Kind
from .._values.memory import EagerTensor, HandleTensor
from .._values.tensor import Tensor, TensorSpec, as_shape
from ..errors import InvalidArgumentError, UnimplementedError
from .meta_graph import INTERNAL

_CHECKPOINT_V2 = 2


class GraphWriter:
    def __init__(self, named: Mapping[str, Variable]) -> None:
        self._nodes: dict[str, bytes] = {}
        self._library: dict[str, bytes] = {}
        #: By the name of its node, which is also its key in the checkpoint.
        self.variables: dict[str, Variable] = {}
        self._names: dict[int, str] = {}
        for name, variable in named.items():
            if not re.fullmatch(r"[A-Za-z0-9.][\w./-]*", name, re.ASCII):
                raise InvalidArgumentError(f"{name!r} cannot name a model's variable")
            self._declare(variable, name)

    def meta_graph(self, signatures: Mapping[str, Function]) -> bytes:
        if not signatures or any(
            not it or it.startswith(INTERNAL) for it in signatures
        ):
            raise InvalidArgumentError(
                f"a model needs signatures, with keys that do not start with {INTERNAL}"
            )
        at = MetaGraphDef
        parts = [bytes_field(at.meta_info_def, text_field(MetaInfoDef.tags, "serve"))]
        for key, function in sorted(signatures.items()):
            parts.append(
                entry_field(at.signature_def, key, self._signature(key, function))
            )
        if self.variables:
            parts.append(self._saver())
        functions = _each(FunctionDefLibrary.function, self._library.values())
        graph = Graph().to_graph_def()  # which gives it this TensorFlow's version
        graph += _each(GraphDef.node, self._nodes.values())
        graph += bytes_field(GraphDef.library, functions)
        return b"".join((*parts, bytes_field(at.graph_def, graph)))

    def _add(
        self, op: str, name: str, inputs: Sequence[str] = (), /, **attrs: bytes
    ) -> str:
        at, name = NodeDef, self._free(name)
        node = [text_field(at.name, name), text_field(at.op, op)]
        node += [text_field(at.input, it) for it in inputs]
        node += [entry_field(at.attr, key, value) for key, value in attrs.items()]
        self._nodes[name] = b"".join(node)
        return name

    def _free(self, wanted: str) -> str:
        name = wanted = re.sub(r"[^\w./-]", "_", wanted, flags=re.ASCII)
        number = len(self._nodes)
        while name in self._nodes:
            name, number = f"{wanted}_{number}", number + 1
        return name

    def _constant(self, name: str, value: Tensor) -> str:
        dtype = encode("type", value.dtype)
        return self._add("Const", name, dtype=dtype, value=encode("tensor", value))

    def _declare(self, variable: Variable, wanted: str) -> str:
        name = self._free(wanted)
        attrs = _typed(variable.spec) | {"shared_name": encode("string", name.encode())}
        self.variables[self._add("VarHandleOp", name, **attrs)] = variable
        return self._names.setdefault(id(variable.handle), name)

    def _capture(self, key: str, tensor: Tensor) -> str:
        if id(tensor) in self._names:
            return self._names[id(tensor)]
        if isinstance(tensor, HandleTensor) and (spec := tensor._value_spec):
            variable = Variable.from_handle(tensor, spec.dtype, spec.shape)
            return self._declare(variable, f"variable_{len(self.variables)}")
        if tensor.dtype.kind is Kind.HANDLE or not isinstance(tensor, EagerTensor):
            raise UnimplementedError(
                f"the signature {key!r} captures a {tensor.dtype} tensor that cannot "
                "be saved: only variables and plain values can"
            )
        return self._constant("constant", tensor)

    def _define(self, definition: Definition) -> None:
        if definition.name not in self._library:
            self._library[definition.name] = definition.data
            for callee in definition.callees:
                self._define(callee)

    def _signature(self, key: str, function: Function) -> bytes:
        inputs, outputs = function.inputs, function.outputs
        if any(spec.dtype.kind is Kind.HANDLE for spec in (*inputs, *outputs)):
            raise InvalidArgumentError(f"the signature {key!r} takes or gives a handle")
        captures, definition = function._trace.captures, function._trace.definition()
        self._define(definition)
        named = dict(zip(function.input_names, inputs, strict=True))
        fed = [
            self._add("Placeholder", f"inputs/{key}/{name}", **_typed(spec))
            for name, spec in named.items()
        ]
        dtypes = [spec.dtype for spec in inputs]
        call = self._add(
            "StatefulPartitionedCall",
            f"calls/{key}",
            fed + [self._capture(key, tensor) for tensor in captures],
            Tin=encode("list(type)", dtypes + [it.dtype for it in captures]),
            Tout=encode("list(type)", [it.dtype for it in outputs]),
            f=encode("func", definition.name),
        )
        at = SignatureDef
        parts = [text_field(at.method_name, "tensorflow/serving/predict")]
        for (name, spec), node in zip(named.items(), fed, strict=True):
            parts.append(entry_field(at.inputs, name, _info(f"{node}:0", spec)))
        for index, spec in enumerate(outputs):
            name = (
                function.output_names[index]
                if function.output_names
                else f"output_{index}"
            )
            parts.append(entry_field(at.outputs, name, _info(f"{call}:{index}", spec)))
        return b"".join(parts)

    def _saver(self) -> bytes:
        """The fields of the `MetaGraphDef` that describe the nodes added here."""
        names = list(self.variables)
        dtypes = encode("list(type)", [it.dtype for it in self.variables.values()])
        prefix = self._constant("save/prefix", constant(""))
        which = [
            prefix,
            self._constant("save/names", constant(names)),
            self._constant("save/slices", constant([""] * len(names))),
        ]
        saved = self._add("RestoreV2", "save/values", which, dtypes=dtypes)
        reads, assigns, definitions = [], [], []
        at = VariableDef
        for index, (name, variable) in enumerate(self.variables.items()):
            dtype, value = encode("type", variable.dtype), f"{saved}:{index}"
            reads.append(
                self._add("ReadVariableOp", f"{name}/read", [name], dtype=dtype)
            )
            assign = self._add(
                "AssignVariableOp", f"{name}/assign", [name, value], dtype=dtype
            )
            assigns.append(f"^{assign}")
            definitions.append(
                text_field(at.variable_name, f"{name}:0")
                + text_field(at.initializer_name, assign)
                + text_field(at.snapshot_name, f"{reads[-1]}:0")
                + int_field(at.is_resource, True)
                + int_field(at.trainable, True)
            )
        write = self._add("SaveV2", "save/write", which + reads, dtypes=dtypes)
        done = self._add(
            "Identity",
            "save/done",
            [prefix, f"^{write}"],
            T=encode("type", DType.STRING),
        )
        saver = text_field(SaverDef.filename_tensor_name, f"{prefix}:0")
        saver += text_field(SaverDef.save_tensor_name, f"{done}:0")
        saver += text_field(
            SaverDef.restore_op_name, self._add("NoOp", "save/restore", assigns)
        )
        saver += int_field(SaverDef.version, _CHECKPOINT_V2)
        listed = bytes_field(
            CollectionDef.bytes_list, _each(BytesList.value, definitions)
        )
        collections = [
            entry_field(MetaGraphDef.collection_def, key, listed)
            for key in ("trainable_variables", "variables")
        ]
        return b"".join((bytes_field(MetaGraphDef.saver_def, saver), *collections))


def _each(number: int, messages: Iterable[bytes]) -> bytes:
    return b"".join([bytes_field(number, it) for it in messages])


def _typed(spec: TensorSpec) -> dict[str, bytes]:
    return {"dtype": encode("type", spec.dtype), "shape": encode("shape", spec.shape)}


def _info(name: str, spec: TensorSpec) -> bytes:
    at = TensorInfo
    shape = shape_message(as_shape(spec.shape))
    described = int_field(at.dtype, spec.dtype.value) + bytes_field(
        at.tensor_shape, shape
    )
    return text_field(at.name, name) + described
