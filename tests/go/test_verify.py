"""The conformance kit on the Go SDK."""

import pytest

from support import require_tool
from verify.conformance import assert_conforms, assert_faults_are_caught, plant

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("tensorflow_library")]


def test_the_sdk_conforms(sdk):
    assert_conforms("go", sdk)


def test_planted_faults_are_caught(tmp_path):
    require_tool("go")
    graph = {
        '"Sub", nil, x, y': '"Sub", nil, y, x',
        "return node.next(), node.next()": "return node.op.Output(1), node.op.Output(0)",
        ', "adaptative": true': "",
        '"num_buckets": numBuckets': '"num_buckets": int64(int32(numBuckets))',
        "func MatMulTransposeA(": "func MatMulTransposedA(",
    }
    eager = {
        '"Sub", []tf.Operand{x, y}': '"Sub", []tf.Operand{y, x}',
        "&values, &indices": "&indices, &values",
        "Value: numBuckets": "Value: int64(int32(numBuckets))",
        '"transpose_a"': '"transpose_b"',
    }
    plant(tmp_path / "templates", "go", "op.go.mako", graph)
    templates = plant(tmp_path / "templates", "go", "eager.go.mako", eager)
    assert_faults_are_caught("go", templates, {"MatMul": "undefined: op.MatMulTransposeA"})
