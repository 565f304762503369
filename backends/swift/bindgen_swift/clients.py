"""The views of the typed client that each SavedModel gets in the namespace `Models`."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bindgen.backend import (
    Client,
    ClientRules,
    Context,
    Layout,
    Method,
    NamedPort,
    Parameter,
    Port,
    Rules,
    Symbol,
    inert_inline,
    name_clients,
    quote_key,
)
from bindgen_swift import layout
from bindgen_swift.literals import literal, string
from bindgen_swift.names import TYPES, VALUES, bare, has_underscore
from bindgen_swift.scalars import SCALARS

_CONTAINERS = {Layout.DENSE: "Tensor", Layout.SPARSE: "SparseTensor", Layout.RAGGED: "RaggedTensor"}
_READERS = {Layout.DENSE: "tensor", Layout.SPARSE: "sparse", Layout.RAGGED: "ragged"}
_TYPES_IN_USE = TYPES.reserved | {"Models", "RuntimeOptions", "SavedModel", *_CONTAINERS.values()}


def _values(*reserved: str) -> Rules:
    taken = VALUES.reserved | set(reserved)
    return Rules(VALUES.casing, VALUES.keywords, taken, VALUES.escape_keyword, digit_prefix="n")


_RULES = ClientRules(
    types=Rules(TYPES.casing, reserved=_TYPES_IN_USE, digit_prefix="T"),
    methods=_values("model"),
    inputs=_values("let", "var"),
    outputs=_values("let", "var"),
    support_types={"result": "{model} {signature} Result"},
    identity=bare,
)


class Field(NamedTuple):
    doc: str
    name: str
    type: str


class MethodView(NamedTuple):
    name: str
    doc: list[str]
    header: str
    call: str
    result: str
    result_type: str
    fields: list[Field]
    key: str
    inputs: str
    outputs: str


class ClientView(NamedTuple):
    name: str
    model: str
    tags: str
    methods: list[MethodView]


class Clients:
    def __init__(self, context: Context) -> None:
        self._named = name_clients(context.model.exports, context.names, _RULES)
        self.views = {name: _client(client) for name, client in self._named.items()}

    @property
    def has_underscores(self) -> bool:
        methods = [method for client in self._named.values() for method in client.methods]
        ports = [port.name for method in methods for port in method.inputs + method.outputs]
        return has_underscore([*ports, *(method.name for method in methods)])

    def symbols(self, model: str) -> Iterator[Symbol]:
        view = self.views[model]
        yield Symbol(f"Models.{view.name}", "support", f"public struct {view.name}: Sendable")
        for method, named in zip(view.methods, self._named[model].methods, strict=True):
            inputs = tuple(_parameter(it, by_position=True) for it in named.inputs)
            outputs = tuple(_parameter(it, by_position=False) for it in named.outputs)
            header = method.header.replace("\n    ", "\n").strip()
            yield Symbol(
                f"Models.{view.name}.{bare(named.name)}", "wrapper", header, inputs, outputs
            )
            lines = [f"  public let {field.name}: {field.type}" for field in method.fields]
            text = "\n".join((f"public struct {method.result_type}: Sendable {{", *lines, "}"))
            yield Symbol(f"Models.{method.result_type}", "support", text)


def _client(client: Client) -> ClientView:
    tags = f"[{', '.join(map(string, client.export.tags))}]"
    return ClientView(client.name, client.export.name, tags, list(map(_method, client.methods)))


def _method(method: Method) -> MethodView:
    result_type, key = method.types["result"], string(method.signature.key)
    parameters = [
        f"{bare(it.name)}: {_type(it.port)}" + "? = nil" * it.port.has_default
        for it in method.inputs
    ]
    head, tail = f"    public func {method.name}(", f") throws -> {result_type}"
    given = [f"{string(it.port.key)}: {it.name}" for it in method.inputs]
    target = "_outputs" if method.outputs else ""
    start = f"      {'let ' * bool(target)}{target or '_'} = try self.model.run({key}, "
    taken = [
        f"{bare(it.name)}: _outputs.{_READERS[it.port.layout]}({string(it.port.key)})"
        for it in method.outputs
    ]
    opening = f"      return {'try ' * bool(taken)}{result_type}("
    return MethodView(
        method.name,
        _doc(method),
        layout.bracketed(head, parameters, tail, "    "),
        f"{start}[{', '.join(given) or ':'}])",
        layout.bracketed(opening, taken, ")", "      "),
        result_type,
        [Field(f"`{it.doc}`", it.name, _type(it.port)) for it in method.outputs],
        key,
        _ports("inputs", method.inputs),
        _ports("outputs", method.outputs),
    )


def _doc(method: Method) -> list[str]:
    lines = [f"Calls the signature {inert_inline(quote_key(method.signature.key))}."]
    described = [f"  - {bare(it.name)}: `{it.doc}`" for it in method.inputs]
    return [*lines, "- Parameters:", *described] if described else lines


def _type(port: Port) -> str:
    return f"{_CONTAINERS[port.layout]}<{SCALARS[port.dtype]}>"


def _parameter(named: NamedPort, by_position: bool) -> Parameter:
    port = named.port
    default = "nil" if port.has_default else None
    return Parameter(port.key, bare(named.name), _type(port), True, by_position, default)


def _ports(label: str, ports: Sequence[NamedPort]) -> str:
    entries = []
    for _, port in ports:
        parts = [literal(port.dtype), f"shape: {literal(port.shape)}"]
        if port.layout is not Layout.DENSE:
            rank = f"(rank: {port.ragged_rank})" if port.ragged_rank else ""
            parts.append(f"layout: .{port.layout.value}{rank}")
        if port.has_default:
            parts.append("hasDefault: true")
        entries.append(f"{string(port.key)}: SavedModel.TensorInfo({', '.join(parts)})")
    return layout.array(f"{label}: ", entries or [":"], " " * 12)
