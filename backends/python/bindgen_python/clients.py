"""The views of the module `models`, which has a typed client for each SavedModel."""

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
    Rules,
    Symbol,
    name_clients,
    pascal,
    quote_key,
    snake,
)
from bindgen_python import literals
from bindgen_python.layout import bracket, explode, export_order, import_order, tuple_of
from bindgen_python.naming import KEYWORDS

_CONTAINERS = {Layout.SPARSE: "SparseTensor", Layout.RAGGED: "RaggedTensor"}
_IMPORTS = ("DType", "ModelClient", "ModelPort", "Tensor", "TensorLike", *_CONTAINERS.values())
_TAKEN_TYPES = frozenset([*_IMPORTS, "False", "None", "True"])
_RULES = ClientRules(
    types=Rules(pascal, reserved=_TAKEN_TYPES, digit_prefix="N"),
    methods=Rules(snake, KEYWORDS, frozenset(["close", "model"]), digit_prefix="n"),
    inputs=Rules(snake, KEYWORDS, frozenset(["self"]), digit_prefix="n"),
    outputs=Rules(snake, KEYWORDS, frozenset(["mro"]), digit_prefix="n"),
    support_types={"result": "{model} {signature} Result"},
)


class Field(NamedTuple):
    name: str
    type: str


class MethodView(NamedTuple):
    header: str
    docstring: str
    call: str
    result: str
    result_class: str
    fields: list[Field]
    symbols: list[Symbol]


class ClientView(NamedTuple):
    name: str
    docstring: str
    tags: str
    signatures: str
    methods: list[MethodView]


class ModelsModule(NamedTuple):
    runtime_import: str
    exports: str
    clients: list[ClientView]


class Clients:
    """The clients of one package, whose runtime is in `home`, or else in itself."""

    def __init__(self, context: Context, package: str, home: str) -> None:
        self._prefix, self._home = f"{package}.models.", home
        self._named = name_clients(context.model.exports, context.names, _RULES)
        self._views = {name: self._client(client) for name, client in self._named.items()}

    def symbols(self, model: str) -> list[Symbol]:
        view = self._views[model]
        own = Symbol(self._prefix + view.name, "support", f"class {view.name}(ModelClient):")
        return [own, *(symbol for method in view.methods for symbol in method.symbols)]

    def module(self) -> ModelsModule:
        views = list(self._views.values())
        names = [it.name for it in views] + [m.result_class for it in views for m in it.methods]
        exports = [literals.string(name) for name in sorted(names, key=export_order)]
        imported = sorted({"ModelClient", *self._types_in_use()}, key=import_order)
        opening = f"from {self._home or '.'} import "
        flat = opening + ", ".join(imported)
        line = flat if len(flat) <= 88 else explode(opening + "(", imported, ")", 0)
        return ModelsModule(line, bracket("__all__ = [", exports, "]", 0), views)

    def _types_in_use(self) -> Iterator[str]:
        for method in (it for client in self._named.values() for it in client.methods):
            for element, ports in (("TensorLike", method.inputs), ("Tensor", method.outputs)):
                for _, port in ports:
                    yield from (
                        "DType",
                        "ModelPort",
                        element,
                        _CONTAINERS.get(port.layout, element),
                    )

    def _client(self, client: Client) -> ClientView:
        export = client.export
        text = (
            f"The model `{export.name}`.\n\n"
            f"`{client.name}(folder)` loads it, and checks that it still fits this client."
        )
        contracts = [_contract(method) for method in client.methods]
        return ClientView(
            client.name,
            literals.docstring(text),
            tuple_of(list(map(literals.string, export.tags)), 4, "_tags = "),
            explode("_signatures = (", contracts, ")", 4),
            [self._method(client, method) for method in client.methods],
        )

    def _method(self, client: Client, method: Method) -> MethodView:
        result_class, key = method.types["result"], literals.string(method.signature.key)
        parameters = list(map(_parameter, method.inputs))
        declared = [
            f"{it.name}: {it.type}" + " | None = None" * bool(it.default) for it in parameters
        ]
        listed = ["self", "*", *declared] if declared else ["self"]
        header = bracket(f"def {method.name}(", listed, f") -> {result_class}:", 4)
        fields = [Field(it.name, _type(it, "Tensor")) for it in method.outputs]
        results = tuple(
            Parameter(it.port.key, it.name, _type(it, "Tensor"), True, False)
            for it in method.outputs
        )
        lines = [f"class {result_class}:", *(f"    {it.name}: {it.type}" for it in fields)]
        name = f"{self._prefix}{client.name}.{method.name}"
        symbols = [
            Symbol(name, "wrapper", header.replace("\n    ", "\n"), tuple(parameters), results),
            Symbol(self._prefix + result_class, "support", "\n".join(lines)),
        ]
        given = [f"{literals.string(it.port.key)}: {it.name}" for it in method.inputs]
        arguments = [key, bracket("{", given, "}", 12, 1)]
        call = bracket("_outputs = self._call(" if fields else "self._call(", arguments, ")", 8)
        taken = [f"{it.name}=_outputs[{literals.string(it.port.key)}]" for it in method.outputs]
        result = bracket(f"return {result_class}(", taken, ")", 8)
        return MethodView(header, _docstring(method), call, result, result_class, fields, symbols)


def _type(named: NamedPort, element: str) -> str:
    container = _CONTAINERS.get(named.port.layout)
    return f"{container}[{element}]" if container else element


def _parameter(named: NamedPort) -> Parameter:
    default = "None" if named.port.has_default else None
    return Parameter(named.port.key, named.name, _type(named, "TensorLike"), True, False, default)


def _docstring(method: Method) -> str:
    sections = [f"Calls the signature {quote_key(method.signature.key)}."]
    for title, ports in (("Args", method.inputs), ("Returns", method.outputs)):
        entries = [(it.name, f"{it.doc}.") for it in ports] or [("nothing", "it has no outputs.")]
        if ports or title == "Returns":
            sections.append(literals.doc_section(title, entries))
    return literals.docstring("\n\n".join(sections), " " * 8)


def _contract(method: Method) -> str:
    sides = [literals.string(method.signature.key), _ports(method.inputs), _ports(method.outputs)]
    return bracket("(", sides, ")", 8, 1)


def _ports(ports: Sequence[NamedPort]) -> str:
    entries = []
    for _, port in ports:
        arguments = [literals.scalar(port.dtype), literals.scalar(port.shape)]
        if port.layout is not Layout.DENSE:
            arguments.append(f'layout="{port.layout.value}"')
        if port.ragged_rank:
            arguments.append(f"ragged_rank={port.ragged_rank}")
        if port.has_default:
            arguments.append("has_default=True")
        entries.append(bracket(f"{literals.string(port.key)}: ModelPort(", arguments, ")", 16, 1))
    return bracket("{", entries, "}", 12, 1)
