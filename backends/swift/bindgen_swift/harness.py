"""Lets `bindgen verify` build and call the Swift SDK."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from bindgen.backend import Arg, DType, File, FuncValue
from bindgen.testing import Call, Command, Harness, Program
from bindgen_swift.interface import Interface, Slot
from bindgen_swift.literals import literal
from bindgen_swift.scalars import SCALARS
from bindgen_swift.views import OpView

# A plain warning would be printed only by the first build in a folder.
_BUILD = ["swift", "build", "-Xswiftc", "-warnings-as-errors"]
_CALLS_PER_FILE = 250
_IN_GRAPH = "/* in a graph */ "


class SwiftHarness(Harness[OpView]):
    stages = ("build", "wiring", "values", "behaviour", "gradients")
    abilities = ("drop", "functions", "sessions", "cancel", "libraries", "tape", "graph_gradients")
    install_hint = "install Swift 6 or later"

    def checks(self) -> Sequence[Command]:
        lint = ["swift", "format", "lint", "--strict", "--parallel", "--recursive"]
        return [Command([*lint, "Package.swift", "Sources"]), Command(_BUILD, fails_on="warning:")]

    def spell(self, view: OpView, call: Call) -> str:
        interface, wrapper = view.interface, view.functions[0]
        arguments = [
            slot.argument(_argument(interface, slot, index, call))
            for index, slot in enumerate(interface.parameters)
            if isinstance(slot.member, Arg) or slot.member.name in call.attrs
        ]
        result = f"try {wrapper.namespace}.{wrapper.name}({', '.join(arguments)})"
        place = _IN_GRAPH * call.in_graph
        if len(interface.results) <= 1:
            return f"{place}{{ [{result}] }}"
        outputs = ", ".join(f"all.{slot.name}" for slot in interface.results)
        return f"{place}{{ let all = {result}; return [{outputs}] }}"

    def program(self, calls: Sequence[str], sdk: Path) -> Program:
        module = str(self.context.options["module"])
        sources = {**self.context.resources("harness"), **dict(_call_files(calls))}
        files = [File(name, f"import {module}\n\n{text}") for name, text in sources.items()]
        # A package that depends on the SDK would compile all of it again, so its objects are used.
        products = sdk / ".build/debug"
        objects = [
            str(products / f"{target}.build/{source.name}.o")
            for target, suffix in ((module, "swift"), (f"C{module}", "c"))
            for source in sorted(sdk.glob(f"Sources/{target}/**/*.{suffix}"))
        ]
        compiler = ["swiftc", "-wmo", "-Onone", "-suppress-warnings"]
        compiler += ["-I", f"{products}/Modules", "-I", f"{products}/C{module}.build"]
        return Program(
            files,
            [
                Command([*_BUILD, "--package-path", str(sdk)]),
                Command([*compiler, *sources, *objects, "-o", "driver"]),
            ],
            Command(["./driver"], environment={"SWIFT_BACKTRACE": "enable=no"}),
        )


def _argument(interface: Interface, slot: Slot, index: int, call: Call) -> str:
    name = slot.member.name
    if isinstance(slot.member, Arg):
        if name not in call.dtypes:
            return f"inputs.mixed({index})"
        method = "list" if slot.member.is_list else "single"
        return f"inputs.{method}({index}, {SCALARS[call.dtypes[name]]}.self)"
    value = call.attrs[name]
    items = value if isinstance(value, tuple) else (value,)
    if slots := [it.name[1:] for it in items if isinstance(it, FuncValue) and it.name[:1] == "@"]:
        functions = ", ".join(f"inputs.functions[{slot}]" for slot in slots)
        return f"[{functions}]" if items is value else functions
    if isinstance(value, DType):
        return f"{SCALARS[value]}.self"
    return interface.enums[name].member(value) if name in interface.enums else literal(value)


def _call_files(calls: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each call is a function of its own, as Swift is slow to compile large ones."""
    starts = range(0, len(calls), _CALLS_PER_FILE)
    for start in starts:
        group = dict(enumerate(calls[start : start + _CALLS_PER_FILE], start))
        lines = [f"func call{i}(_ inputs: Inputs) throws -> [Any] {c}" for i, c in group.items()]
        lines.append(f"let calls{start}: [Wrapper] = [{', '.join(f'call{i}' for i in group)}]\n")
        yield f"Calls{start}.swift", "\n".join(lines)
    groups = ", ".join(f"calls{start}" for start in starts)
    flags = "".join("01"[call.startswith(_IN_GRAPH)] for call in calls)
    lines = [
        f"let calls: [Wrapper] = Array([{groups}].joined())",
        f'let isInGraph = "{flags}".map {{ $0 == "1" }}\n',
    ]
    yield "Calls.swift", "\n".join(lines)
