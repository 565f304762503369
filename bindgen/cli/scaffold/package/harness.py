"""Lets `bindgen verify` build the SDK, and call it through the driver."""

from collections.abc import Sequence
from pathlib import Path

from bindgen.backend import File
from bindgen.testing import Call, Command, Harness, Program

from .views import View

# CHANGE: the compiler, and any formatter or linter.
_CC = ("cc", "-std=c11", "-Wall", "-Werror")


class SdkHarness(Harness[View]):
    stages = ("build", "values", "behaviour", "gradients")
    abilities = ("drop", "tape", "libraries")
    install_hint = "install a C compiler"

    def checks(self) -> Sequence[Command]:
        return [Command([*_CC, "-fsyntax-only", *self._sources(Path())])]

    def spell(self, view: View, call: Call) -> str:
        tensors = {
            arg.name: f"in[{index}]" if arg.is_list else f"in[{index}].items[0]"
            for index, arg in enumerate(call.op.call_inputs)
        }
        tensors |= {
            arg.name: f"&out[{index}]" if arg.is_list else f"one(&out[{index}])"
            for index, arg in enumerate(call.op.outputs)
        }
        return f"*count = {len(call.op.outputs)}; return {view.call(tensors, call.attrs)};"

    def program(self, calls: Sequence[str], sdk: Path) -> Program:
        files = [File(*item) for item in self.context.resources("driver").items()]
        cases = "".join(f"case {index}: {call}\n" for index, call in enumerate(calls))
        sources = ["main.c", "calls.c", *self._sources(sdk)]
        steps = [Command(["cc", "-std=c11", f"-I{sdk}", *sources, "-ldl", "-pthread", "-odriver"])]
        return Program([*files, File("calls.inc", cases)], steps, Command(["./driver"]))

    def _sources(self, sdk: Path) -> list[str]:
        names = [*self.context.resources("runtime"), "c_api.c", "ops.c"]
        return [str(sdk / name) for name in names if name.endswith(".c")]
