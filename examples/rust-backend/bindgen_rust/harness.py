"""Lets `bindgen verify` build and call the Rust SDK."""

from collections.abc import Sequence
from pathlib import Path

from bindgen.backend import File
from bindgen.testing import Call, Command, Harness, Program

from .views import View

_STRICT = {"RUSTFLAGS": "-D warnings", "CARGO_INCREMENTAL": "0", "CARGO_PROFILE_DEV_DEBUG": "0"}


def _cargo(command: str, sdk: Path = Path()) -> Command:
    places = [f"--manifest-path={sdk / 'Cargo.toml'}", f"--target-dir={sdk / 'target'}"]
    return Command(["cargo", command, "--offline", "--quiet", *places], environment=_STRICT)


class RustHarness(Harness[View]):
    stages = ("build", "values", "behaviour", "gradients")
    abilities = ("drop", "tape", "libraries")
    install_hint = "install Rust 1.77 or later, with rustfmt and clippy"

    def checks(self) -> Sequence[Command]:
        return [_cargo("build"), _cargo("clippy"), Command(["cargo", "fmt", "--check"])]

    def spell(self, view: View, call: Call) -> str:
        args = enumerate(call.op.call_inputs)
        inputs = {it.name: f"&inputs[{i}]" if it.is_list else f"inputs[{i}][0]" for i, it in args}
        outputs = []
        for arg in call.op.outputs:
            output = f"out.{view.names[arg.name]}" if view.outputs_type else "out"
            outputs.append(output if arg.is_list else f"vec![{output}]")
        return f"|inputs| {view.call(inputs, call.attrs)}.map(|out| vec![{', '.join(outputs)}])"

    def program(self, calls: Sequence[str], sdk: Path) -> Program:
        files = [File(*item) for item in self.context.resources("harness").items()]
        files.append(File("calls.rs", "[\n" + "".join(f"{call},\n" for call in calls) + "]\n"))
        # rustc links the library of the build stage, which a Cargo project would compile again.
        library = f"--extern=sdk={sdk}/target/debug/lib{self.context.options['crate']}.rlib"
        flags = ["--edition=2021", "--error-format=short", "--cap-lints=allow", library]
        build = [_cargo("build", sdk), Command(["rustc", *flags, "main.rs"])]
        return Program(files, build, Command(["./main"]))
