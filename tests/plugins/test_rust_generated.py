"""Generated Rust under the conformance kit and under Rust's own checkers."""

import re

import pytest

from bindgen.testing import verify
from plugins.rusttools import BACKEND, PACKAGE, cargo, generate, spelled_examples
from random_ops import TEXTS, write_random_inputs
from support import require_tool, run

pytestmark = pytest.mark.slow


def assert_clean(crate):
    cargo(crate, "clippy")
    cargo(crate, "fmt", "--check")


@pytest.fixture(scope="module")
def verified(tmp_path_factory, tensorflow_library):
    require_tool("cargo")
    work = tmp_path_factory.mktemp("verified")
    return verify("rust", **BACKEND, visibility="all", work=work), work / "rust/sdk"


def test_the_kit_passes(verified):
    result, _ = verified
    assert result.ok, str(result)
    assert len(result.stages["build"].passed) == 6
    assert len(result.stages["values"].passed) >= 850
    assert len(result.stages["gradients"].passed) >= 300
    assert len(result.stages["behaviour"].passed) >= 10


def test_the_examples_print_what_they_say(verified, tmp_path):
    examples = spelled_examples("rust", **BACKEND, visibility="all")
    assert len(examples) > 400
    functions = [
        f"fn run{i}() -> Result<()> {{\n{it}\nOk(()) }}\n" for i, it in enumerate(examples)
    ]
    calls = "".join(f'run{i}().unwrap(); println!("---");\n' for i in range(len(examples)))
    (tmp_path / "main.rs").write_text(f"use tfsdk::*;\n{''.join(functions)}fn main() {{{calls}}}")
    library = f"--extern=tfsdk={verified[1]}/target/debug/libtfsdk.rlib"
    run("rustc", "--edition=2021", "--cap-lints=allow", library, "main.rs", cwd=tmp_path)
    outputs = run(tmp_path / "main", cwd=tmp_path).stdout.split("---\n")
    for example, printed in zip(examples, outputs[:-1], strict=True):
        if "to_strings" not in example:
            promised = elements(" ".join(re.findall(r"(?:^|; )// (.*)", example, re.M)))
            assert elements(printed) == pytest.approx(promised, 2e-3, 1e-3, nan_ok=True), example


def elements(text):
    words = re.findall(r"[^\s\[\],]+", text.replace("true", "1").replace("false", "0"))
    return list(map(float, words))


def test_the_real_docs_are_clean(tmp_path, tf_data):
    crate = generate(tmp_path, ops=[tf_data / "ops.pbtxt"], api_defs=[tf_data / "base_api"])
    assert_clean(crate)
    assert "running 0 tests" in cargo(crate, "test", "--doc").stdout


def test_random_ops_are_clean_and_their_text_stays_text(tmp_path):
    ops, api_defs = write_random_inputs(tmp_path, seed=5, count=400)
    header = tmp_path / "header.txt"
    header.write_text("\n".join(["/ doc", "! inner doc", *TEXTS]))
    options = {"rust": {"crate": "my_ops2"}}
    crate = generate(tmp_path, ops=[ops], api_defs=[api_defs], header=header, options=options)
    assert_clean(crate)
    cargo(crate, "doc")
    pages = "".join(path.read_text() for path in (crate / "target/doc/my_ops2").rglob("*.html"))
    assert "&lt;script&gt;alert" in pages
    assert re.findall(r'<script>alert|<img src=x|href="javascript', pages) == []


def test_lines_of_every_width_are_as_rustfmt_wants(tmp_path):
    shapes = [
        "O{n}: {{inputs: [x: float]}}",
        "A{n}: {{outputs: [y: float], attrs: ['k: int = 1']}}",
        "B{n}: {{inputs: [x: float, w: float], outputs: [y: float, z: float]}}",
        "C{i}: {{inputs: [{n}: T, w: T], outputs: [y: T], attrs: [T: type, 'k: int = 1']}}",
        "D{i}: {{outputs: [{n}: float, y: float]}}",
        "E{i}: {{attrs: ['{n}: list(string) = []']}}",
        "F{i}: {{attrs: ['{n}: shape']}}",
        "G{n}: {{}}",
    ]
    lines = [shape.format(i=i, n="n" * i) for shape in shapes for i in range(1, 110)]
    (tmp_path / "ops.yaml").write_text("\n  ".join(["ops:", *lines]))
    assert_clean(generate(tmp_path, ops=[tmp_path / "ops.yaml"]))


@pytest.mark.parametrize("op", ["NoOp", "Assign"])
def test_the_smallest_selections_are_clean(tmp_path, op):
    assert_clean(generate(tmp_path, include=[op]))


def test_the_driver_is_formatted():
    config = f"--config-path={PACKAGE / 'runtime/rustfmt.toml'}"
    run(require_tool("rustfmt"), "--check", "--edition=2021", config, PACKAGE / "harness/main.rs")
