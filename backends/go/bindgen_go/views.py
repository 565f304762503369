"""All that the templates print for an op."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from bindgen.backend import (
    Arg,
    Attr,
    AttrKind,
    Doc,
    LengthKind,
    Namer,
    Op,
    Role,
    Unsupported,
    document,
    format_value,
    plan_call,
)
from bindgen_go import comments
from bindgen_go.literals import attr_type, literal, needs_math, quote
from bindgen_go.names import LOCAL, Alias, Names

if TYPE_CHECKING:
    from bindgen_go.kernels import KernelView


class Package(NamedTuple):
    """How one of the two packages of wrappers spells what they have in common."""

    name: str
    first: str  # the parameter that comes before the inputs
    first_type: str
    tensor_type: str
    list_type: str
    option_type: str


GRAPH = Package("op", "scope", "*Scope", "tf.Output", "tf.OutputList", "func(optionalAttr)")
EAGER = Package("eager", "ctx", "*tf.Context", "*tf.TensorHandle", "tf.TensorHandleList", "tf.Attr")


class Field(NamedTuple):
    """A parameter or a result."""

    wire_name: str
    name: str
    type: str


_FIRST = {it: Field("", it.first, it.first_type) for it in (GRAPH, EAGER)}
_ERROR = Field("", "err", "error")


@lru_cache(maxsize=1 << 13)
def _tensors(wire_name: str, name: str, is_list: bool, tensor_type: str) -> Field:
    """An input or output."""
    return Field(wire_name, name, "[]" * is_list + tensor_type)


class Setter(NamedTuple):
    """The function that makes one option."""

    attr: Attr
    name: str
    key: str
    doc: str
    declaration: str


class Enum(NamedTuple):
    doc: str
    constants: list[tuple[str, str]]  # names and declarations


class Companion(NamedTuple):
    """An option type, option or constant that a namespace has for one of its functions."""

    name: str
    doc: str
    declaration: str
    result: str = ""  # of an option


class Forwarder(NamedTuple):
    """The function that an alias adds to one package."""

    alias: Alias
    doc: str
    declaration: str
    call: str
    companions: list[Companion]


class Wrapper(NamedTuple):
    """An op's function in one package."""

    package: Package
    parameters: list[Field]
    results: list[Field]
    declaration: str
    runtime_call: str
    attrs: str  # the items of a literal: required attrs, and defaults that TensorFlow lacks
    arguments: str  # of the call into the runtime
    forwarders: list[Forwarder]


class OpView(NamedTuple):
    op: Op
    name: str
    doc: str
    option_type: str  # empty without optional attrs
    setters: list[Setter]
    enums: list[Enum]
    resource_attr: str  # a literal, or empty
    has_attrs: bool
    needs_math: bool
    graph_results: str
    wrappers: dict[Package, Wrapper]  # an op with ref args has no eager one
    kernel: "KernelView | str"  # or why it cannot have one; empty when none was asked for


class ViewBuilder:
    """Builds the view of one op."""

    def __init__(self, op: Op, names: Names, namer: Namer) -> None:
        self.op = op
        self.has_refs = op.has_refs
        self.names = names
        self.name = names.functions[op.name]
        self.option_type = names.option_type(op)
        self.optional = op.attrs_with(Role.OPTIONAL)
        self.defaults = [
            (attr, attr.default)
            for attr in self.optional
            if attr.sends_default and attr.default is not None
        ]
        required = op.attrs_with(Role.REQUIRED)
        self.has_attrs = bool(required or self.optional)
        scope = namer.local(op.name, "parameters")
        members: list[Arg | Attr] = [*op.inputs, *required]
        self.locals = scope.assign(LOCAL, {member.name: member.api_name for member in members})
        results = scope.assign(
            LOCAL,
            {arg.name: arg.api_name for arg in op.outputs},
            {arg.name: [arg.api_name + "_out"] for arg in op.outputs},
        )
        self.inputs = [(arg.name, self.locals[arg.name], arg.is_list) for arg in op.call_inputs]
        self.outputs = [(arg.name, results[arg.name], arg.is_list) for arg in op.outputs]
        self.required = [Field(a.name, self.locals[a.name], attr_type(a)) for a in required]
        self.values = [(quote(field.wire_name), field.name) for field in self.required]
        self.values += [(quote(a.name), literal(a.kind, value)) for a, value in self.defaults]
        options = {attr.name: names.option(op, attr.name) for attr in self.optional}
        self.spelled = {**results, **options, **self.locals}
        self.doc = document(op, self.spelled, names.functions.__getitem__)

    def build(self, is_official: bool, kernel: "KernelView | str" = "") -> OpView:
        op = self.op
        if is_official:
            self._check_official()
        packages = [GRAPH] if self.has_refs or is_official else [GRAPH, EAGER]
        fresh_name = op.resource_name_attr and plan_call(op).fresh_name
        return OpView(
            op,
            self.name,
            self._comment(self.name, self.doc, _deprecation(self.doc)),
            self.option_type,
            [self._setter(attr, self.names.option(op, attr.name)) for attr in self.optional],
            self._enums(),
            quote(fresh_name.attr) if fresh_name else "",
            self.has_attrs,
            any(needs_math(value) for _, value in self.defaults),
            ", ".join(map(self._graph_result, op.outputs)) or "node.op",
            {package: self._wrapper(package) for package in packages},
            kernel,
        )

    def _check_official(self) -> None:
        if any(attr.kind is AttrKind.FUNC for attr in self.op.attrs):
            raise Unsupported("the official Go package cannot set a function attr")
        for attr, _ in self.defaults:
            if attr.kind is AttrKind.TENSOR:
                raise Unsupported(
                    f'the official Go package cannot send the default of "{attr.name}"'
                )

    def _comment(self, name: str, doc: Doc, *endings: str) -> str:
        arguments = [(it, doc.members[key]) for key, it, _ in (*self.inputs, *self.required)]
        results = [(it, doc.members[key]) for key, it, _ in self.outputs]
        return comments.join(
            [
                comments.opening(name, doc.summary),
                comments.markdown(doc.description),
                comments.definitions("Arguments", arguments),
                comments.definitions("Returns", results),
                *endings,
            ]
        )

    def _setter(self, attr: Attr, name: str) -> Setter:
        assert attr.default is not None
        doc = comments.join(
            [
                f"// {name} sets the optional attr {attr.api_name}.",
                comments.markdown(self.doc.members[attr.name]),
                comments.paragraph(f"The default is {format_value(attr.default)}."),
            ]
        )
        declaration = f"func {name}(value {attr_type(attr)}) {self.option_type}"
        return Setter(attr, name, quote(attr.name), doc, declaration)

    def _enums(self) -> list[Enum]:
        constants = self.names.constants(self.op) if self.has_attrs else []
        enums = []
        for attr in dict.fromkeys(constant.attr for constant in constants):
            group = [constant for constant in constants if constant.attr == attr]
            width = max(len(constant.name) for constant in group)
            enums.append(
                Enum(
                    f"// The values of the attr {self.op.attr(attr).api_name} of [{self.name}].",
                    [(c.name, f"{c.name:{width}} string = {quote(c.value)}") for c in group],
                )
            )
        return enums

    def _graph_result(self, arg: Arg) -> str:
        if arg.length is None:
            return "node.next()"
        if arg.length.kind is LengthKind.INPUT:
            # The node itself has more outputs when it passes a function's captures through.
            return f"node.take(len({self.locals[arg.length.name]}))"
        return f"node.list({quote(arg.name)})"

    def _wrapper(self, package: Package) -> Wrapper:
        tensor = package.tensor_type
        parameters = [
            _FIRST[package],
            *[_tensors(*it, tensor) for it in self.inputs],
            *self.required,
        ]
        if self.option_type:
            parameters.append(Field("", "optional", "..." + self.option_type))
        results = [_tensors(*it, tensor) for it in self.outputs]
        inputs = [
            f"{package.list_type}({self.locals[arg.name]})"
            if arg.is_list
            else self.locals[arg.name]
            for arg in self.op.inputs
        ]
        attrs = "attrs" if self.has_attrs else "nil"
        if package is GRAPH:
            runtime_call = "addNode"
            results = results or [Field("", "op", "*tf.Operation")]
            items = [f"{key}: {value}" for key, value in self.values]
            arguments = ["scope", quote(self.op.name), attrs, *inputs]
        else:
            runtime_call = "ctx.Execute"
            results.append(_ERROR)
            items = [f"{{Name: {key}, Value: {value}}}" for key, value in self.values]
            operands = f"[]tf.Operand{{{', '.join(inputs)}}}" if inputs else "nil"
            arguments = [quote(self.op.name), operands, attrs]
            arguments += ["&" + name for _, name, _ in self.outputs]
        return Wrapper(
            package,
            parameters,
            results,
            _declare(self.name, parameters, results),
            runtime_call,
            ", ".join(items),
            ", ".join(arguments),
            [
                self._forwarder(alias, package, parameters, results)
                for alias in self.names.aliases.get(self.op.name, ())
            ],
        )

    def _forwarder(
        self, alias: Alias, package: Package, parameters: list[Field], results: list[Field]
    ) -> Forwarder:
        home = package.name + "." if alias.namespace else ""
        qualified = {
            "*Scope": f"*{home}Scope",
            "..." + self.option_type: f"...{home}{self.option_type}",
        }
        parameters = [p._replace(type=qualified.get(p.type, p.type)) for p in parameters]
        target = home + self.name
        notice = _deprecation(self.doc)
        if alias.is_deprecated and not notice:
            notice = f"// Deprecated: Use {target} instead."
        arguments = ", ".join(p.name for p in parameters) + ("..." if self.option_type else "")
        # Unnamed results cannot hide the package that is called.
        unnamed = [result._replace(name="") for result in results]
        if alias.namespace:
            spelled = {key: alias.companions.get(it, it) for key, it in self.spelled.items()}
            text = document(self.op, spelled, lambda op: home + self.names.functions[op])
            doc = self._comment(alias.name, text, f"// It is another name for [{target}].", notice)
        else:
            doc = comments.join([f"// {alias.name} is another name for [{target}].", notice])
        return Forwarder(
            alias,
            doc,
            _declare(alias.name, parameters, unnamed),
            f"{target}({arguments})",
            list(self._companions(alias, home)) if alias.companions else [],
        )

    def _companions(self, alias: Alias, home: str) -> Iterator[Companion]:
        for constant in self.names.constants(self.op):
            name, about = alias.companions[constant.name], self.op.attr(constant.attr).api_name
            doc = f"// {name} is a value of the attr {about} of [{alias.name}]."
            yield Companion(name, doc, f"const {name} = {home}{constant.name}")
        if option_type := alias.companions.get(self.option_type):
            doc = f"// {option_type} is an optional argument of [{alias.name}]."
            yield Companion(option_type, doc, f"type {option_type} = {home}{self.option_type}")
        for attr in self.optional:
            own = self.names.option(self.op, attr.name)
            name = alias.companions[own]
            declaration = f"func {name}(value {attr_type(attr)}) {option_type}"
            yield Companion(name, self._setter(attr, name).doc, declaration, f"{home}{own}(value)")


def _deprecation(doc: Doc) -> str:
    return comments.paragraph("Deprecated: " + doc.deprecation) if doc.deprecation else ""


def _declare(name: str, parameters: Sequence[Field], results: Sequence[Field]) -> str:
    inputs = ", ".join([f"{field.name} {field.type}" for field in parameters])
    outputs = ", ".join([f"{field.name} {field.type}".lstrip() for field in results])
    return f"func {name}({inputs}) " + (f"({outputs})" if " " in outputs else outputs)
