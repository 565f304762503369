"""The views of package models, which has a typed client for each SavedModel."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bindgen.backend import (
    AttrKind,
    Client,
    ClientRules,
    Context,
    DType,
    Layout,
    Method,
    NamedPort,
    Parameter,
    Port,
    Rules,
    Symbol,
    name_clients,
    pascal,
    quote_key,
)
from bindgen_go import comments
from bindgen_go.literals import literal, quote

# go vet holds methods with these names to the signatures of the standard library.
_VETTED = (
    "Format GobDecode GobEncode MarshalJSON MarshalXML ReadByte ReadRune UnmarshalJSON "
    "UnmarshalXML UnreadByte UnreadRune WriteByte"
)
_FIELDS = Rules(pascal, digit_prefix="N")
_RULES = ClientRules(
    types=_FIELDS,
    methods=Rules(
        pascal, reserved=frozenset(["Close", "Model", *_VETTED.split()]), digit_prefix="N"
    ),
    inputs=_FIELDS,
    outputs=_FIELDS,
    support_types={it: f"{{model}} {{signature}} {it}" for it in ("inputs", "outputs")},
    companions={"loader": "Load {model}"},
)
_ELEMENTS = {
    DType.FLOAT: "float32",
    DType.DOUBLE: "float64",
    DType.HALF: "tf.Float16",
    DType.BFLOAT16: "tf.BFloat16",
    **{it: it.label for it in DType if it.family in ("bool", "string", "complex")},
    **{
        it: it.label
        for it in DType
        if it.label.endswith(f"int{it.size * 8}") and it.label[0] != "q"
    },
}
_JSON_KEY = re.compile(r"\w[\w./:-]*", re.ASCII)


class Field(NamedTuple):
    doc: str
    name: str
    type: str
    tag: str


class Struct(NamedTuple):
    doc: str
    name: str
    role: str  # the field of tf.SignatureSpec that lists its ports
    fields: list[Field]
    ports: list[str]


class MethodView(NamedTuple):
    doc: str
    header: str
    key: str
    inputs: Struct
    outputs: Struct


class ClientView(NamedTuple):
    name: str
    model: str
    loader: str
    loader_header: str
    tags: str
    methods: list[MethodView]


class Clients:
    def __init__(self, context: Context) -> None:
        self._named = name_clients(context.model.exports, context.names, _RULES)
        self.views = {name: _client(client) for name, client in self._named.items()}

    def symbols(self, model: str) -> Iterator[Symbol]:
        view, client = self.views[model], self._named[model]
        yield Symbol(f"models.{view.name}", "support", f"type {view.name} struct")
        yield Symbol(f"models.{view.loader}", "support", view.loader_header)
        for method, named in zip(view.methods, client.methods, strict=True):
            inputs, outputs = (tuple(map(_parameter, it)) for it in (named.inputs, named.outputs))
            name = f"models.{view.name}.{named.name}"
            yield Symbol(name, "wrapper", method.header, inputs, outputs)
            for struct in (method.inputs, method.outputs):
                lines = [f"\t{field.name} {field.type}" for field in struct.fields]
                text = "\n".join((f"type {struct.name} struct {{", *lines, "}"))
                yield Symbol(f"models.{struct.name}", "support", text)


def _client(client: Client) -> ClientView:
    loader = client.companions["loader"]
    header = f"func {loader}(folder string, options *tf.SessionOptions) (*{client.name}, error)"
    tags = f"[]string{{{', '.join(map(quote, client.export.tags))}}}"
    methods = [_method(client, method) for method in client.methods]
    return ClientView(client.name, client.export.name, loader, header, tags, methods)


def _method(client: Client, method: Method) -> MethodView:
    inputs, outputs = method.types["inputs"], method.types["outputs"]
    link = f"[{client.name}.{method.name}]"
    key = method.signature.key
    return MethodView(
        comments.defuse(comments.paragraph(f"{method.name} calls the signature {quote_key(key)}.")),
        f"func (c *{client.name}) {method.name}(ctx context.Context, in {inputs}) "
        f"({outputs}, error)",
        quote(key),
        _struct(f"// {inputs} holds what {link} takes.", inputs, "Inputs", method.inputs),
        _struct(f"// {outputs} holds what {link} returns.", outputs, "Outputs", method.outputs),
    )


def _struct(doc: str, name: str, role: str, ports: tuple[NamedPort, ...]) -> Struct:
    fields = []
    for named in ports:
        key = named.port.key
        # A tag is a raw string, which cannot hold a backtick.
        tag = "tf:" + quote(key).replace("`", r"\x60")
        tag += f' json:"{key}"' if _JSON_KEY.fullmatch(key) else ""
        nil = " Leave it nil for the model's default." if named.port.has_default else ""
        text = f"// {named.name} is {named.port.describe()}.{nil}"
        fields.append(Field(text, named.name, _type(named.port), f"`{tag}`"))
    return Struct(doc, name, role, fields, [_port(it.port) for it in ports])


def _type(port: Port) -> str:
    dims = port.shape.dims
    rank = None if dims is None else len(dims) - port.ragged_rank
    rank = 1 if port.layout is Layout.SPARSE else rank
    is_plain = rank is not None and port.dtype in _ELEMENTS
    name = "[]" * (rank or 0) + _ELEMENTS[port.dtype] if is_plain else "*tf.Tensor"
    if port.layout is not Layout.DENSE:
        name = f"tf.{port.layout.value.capitalize()}Tensor[{name}]"
    return f"*{name}" if port.has_default and name[0] not in "*[" else name


def _parameter(named: NamedPort) -> Parameter:
    default = "nil" if named.port.has_default else None
    return Parameter(named.port.key, named.name, _type(named.port), True, False, default)


def _port(port: Port) -> str:
    parts = [f"DType: {literal(AttrKind.TYPE, port.dtype)}"]
    if port.shape.dims is not None:
        parts.append(f"Shape: {literal(AttrKind.SHAPE, port.shape)}")
    if port.layout is not Layout.DENSE:
        parts.append(f"Layout: tf.{port.layout.value.capitalize()}Layout")
    if port.ragged_rank:
        parts.append(f"RaggedRank: {port.ragged_rank}")
    if port.has_default:
        parts.append("HasDefault: true")
    return f"{{Key: {quote(port.key)}, Info: tf.TensorInfo{{{', '.join(parts)}}}}}"
