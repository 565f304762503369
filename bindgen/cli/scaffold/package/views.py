"""Decides all that the templates print for an op."""

from collections.abc import Mapping

from bindgen.backend import (
    Arg,
    Attr,
    AttrKind,
    Namer,
    Op,
    Role,
    Symbol,
    Unsupported,
    Value,
    bracket,
    document,
    one_line,
    parameters,
)

from .syntax import PARAMETERS, comment, literal, type_of


class View:
    def __init__(self, op: Op, functions: Mapping[str, str], namer: Namer) -> None:
        if op.has_refs or any(attr.kind is AttrKind.FUNC for attr in op.attrs):
            raise Unsupported("an op with ref args or a function attr needs a graph")
        self.op, self.name = op, functions[op.name]
        self._required: list[Arg | Attr] = [*op.call_inputs, *op.attrs_with(Role.REQUIRED)]
        self._optional = op.attrs_with(Role.OPTIONAL)
        members = [*self._required, *self._optional, *op.outputs]
        claims = {member.name: member.api_name for member in members}
        self._names = names = namer.local(op.name, "parameters").assign(PARAMETERS, claims)

        doc = document(op, names, functions.__getitem__)
        details = "\n".join(f"{names[it.name]}: {one_line(doc.members[it.name])}" for it in members)
        deprecation = f"Deprecated: {doc.deprecation}" if doc.deprecation else ""
        self.comment = comment(doc.summary, doc.description, details, deprecation)

        # CHANGE: the wrapper's signature.
        self.options = [f"{type_of(it)} const* {names[it.name]}" for it in self._optional]
        declared = [f"{type_of(it)} {names[it.name]}" for it in self._required]
        declared += [f"const struct {self.name}_options* options"] * bool(self._optional)
        declared += [f"{type_of(it)}* {names[it.name]}" for it in op.outputs]
        self.declaration = bracket(f"sdk_code {self.name}(", declared or ["void"], ")")
        self.declaration = self.declaration.replace(",\n)", "\n)")

        # The runtime takes the inputs and attrs in the order of the definition, and does the rest.
        passed = {it.name: f"&{names[it.name]}" for it in self._required}
        passed |= {it.name: f"options ? options->{names[it.name]} : NULL" for it in self._optional}
        sent: list[Arg | Attr] = [*op.inputs, *op.attrs]
        self.arguments = [passed.get(it.name, "NULL") for it in sent] or ["NULL"]
        self.outputs = [names[arg.name] for arg in op.outputs] or ["NULL"]

    # CHANGE: how a caller writes a call. Tests and examples use this.
    def call(self, tensors: Mapping[str, str], attrs: Mapping[str, Value]) -> str:
        """`tensors` has the source of each input, and the place for each output."""
        values = {name: literal(value, self.op.attr(name).kind) for name, value in attrs.items()}
        arguments = [values.get(it.name) or tensors[it.name] for it in self._required]
        fields = [
            f".{self._names[it.name]} = ({type_of(it)}[]){{{values[it.name]}}}"
            for it in self._optional
            if it.name in values
        ]
        options = f"&(struct {self.name}_options){{{', '.join(fields)}}}" if fields else "NULL"
        arguments += [options] * bool(self._optional)
        arguments += [tensors.get(arg.name, "NULL") for arg in self.op.outputs]
        return f"{self.name}({', '.join(arguments)})"

    def symbol(self) -> Symbol:
        given = parameters(self._names, type_of, self._required)
        given += parameters(self._names, type_of, self._optional, by_name=True, literal=literal)
        results = parameters(self._names, type_of, self.op.outputs)
        return Symbol(self.name, "wrapper", self.declaration, given, results)
