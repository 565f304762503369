import os
import resource
import subprocess
import sys

import pytest

import bindgen
from bindgen import limits
from bindgen.diagnostics import MOST_DIAGNOSTICS
from core.helpers import TOY_TARGET, op_list, write


def alias_bomb():
    levels = [f"  - &l{i + 1} [{', '.join([f'*l{i}'] * 9)}]" for i in range(12)]
    return "\n".join(["ops:", "  - &l0 x", *levels])


def many_attrs():
    attrs = (f'attr {{ name: "a{i}" type: "int" }}' for i in range(limits.MEMBERS_PER_OP + 1))
    return f'op {{ name: "A" {" ".join(attrs)} }}'


def huge_tensor():
    tensor = "tensor { dtype: DT_FLOAT tensor_shape { dim { size: 1000000000000 } } float_val: 1 }"
    return f'op {{ name: "A" attr {{ name: "t" type: "tensor" default_value {{ {tensor} }} }} }}'


TOO_MUCH = {
    "deep.pbtxt": lambda: "op { attr { default_value { " + "func { attr { value { " * 100_000,
    "deep.yaml": lambda: "ops: " + "[" * 500,
    "deeper.yaml": lambda: "[" * 100_000,
    "bomb.yaml": alias_bomb,
    "text.yaml": lambda: f"a: &text {'word ' * 20_000}\nb: [{'*text, ' * 3000}]",
    "wide.yaml": lambda: f"a: &op [{'x, ' * 500}]\nb: [{'*op, ' * 600}]",
    "ops.pbtxt": lambda: "".join(f'op {{ name: "A{i}" }}\n' for i in range(limits.OPS + 1)),
    "ops.binpb": lambda: b"\n\3\n\1A" * (limits.OPS + 1),
    "ops.yaml": lambda: "ops:\n" + "".join(f"  A{i}:\n" for i in range(limits.OPS + 1)),
    "flow.yaml": lambda: "ops: {" + ",".join(f"A{i}" for i in range(limits.OPS + 1)) + "}",
    "attrs.pbtxt": many_attrs,
    "tensor.pbtxt": huge_tensor,
}


def refusal(path, flag="--ops", cap=1 << 30):
    """Runs under a memory cap."""
    result = subprocess.run(
        [sys.executable, "-m", "bindgen", "ir", flag, path],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (cap, cap)),
    )
    assert result.returncode == 1
    assert len(result.stderr.splitlines()) == 2
    return result.stderr


@pytest.mark.parametrize("name", TOO_MUCH)
def test_input_past_a_limit_is_refused(name):
    assert "over the limit" in refusal(write(name, TOO_MUCH[name]()))


@pytest.mark.parametrize(
    ("entry", "severity"),
    [("{inputs: {x: {renam: y}}}", "error"), ("{inputs: {old: {description: a}}}", "warning")],
)
def test_the_list_of_diagnostics_is_capped(entry, severity):
    names = [f"A{i}" for i in range(1000)]
    layer = write("l.yaml", "overlay:\n" + "".join(f"  {name}: {entry}\n" for name in names))
    found = bindgen.check(ops=write("o.pbtxt", op_list(*names)), api_defs=layer, **TOY_TARGET)
    assert [it.severity for it in found] == [severity] * (MOST_DIAGNOSTICS + 1)
    assert (found[-1].code, found[-1].message) == ("limit", f"there are more than 200 {severity}s")


def test_a_message_does_not_repeat_a_long_input():
    (found,) = bindgen.check(config=write("c.yaml", "latest_only: " + "x" * 100_000))
    assert len(str(found)) < 1200


def test_a_huge_or_endless_file_is_refused():
    os.truncate(write("huge.pbtxt", ""), 1 << 34)
    os.symlink("/dev/zero", "endless.pbtxt")
    for name in ("huge.pbtxt", "endless.pbtxt"):
        assert refusal(name).startswith(f"{name}: error[limit]")


def test_ops_are_counted_over_all_files_before_any_is_parsed():
    half = range(limits.OPS // 2 + 1)
    write("ops/a.pbtxt", "".join(f'op {{ name: "A{i}" }}\n' for i in half) + "} no syntax")
    write("ops/b.yaml", "ops:\n  # mine\n" + "".join(f"  B{i}:\n" for i in half) + "} no syntax")
    assert refusal("ops").startswith("ops/b.yaml: error[limit]")


def test_an_empty_model_takes_no_memory():
    assert "holds no graph" in refusal(write("empty.pb", ""), "--ops-used-by")


def test_running_out_of_memory_gives_no_traceback():
    os.truncate(write("big.pb", ""), 1 << 30)
    assert "the memory ran out" in refusal("big.pb", "--ops-used-by", cap=1 << 29)
