"""The conformance kit on the Python SDK."""

import pytest

from verify.conformance import assert_conforms, assert_faults_are_caught, plant

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("tensorflow_library")]

TOP_K = "_TOP_KV2.run((input, k), (sorted, index_type), name)"


def test_the_sdk_conforms(sdk):
    assert_conforms("python", sdk)


def test_planted_faults_are_caught(tmp_path):
    edits = {
        "_SUB.run((x, y)": "_SUB.run((y, x)",
        TOP_K: f"TopKV2Result(*reversed({TOP_K}))",
        "adaptative: bool = True": "adaptative: bool = False",
        "(num_buckets,)": "(num_buckets & 0x7FFFFFFF,)",
        "(transpose_a, transpose_b,": "(transpose_b, transpose_a,",
        'resource_name="shared_name",': "",
        "return _NEG.run(": 'return __import__("os").abort() or _NEG.run(',
    }
    more = {
        "MatMul": "called with attrs that differ, the attr transpose_a is",
        "VarHandleOp": "two calls share one resource",
        "Neg": "the process ended with status -6",
    }
    templates = plant(tmp_path / "templates", "python", "wrappers.py.mako", edits)
    assert_faults_are_caught("python", templates, more)
