"""Names every op, and decides all that the templates print for it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bindgen import backend as core
from bindgen.backend import Arg, Attr, AttrKind, Op, Role, Rules, bracket

from .syntax import attr_type, literal, quote

_KEYWORDS = """abstract as async await become box break const continue do dyn else enum extern false
final fn for gen if impl in let loop macro match mod move mut override priv pub ref return static
struct trait true try type typeof unsafe unsized use virtual where while yield"""
_NEVER_RAW = frozenset({"crate", "self", "super"})
_VALUES = Rules(core.snake, frozenset(_KEYWORDS.split()), _NEVER_RAW, "r#{}".format, "n")
RESERVED = _VALUES.keywords | _NEVER_RAW
_PARAMETERS = replace(_VALUES, reserved=_NEVER_RAW | {"call", "options"})
_SETTERS = replace(_VALUES, reserved=_NEVER_RAW | {"clone", "default", "new"})


class Names:
    def __init__(self, context: core.Context) -> None:
        self.local, functions = context.names.local, context.names.scope("functions")
        ops = {op.name: op.name for op in context.model.ops}
        self.functions = functions.assign(_VALUES, ops)
        self.functions |= functions.assign(_VALUES, {f"{op}.with": f"{op} with" for op in ops})
        self.stems = context.names.scope("types").assign(Rules(core.pascal), ops)
        self.aliases = core.Aliases(context, "functions", _VALUES, options_suffix="with")


class Function(NamedTuple):
    doc: str
    declaration: str
    body: str


class View:
    def __init__(self, op: Op, names: Names) -> None:
        if op.has_refs or any(attr.kind is AttrKind.FUNC for attr in op.attrs):
            raise core.Unsupported("an op with ref args or a function attr needs a graph")
        self.op = op
        self.name, self.name_with = names.functions[op.name], names.functions[op.name + ".with"]
        self.arguments: list[Arg | Attr] = [*op.call_inputs, *op.attrs_with(Role.REQUIRED)]
        self.optional = op.attrs_with(Role.OPTIONAL)
        self.options_type = names.stems[op.name] + "Options" if self.optional else ""
        self.outputs_type = names.stems[op.name] + "Outputs" if len(op.outputs) > 1 else ""
        self.names: dict[str, str] = {}
        groups = ((_PARAMETERS, self.arguments), (_SETTERS, self.optional), (_VALUES, op.outputs))
        for rules, members in groups:
            claims = {member.name: member.api_name for member in members}
            self.names |= names.local(op.name, "members").assign(rules, claims)
        self._doc = core.document(op, self.names, names.functions.__getitem__)
        notice = core.inert_inline(self._doc.deprecation or "")
        self.deprecation = notice and f"#[deprecated = {quote(notice)}]\n"
        self.functions = list(self._functions())
        self.setters = [self._setter(attr) for attr in self.optional]
        self.fields = [(self._comment(arg), self._field(arg)) for arg in op.outputs]
        code = "\n".join(f"{it.declaration}\n{it.body}" for it in self.functions + self.setters)
        # A huge name or default leaves no layout that rustfmt is sure to agree with.
        self.skip = "#[rustfmt::skip]\n" * (max(map(len, code.split("\n"))) > 100)

    def call(self, inputs: Mapping[str, str], attrs: Mapping[str, core.Value]) -> str:
        values = {**inputs, **{k: literal(it, self.op.attr(k).kind) for k, it in attrs.items()}}
        arguments = [values[member.name] for member in self.arguments]
        given = [it.name for it in self.optional if it.name in attrs]
        if setters := "".join(f".{self.names[name]}({values[name]})" for name in given):
            arguments.append(f"ops::{self.options_type}::new(){setters}")
        return f"ops::{self.name_with if given else self.name}({', '.join(arguments)})"

    def alias(self, it: core.Alias) -> str:
        return f"pub use crate::ops::{self.name_with if it.variant else self.name} as {it.name};\n"

    def symbols(self) -> Iterator[core.Symbol]:
        describe = partial(core.parameters, self.names, self._type)
        given, results = (
            describe(self.arguments),
            describe(self.op.outputs, bool(self.outputs_type)),
        )
        for name, function in zip((self.name, self.name_with), self.functions, strict=False):
            yield core.Symbol(f"ops::{name}", "wrapper", function.declaration[:-2], given, results)
            given += describe(self.optional, True, literal)

    def _type(self, member: Arg | Attr) -> str:
        if isinstance(member, Attr):
            return attr_type(member)
        if member in self.op.outputs:
            return "Vec<Tensor>" if member.is_list else "Tensor"
        return "&[&Tensor]" if member.is_list else "&Tensor"

    def _field(self, member: Arg | Attr) -> str:
        return f"{self.names[member.name]}: {self._type(member)}"

    def _comment(self, member: Arg | Attr, more: str = "") -> str:
        text = f"{self._doc.members[member.name]}\n\n{more}"
        return core.line_comment("    ///", core.inert_markdown(text))

    def _setter(self, attr: Attr) -> Function:
        assert attr.default is not None
        parameters = ["mut self", f"value: {attr_type(attr)}"]
        return Function(
            self._comment(attr, f"The default is {core.format_value(attr.default)}."),
            bracket(f"    pub fn {self.names[attr.name]}(", parameters, ") -> Self {"),
            f"        self.0.insert({', '.join(_entry(attr, 'value'))});",
        )

    def _functions(self) -> Iterator[Function]:
        doc, outputs = self._doc, self.op.outputs
        sections = [core.inert_markdown(doc.summary), core.inert_markdown(doc.description)]
        for title, members in (("Arguments", self.arguments), ("Returns", outputs)):
            texts = [(self.names[it.name], doc.members[it.name]) for it in members]
            sections.append(core.inert_list(title, texts))
        comment, name = core.line_comment("///", *sections), self.name
        tail = f") -> Result<{self.outputs_type or ''.join(map(self._type, outputs)) or '()'}> {{"
        fields = list(map(self._field, self.arguments))
        if self.optional:
            passed = [*(self.names[it.name] for it in self.arguments), "Default::default()"]
            body = bracket(f"    self::{self.name_with}(", passed, ")")
            yield Function(comment, bracket(f"pub fn {name}(", fields, tail), body)
            comment = f"/// Like [`{name.removeprefix('r#')}()`], with optional attrs."
            name, fields = self.name_with, [*fields, f"options: {self.options_type}"]
        yield Function(comment, bracket(f"pub fn {name}(", fields, tail), "\n".join(self._body()))

    def _body(self) -> Iterator[str]:
        op, attrs = self.op, "options.0" if self.optional else "Attrs::new()"
        yield f'    let mut call = Call::new("{op.name}", {attrs});'
        yield from (f"    call.input({self.names[arg.name]});" for arg in op.inputs)
        for attr in op.attrs_with(Role.REQUIRED):
            yield bracket("    call.attr(", _entry(attr, self.names[attr.name]), ");")
        yield "    call.run()?;"
        takes = [f"call.{'list' if it.is_list else 'one'}({i})" for i, it in enumerate(op.outputs)]
        fields = [f"{self.names[op.outputs[i].name]}: {take}" for i, take in enumerate(takes)]
        whole = bracket(f"    Ok({self.outputs_type} {{", fields, "})", pad=" ")
        yield whole if self.outputs_type else f"    Ok({''.join(takes) or '()'})"


def _entry(attr: Attr, value: str) -> list[str]:
    convert = f"string{'s' * attr.is_list}" if attr.kind is AttrKind.STRING else "from"
    return [f'"{attr.name}"', f"Value::{convert}({value})"]
