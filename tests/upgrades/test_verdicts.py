"""The compilers are the judges: `diff` must flag exactly the old calls that they now refuse."""

import re
import sys

import pytest

import bindgen
from go.gotools import make_module
from support import require_tool, run
from swift.swifttools import add_target, swift
from upgrades.cases import CASES, diff, write_spec

pytestmark = pytest.mark.slow


def compile_go(sdk, calls, folder):
    head = 'package user; import (tf "tfsdk/tensorflow"; "tfsdk/tensorflow/op")'
    lines = [f"func _(s *op.Scope, x tf.Output) {{ {call} }}" for call in calls]
    make_module(folder, sdk, {"caller.go": "\n".join([head, *lines, ""])})
    command = (require_tool("go"), "build", "-trimpath", "-gcflags=user=-e", ".")
    return run(*command, cwd=folder, check=False), r"caller\.go:(\d+):"


def compile_python(sdk, calls, folder):
    lines = [f"def f{i}(x: Tensor) -> object: return {call}" for i, call in enumerate(calls)]
    (sdk / "caller.py").write_text("\n".join(["from tfsdk import Tensor, ops", *lines, ""]))
    command = (sys.executable, "-m", "mypy", "--cache-dir", folder.parent / "cache", "caller.py")
    return run(*command, cwd=sdk, check=False), r"caller\.py:(\d+): error"


def compile_swift(sdk, calls, folder):
    head = "func f{}(_ x: Tensor<Float>, _ flags: Tensor<Bool>) throws"
    lines = [f"{head.format(i)} {{ {call} }}" for i, call in enumerate(calls)]
    add_target(sdk, "executableTarget", "Caller", "\n".join(["import TFSDK", *lines, ""]))
    result = swift("swift", "build", "--target", "Caller", cwd=sdk, check=False)
    return result, r"main\.swift:(\d+):\d+: error"


@pytest.mark.parametrize(
    ("target", "compile_calls"),
    [("go", compile_go), ("python", compile_python), ("swift", compile_swift)],
)
def test_old_callers(target, compile_calls, tmp_path, capsys):
    calls = [
        getattr(case, target).replace("NAME", name if target == "go" else name.lower())
        for name, case in CASES.items()
    ]
    specs, refused = {}, {}
    for side in ("old", "new"):
        ops = {name: getattr(case, side) for name, case in CASES.items()}
        specs[side] = write_spec(tmp_path / f"{side}.yaml", ops)
        bindgen.generate(ops=specs[side], targets=target, out=tmp_path / side)
        result, pattern = compile_calls(tmp_path / side / target, calls, tmp_path / f"{side}-user")
        output = result.stdout + result.stderr
        assert (result.returncode == 0) == (side == "old"), output
        refused[side] = {list(CASES)[int(line) - 2] for line in re.findall(pattern, output)}
    status, targets = diff(capsys, specs["old"], specs["new"], "--target", target)
    assert status == 1
    assert {change["op"] for change in targets[target]["breaking"]} == refused["new"]
    assert refused["new"] == {name for name, case in CASES.items() if target in case.breaks}
