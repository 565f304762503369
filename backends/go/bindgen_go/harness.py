"""Lets `bindgen verify` build and call the Go SDK."""

import re
from collections.abc import Sequence
from pathlib import Path

from bindgen.backend import Attr, AttrKind, File, FuncValue, TensorValue, Value
from bindgen.testing import Call, Command, Harness, Program
from bindgen_go.literals import attr_type, literal, quote
from bindgen_go.views import EAGER, GRAPH, OpView

_ALONE = {"GOWORK": "off"}


class GoHarness(Harness[OpView]):
    stages = ("build", "wiring", "values", "behaviour", "gradients")
    abilities = (
        "drop",
        "functions",
        "sessions",
        "cancel",
        "cancel_runs",
        "tape",
        "graph_gradients",
        "libraries",
    )
    install_hint = "install Go 1.21 or later, and a C compiler"

    def checks(self) -> Sequence[Command]:
        return [
            Command(["gofmt", "-l", "."], fails_on=r"\S"),
            Command(["go", "build", "-trimpath", "./..."], environment=_ALONE),
            Command(["go", "vet", "-trimpath", "./..."], environment=_ALONE),
        ]

    def spell(self, view: OpView, call: Call) -> str:
        package = GRAPH if call.in_graph else EAGER
        arguments = [package.first]
        arguments += [
            f"in[{index}]" if arg.is_list else f"in[{index}][0]"
            for index, arg in enumerate(call.op.call_inputs)
        ]
        arguments += [
            _value(call.op.attr(field.wire_name), call.attrs[field.wire_name])
            for field in view.wrappers[package].parameters[len(arguments) :]
            if field.wire_name
        ]
        arguments += [
            f"{package.name}.{setter.name}({_value(setter.attr, call.attrs[setter.attr.name])})"
            for setter in view.setters
            if setter.attr.name in call.attrs
        ]
        first = "scope *op.Scope" if call.in_graph else "ctx *tf.Context"
        result = f"all({package.name}.{view.name}({', '.join(arguments)}))"
        return f"func({first}, in [][]{package.tensor_type}) []any {{ return {result} }}"

    def program(self, calls: Sequence[str], sdk: Path) -> Program:
        module = str(self.context.options["module"])
        sources = self.context.resources("harness")
        table = "".join(f"\t{call},\n" for call in calls)
        sources["calls.go"] = sources["calls.go"].replace("\t// The calls go here.\n", table)
        files = [
            File(name, text.replace('"tfsdk/tensorflow', f'"{module}/tensorflow'))
            for name, text in sources.items()
        ]
        major = re.search(r"/(v[0-9]+)$", module)
        requirement = f"require {module} {major[1] if major else 'v0'}.0.0"
        manifest = f"module driver\ngo 1.21\n{requirement}\nreplace {module} => {quote(str(sdk))}\n"
        # Optimising the calls would only slow their build. -e reports every error.
        build = ["go", "build", "-trimpath", "-buildvcs=false", "-gcflags=-N -l -e", "-o", "driver"]
        return Program(
            [*files, File("go.mod", manifest)],
            [Command(build, environment=_ALONE)],
            Command(["./driver"]),
        )


def _value(attr: Attr, value: Value) -> str:
    items = value if isinstance(value, tuple) else (value,)
    if items and attr.kind not in (AttrKind.TENSOR, AttrKind.FUNC):
        return literal(attr.kind, value)
    text = ", ".join(_object(attr, item) for item in items)
    return f"{attr_type(attr)}{{{text}}}" if attr.is_list else text


def _object(attr: Attr, item: Value) -> str:
    if isinstance(item, FuncValue) and item.name.startswith("@"):
        return f"used[{item.name[1:]}]"
    text = literal(attr.kind, item)
    return f"tensorOf({text})" if isinstance(item, TensorValue) else text
