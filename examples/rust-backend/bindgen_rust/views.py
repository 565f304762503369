"""Names every op, and decides all that the templates print for it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from bindgen import backend as core
from bindgen.backend import Arg, Attr, AttrKind, Op, Parameter, Role, Rules, Symbol, bracket

from .syntax import attr_kind, attr_type, literal, quote

_KEYWORDS = """abstract as async await become box break const continue do dyn else enum extern false
final fn for gen if impl in let loop macro match mod move mut override priv pub ref return static
struct trait true try type typeof unsafe unsized use virtual where while yield"""
_NEVER_RAW = frozenset({"crate", "self", "super"})
_VALUES = Rules(core.snake, frozenset(_KEYWORDS.split()), _NEVER_RAW, "r#{}".format, "n")
_PARAMETERS = replace(_VALUES, reserved=_NEVER_RAW | {"call", "options"})
_SETTERS = replace(_VALUES, reserved=_NEVER_RAW | {"clone", "default", "new"})


class Names:
    def __init__(self, context: core.Context) -> None:
        self.local, functions = context.names.local, context.names.scope("functions")
        ops = {op.name: op.name for op in context.model.ops}
        self.functions = functions.assign(_VALUES, ops)
        self.functions |= functions.assign(_VALUES, {f"{op}.with": f"{op} with" for op in ops})
        self.stems = context.names.scope("types").assign(Rules(core.pascal), ops)


class Function(NamedTuple):
    doc: str
    declaration: str
    body: str


class View:
    def __init__(self, op: Op, names: Names) -> None:
        if op.has_refs:
            raise core.Unsupported("an op with ref args runs only in a graph")
        if any(attr.kind is AttrKind.FUNC for attr in op.attrs):
            raise core.Unsupported("it has a function attr, and this SDK builds no functions")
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
        self.deprecation = self._doc.deprecation and quote(core.inert_inline(self._doc.deprecation))
        self.functions = list(self._functions())
        self.setters = [self._setter(attr) for attr in self.optional]
        self.fields = [(self._comment(arg), self._field(arg)) for arg in op.outputs]
        code = "\n".join(f"{it.declaration}\n{it.body}" for it in self.functions + self.setters)
        # A huge name or default leaves no layout that rustfmt is sure to agree with.
        self.is_too_wide = max(map(len, code.split("\n"))) > 100

    def symbols(self) -> Iterator[Symbol]:
        def describe(it: Arg | Attr, by_name: bool, default: str | None = None) -> Parameter:
            name = self.names[it.name]
            return Parameter(it.name, name, self._type(it), by_name, not by_name, default)

        parameters = tuple(describe(member, False) for member in self.arguments)
        results = tuple(describe(arg, bool(self.outputs_type)) for arg in self.op.outputs)
        for name, function in zip((self.name, self.name_with), self.functions, strict=False):
            yield Symbol(f"ops::{name}", "wrapper", function.declaration[:-2], parameters, results)
            parameters += tuple(describe(attr, True, _default(attr)) for attr in self.optional)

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
            texts = ((self.names[m.name], core.one_line(doc.members[m.name])) for m in members)
            items = "\n".join(f"* `{name}`: {core.inert_inline(text)}" for name, text in texts)
            sections.append(items and f"# {title}\n\n{items}")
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
        steps = [bracket(f"    call.{method}(", items, ");") for method, items in self._steps()]
        attrs = "options.0" if self.optional else "Attrs::new()"
        yield f'    let {"mut " * bool(steps)}call = Call::new(c"{self.op.name}", {attrs});'
        yield from steps
        takes = [(self.names[it.name], "list" if it.is_list else "one") for it in self.op.outputs]
        if self.outputs_type:
            yield "    let mut outputs = call.run()?;"
            fields = [f"{name}: outputs.{take}()" for name, take in takes]
            yield bracket(f"    Ok({self.outputs_type} {{", fields, "})", pad=" ")
        else:
            yield f"    Ok(call.run()?.{takes[0][1]}())" if takes else "    call.run().map(drop)"

    def _steps(self) -> Iterator[tuple[str, list[str]]]:
        op = self.op
        for arg in op.inputs:
            yield "input_list" if arg.is_list else "input", [f'c"{arg.name}"', self.names[arg.name]]
        lists = {arg.name for arg in op.inputs if arg.is_list}
        # `name_resource` reads these two, so it must see their defaults.
        sharing = (op.resource_name_attr, "use_node_name_sharing") if op.resource_name_attr else ()
        for attr in op.attrs:
            sources = attr.inferred_from
            for source in sources if lists.issuperset(sources[:1]) else sources[:1]:
                yield f"infer_{attr_kind(attr)}", [f'c"{attr.name}"', f'c"{source}"']
            if attr.role is Role.REQUIRED:
                yield "attr", _entry(attr, self.names[attr.name])
            elif attr.sends_default or (attr.default and attr.name in sharing):
                yield "attr", _entry(attr, _default(attr))
        if op.resource_name_attr:
            yield "name_resource", [f'c"{op.resource_name_attr}"']
        for arg in op.outputs:
            yield ("output_list", [f'c"{arg.name}"']) if arg.is_list else ("output", [])


def _default(attr: Attr) -> str:
    assert attr.default is not None
    return literal(attr.default, attr.kind)


def _entry(attr: Attr, value: str) -> list[str]:
    return [f'c"{attr.name}"', f"Attr::{attr_kind(attr)}({value})"]
