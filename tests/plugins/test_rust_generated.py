"""Generated Rust under the conformance kit and under Rust's own checkers."""

import re

import pytest

from bindgen.testing import verify
from plugins.rusttools import BACKEND, PACKAGE, cargo, generate
from random_ops import TEXTS, write_random_inputs
from support import require_tool, run

pytestmark = pytest.mark.slow


def assert_clean(crate):
    cargo(crate, "clippy")
    cargo(crate, "fmt", "--check")


def test_the_kit_passes(tensorflow_library):
    require_tool("cargo")
    result = verify("rust", **BACKEND, visibility="all")
    assert result.ok, str(result)
    assert len(result.stages["build"].passed) == 6
    assert len(result.stages["values"].passed) >= 570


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
