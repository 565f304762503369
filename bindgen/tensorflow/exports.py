"""Reads the signatures of a SavedModel, without TensorFlow."""

import os
import re
from collections.abc import Collection, Mapping

from bindgen import limits
from bindgen.diagnostics import Location, Problems, error, listing
from bindgen.model.exports import Export, Layout, Port, Signature
from bindgen.model.values import DType, Shape
from bindgen.syntax.schema import ENUMS, REF_OFFSET, Proto
from bindgen.tensorflow.graphs import model_file, ops_of, read_meta_graphs
from bindgen_specs.constants import LIMITS

_NAME = re.compile(rf"[A-Za-z][A-Za-z0-9_-]{{0,{limits.NAME_LENGTH - 1}}}")
_INTERNAL = "__saved_model_"  # starts the keys of the loader's own steps
_HOLD_A_VALUE = ("PlaceholderWithDefault", "Const")
_DTYPES = {dtype + offset: dtype for dtype in DType for offset in (0, REF_OFFSET)}
_COMPOSITES = {
    ENUMS["TypeSpecClass"]["SPARSE_TENSOR_SPEC"]: Layout.SPARSE,
    ENUMS["TypeSpecClass"]["RAGGED_TENSOR_SPEC"]: Layout.RAGGED,
}


class _Uncallable(Exception):
    """Says why no client can offer a signature."""


def is_saved_model(path: str) -> bool:
    file = model_file(path)
    return os.path.basename(file).startswith("saved_model.pb") and os.path.isfile(file)


def read_exports(
    paths: Mapping[str, str], places: Mapping[tuple[str, str], Location], problems: Problems
) -> tuple[Export, ...]:
    """The models of the setting `models`."""
    exports = []
    for name, path in sorted(paths.items()):
        with problems:
            if not _NAME.fullmatch(name):
                location = places.get(("models", name), Location("<arguments>"))
                hint = "use letters, digits, - and _, and start with a letter"
                raise error("invalid-name", location, f"{name!r} cannot name a model", hint)
            exports.append(read_export(name, path, problems))
    return tuple(exports)


def read_export(name: str, path: str, problems: Problems) -> Export:
    location = Location(model_file(path))
    meta = _served(read_meta_graphs(path, problems), location)
    # As in every protobuf map, the last entry for a key wins.
    definitions = {it.key: it.value for it in meta.signature_def}
    _check_keys(definitions, "signatures", location)
    optional = {node.name for node in meta.graph_def.node if node.op in _HOLD_A_VALUE}
    signatures = []
    for key, definition in sorted(definitions.items()):
        try:
            if not key.startswith(_INTERNAL):
                signatures.append(_signature(key, definition, optional, location))
        except _Uncallable as reason:
            message = f"the client leaves out the signature {key!r}: {reason}"
            hint = "export it with dense, sparse or ragged tensors"
            problems.warn("unsupported-signature", location, message, hint)
    if not signatures:
        hint = "give a SavedModel's folder, and export the model with at least one signature"
        raise error("wrong-kind", location, "this holds no signature to call", hint)
    ops = tuple(sorted(ops_of(meta.graph_def)))
    return Export(name, _tags(meta), tuple(signatures), ops, location)


def _tags(meta: Proto) -> tuple[str, ...]:
    return tuple(sorted(set(meta.meta_info_def.tags)))


def _served(metas: list[Proto], location: Location) -> Proto:
    """The only graph, or else the one that TensorFlow Serving would take."""
    served = metas if len(metas) == 1 else [it for it in metas if _tags(it) == ("serve",)]
    if served:
        return served[0]
    found = listing(repr(list(_tags(it))) for it in metas)
    message = f'no graph has just the tag "serve"; the tags are {found}'
    hint = 'give a SavedModel that has one graph, or one with the tag "serve"'
    raise error("wrong-kind", location, message if metas else "this holds no graph", hint)


def _check_keys(keys: Collection[str], noun: str, location: Location) -> None:
    if len(keys) > limits.MEMBERS_PER_OP:
        raise limits.exceeded(location, f"the number of {noun}", limits.MEMBERS_PER_OP)
    if any(len(key) > limits.NAME_LENGTH for key in keys):
        raise limits.exceeded(location, f"the length of a key of the {noun}", limits.NAME_LENGTH)


def _signature(key: str, definition: Proto, optional: set[str], location: Location) -> Signature:
    inputs = {it.key: it.value for it in definition.inputs}
    outputs = {it.key: it.value for it in definition.outputs}
    _check_keys(inputs, "inputs of one signature", location)
    _check_keys(outputs, "outputs of one signature", location)
    stored = {it.key for it in definition.defaults}

    def has_default(name: str) -> bool:
        nodes = (tensor.partition(":")[0] for tensor in _tensor_names(inputs[name]))
        return name in stored or optional.issuperset(nodes)

    return Signature(
        key,
        tuple(_port(it, inputs[it])._replace(has_default=has_default(it)) for it in sorted(inputs)),
        tuple(_port(it, outputs[it]) for it in sorted(outputs)),
    )


def _tensor_names(info: Proto) -> list[str]:
    if info.HasField("coo_sparse"):
        parts = info.coo_sparse
        return [parts.indices_tensor_name, parts.values_tensor_name, parts.dense_shape_tensor_name]
    return [it.name for it in info.composite_tensor.components] or [info.name]


def _port(key: str, info: Proto) -> Port:
    layout = Layout.SPARSE if info.HasField("coo_sparse") else Layout.DENSE
    dtype, shape, parts = info.dtype, info.tensor_shape, info.composite_tensor.components
    if info.HasField("composite_tensor"):
        spec = info.composite_tensor.type_spec
        state = spec.type_state.tuple_value.values
        if spec.type_spec_class not in _COMPOSITES or min(len(state), len(parts)) < 2:
            raise _Uncallable(f"{key!r} is a composite tensor that is neither sparse nor ragged")
        layout = _COMPOSITES[spec.type_spec_class]
        shape, dtype = state[0].tensor_shape_value, state[1].tensor_dtype_value
    if dtype not in _DTYPES or _DTYPES[dtype].family == "handle":
        raise _Uncallable(f"{key!r} has a dtype that holds no plain values")
    if len(shape.dim) > LIMITS["max_rank"]:
        raise _Uncallable(f"{key!r} has more dimensions than a tensor can")
    dims = None if shape.unknown_rank else tuple(max(dim.size, -1) for dim in shape.dim)
    ragged_rank = len(parts) - 1 if layout is Layout.RAGGED else 0
    return Port(key, _DTYPES[dtype], Shape(dims), layout, ragged_rank=ragged_rank)
