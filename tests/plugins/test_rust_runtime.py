"""Programs that use one small generated crate."""

import math
import random
import re
import shutil
import struct
from pathlib import Path

import pytest

from bindgen.backend import AttrKind
from plugins.rusttools import PACKAGE, cargo, generate
from support import run

pytestmark = pytest.mark.slow

SOURCES = Path(__file__).with_name("rust")
OPS = """AdjustHue InplaceAdd Sum
AddN AddV2 AssignVariableOp Const Cumsum DynamicStitch FIFOQueueV2 Identity LogicalNot
LookupTableInsertV2 MatMul MutableHashTableV2 Neg QueueEnqueueV2 QueueSizeV2 ReadVariableOp Split
StringJoin Sub TopKV2 Unpack VarHandleOp""".split()


@pytest.fixture(scope="module")
def crate(tmp_path_factory, tensorflow_library):
    out = tmp_path_factory.mktemp("rust")
    folder = generate(out, include=OPS, api_defs=[SOURCES / "overrides.yaml"])
    shutil.copytree(SOURCES, folder / "tests")
    (folder / "examples").mkdir()
    return folder


def build(crate, name, source):
    (crate / f"examples/{name}.rs").write_text(source)
    cargo(crate, "build", "--example", name)
    return crate / "target/debug/examples" / name


def example_in(readme):
    return re.search(r"(?s)```rust\n(.*?)```", readme.read_text())[1]


@pytest.fixture(scope="module")
def example(crate):
    return build(crate, "manual", example_in(PACKAGE.parent / "README.md"))


@pytest.mark.parametrize("name", ["runtime", "leaks"])
def test_the_runtime(crate, name):
    count = (SOURCES / f"{name}.rs").read_text().count("#[test]")
    assert f" {count} passed" in cargo(crate, "test", "--test", name).stdout


def test_the_readmes_are_true(crate, example):
    run(example)
    body = example_in(crate / "README.md")
    run(build(crate, "readme", f"fn main() -> tfsdk::Result<()> {{ {body} Ok(()) }}"))


@pytest.mark.parametrize(
    ("library", "cause"), [("/absent/libtensorflow.so", "/absent/"), ("libm.so.6", "it lacks TF")]
)
def test_a_missing_library_is_an_error_that_says_how_to_get_one(example, library, cause):
    result = run(example, env={"TENSORFLOW_LIBRARY": library}, check=False)
    assert result.returncode == 1
    assert cause in result.stderr
    assert "pip install tensorflow" in result.stderr


def test_a_deprecated_op_warns(crate):
    (crate / "examples/old.rs").write_text("fn main() { let _ = tfsdk::ops::neg; }")
    result = cargo(crate, "build", "--example", "old", check=False)
    assert 'deprecated function `tfsdk::ops::neg`: Say "no" to é.' in result.stderr


def test_literals_hold_exactly_their_values(crate, monkeypatch):
    monkeypatch.syspath_prepend(PACKAGE.parent)
    from bindgen_rust.syntax import literal

    rng = random.Random(5)
    floats = [struct.unpack("f", rng.randbytes(4))[0] for _ in range(100)]
    floats = [it for it in floats if it == it] + [-0.0, 0.1, 1e-45, 1e16, math.inf, -math.inf]
    strings = (bytes(range(256)), b"", *(rng.randbytes(3) for _ in range(20)))
    ints = (-(2**63), 2**63 - 1)
    source = f"""fn main() {{
        let floats: &[f32] = {literal(tuple(floats))};
        let ints: &[i64] = {literal(ints)};
        println!("{{:?}}", floats.iter().map(|it| it.to_bits()).collect::<Vec<_>>());
        println!("{{:?}}\\n{{ints:?}}", {literal(strings, AttrKind.STRING)});
        assert!({literal(math.nan)}.is_nan() && {literal(True)});
    }}"""
    bits = [struct.unpack("I", struct.pack("f", it))[0] for it in floats]
    expected = [bits, list(map(list, strings)), list(ints)]
    assert run(build(crate, "literals", source)).stdout.splitlines() == list(map(str, expected))
