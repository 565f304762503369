"""The rules that every training step runs do no more work than they must."""

import json
import sys

import pytest

from support import run

pytestmark = pytest.mark.slow

DENSE_LAYER = """\
with tfsdk.Graph().as_default() as graph:
    x, w, b = (ops.placeholder(tfsdk.DType.FLOAT32, shape=it) for it in ([8, 4], [4, 3], [3]))
    loss = ops.mean(ops.sum(ops.relu(x @ w + b), 1), 0)
    before = len(graph.operations)
    tfsdk.gradients(loss, [w, b])
print(json.dumps([it.type for it in graph.operations[before:] if it.type != "Const"]))
"""
EMBEDDING = """\
table = tfsdk.Variable([[1.0, 2.0]] * 1000)
rows = lambda: ops.gather_v2(table, [[7], [3]], 0)
found = []
for look_up in (rows, tfsdk.function(rows), lambda: rows() * rows()):
    with tfsdk.GradientTape() as tape:
        y = look_up()
    found.append(tape.gradient(y, table).indices.numpy().tolist())
print(json.dumps(found))
"""
SIZES = """\
found = []
for n in (8, 512):
    with tfsdk.Graph().as_default() as graph:
        x, k = (ops.placeholder("float32", shape=it) for it in ([1, n, n, 2], [3, 3, 2, 2]))
        y = ops.conv2d(x, k, [1, 1, 1, 1], "SAME")
        tfsdk.gradients(y @ y.mT, [k])
    [backward] = [it for it in graph.operations if it.type == "Conv2DBackpropFilter"]
    products = {it.type for it in graph.operations if "MatMul" in it.type}
    found.append([sorted(products), backward.get_attr("padding").decode()])
print(json.dumps(found))
"""


def result_of(bench, program):
    source = f"import json, tfsdk\nfrom tfsdk import ops\n{program}"
    return json.loads(run(sys.executable, "-c", source, cwd=bench.sdk.folder).stdout)


def test_known_shapes_need_no_ops_that_compute_shapes(bench):
    backward = "OnesLike RealDiv BroadcastTo ExpandDims BroadcastTo ReluGrad Sum MatMul"
    assert result_of(bench, DENSE_LAYER) == backward.split()


def test_a_gather_of_rows_gives_only_those_rows(bench):
    assert result_of(bench, EMBEDDING) == [[7, 3], [7, 3], [7, 3, 7, 3]]


def test_only_small_work_stays_away_from_the_kernels_of_onednn(bench):
    small, large = result_of(bench, SIZES)
    assert small == [["BatchMatMulV3"], "EXPLICIT"]
    assert large == [["BatchMatMulV2"], "SAME"]
