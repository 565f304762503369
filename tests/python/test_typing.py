"""What mypy accepts and rejects in a user's program."""

import re

import pytest

from support import REPO, run

# Each line with a comment must give exactly that error, and no other line any.
PROGRAM = """\
from typing import assert_type

import numpy as np

import tfsdk
from tfsdk import DType, Tensor, ops

x = ops.add_v2(np.ones(2), [[1, 2.5]])
assert_type(x, Tensor)
assert_type(ops.split(0, x, 2), list[Tensor])
assert_type(ops.unique_with_counts(x).count, Tensor)
assert_type(ops.map_unstage_no_key(x, [DType.BOOL]).values, list[Tensor])
assert_type(tfsdk.Session(tfsdk.Graph()).run({"a": x}), dict[str, Tensor])
ops.cast(np.float32(1), np.int64)
ops.cast(x, np.dtype("int8"))
ops.cast(x, "float32")
variable = tfsdk.Variable([1.0])
variable += 1
assert_type(2 * x[1:, ..., None] @ variable.T == -x, Tensor)
ops.if_(x > 0, [x], then_branch=ops.neg, else_branch=ops.square)


@tfsdk.function
def scaled(x: Tensor, *, by: float) -> dict[str, Tensor]:
    return {"y": x * by}


assert_type(scaled(x, by=2), dict[str, Tensor])
scaled(x, by="2")  # arg-type
x + None  # operator
ops.conv2d(x, x, [1, 1, 1, 1], "SAME", data_format="NCHW")
ops.while_([x], lambda i: ops.less(i, 3), lambda i: [ops.add_v2(i, 1)])

ops.conv2d(x, x, [1, 1, 1, 1], "FULL")  # arg-type
ops.conv2d(x, x, [1, 1, 1, 1], "SAME", data_format="nhwc")  # arg-type
ops.conv2d(x, x, [1.5], "SAME")  # list-item
ops.add_v2(x)  # call-arg
ops.split(0, x)  # call-arg
ops.mat_mul(x, x, transpose=True)  # call-arg
ops.mat_mul(x, x, True)  # call-arg
ops.add_n(x)  # arg-type
ops.neg(None)  # arg-type
ops.cast(x, float)  # arg-type
ops.top_kv2(x, 1).positions  # attr-defined
ops.no_such_op(x)  # attr-defined
ops.top_k(x, 1)  # deprecated
"""


@pytest.mark.slow
def test_mypy_on_a_users_program(sdk, tmp_path, mypy_cache):
    program = tmp_path / "program.py"
    program.write_text(PROGRAM)
    result = run(
        *("mypy", "--strict", "--enable-error-code=deprecated", "--cache-dir", mypy_cache),
        *(program, *(REPO / "examples/python").glob("*.py")),
        cwd=tmp_path,
        env={"MYPYPATH": sdk("python", "bare")},
        check=False,
    )
    found = re.findall(r"^(\S+):(\d+): error: .*\[([\w-]+)\]$", result.stdout, re.MULTILINE)
    expected = [
        ("program.py", str(number), line.partition("# ")[2])
        for number, line in enumerate(PROGRAM.splitlines(), 1)
        if "# " in line
    ]
    assert found == expected, result.stdout + result.stderr
