"""Lets `bindgen verify` check and call the Python SDK."""

import sys
from collections.abc import Sequence
from pathlib import Path

from bindgen.backend import File, FuncValue, Scalar, Value
from bindgen.testing import Call, Command, Harness, Program
from bindgen_python.literals import scalar
from bindgen_python.views import Wrapper


class PythonHarness(Harness[Wrapper]):
    stages = ("build", "wiring", "values", "behaviour", "gradients")
    abilities = ("drop", "functions", "sessions", "cancel", "tape", "graph_gradients", "libraries")
    install_hint = "run `pip install ruff mypy numpy ml-dtypes`"

    def checks(self) -> Sequence[Command]:
        return [
            Command(["ruff", "check", "--no-cache", "."]),
            Command(["ruff", "format", "--no-cache", "--check", "."]),
            Command(["mypy", "--strict", "."]),
        ]

    def spell(self, view: Wrapper, call: Call) -> str:
        values = {name: _literal(value) for name, value in call.attrs.items()}
        for index, arg in enumerate(call.op.call_inputs):
            values[arg.name] = f"inputs[{index}]" if arg.is_list else f"inputs[{index}][0]"
        arguments = [
            values[it.wire_name] if it.by_position else f"{it.name}={values[it.wire_name]}"
            for it in view.parameters
            if it.wire_name in values
        ]
        result = f"ops.{view.functions[0].name}({', '.join(arguments)})"
        return (
            f"(lambda inputs, used: {result}, {[it.name for it in view.results]}, {call.in_graph})"
        )

    def program(self, calls: Sequence[str], sdk: Path) -> Program:
        package = str(self.context.options["package"])
        lines = [
            f"from {package} import ops",
            f"from {package}.runtime import DType, TensorLiteral",
            "CALLS = [",
            *(f"    {call}," for call in calls),
            "]\n",
        ]
        files = [File(*item) for item in self.context.resources("harness").items()]
        run = Command([sys.executable, "driver.py", package], environment={"PYTHONPATH": str(sdk)})
        return Program([*files, File("_calls.py", "\n".join(lines))], [], run)


def _literal(value: Value) -> str:
    return f"[{', '.join(map(_scalar, value))}]" if isinstance(value, tuple) else _scalar(value)


def _scalar(value: Scalar) -> str:
    if isinstance(value, FuncValue) and value.name.startswith("@"):
        return f"used[{value.name[1:]}]"
    return scalar(value)
