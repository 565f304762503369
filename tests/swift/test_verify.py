"""The conformance kit on the Swift SDK."""

import pytest

from support import require_tool
from verify.conformance import assert_conforms, assert_faults_are_caught, plant

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("tensorflow_library")]

TOP_K = "return try (results.tensor(), results.tensor())"
SECOND_FIRST = """let first: Tensor<IndexType> = try results.tensor()
    return try (results.tensor(), first)"""


def test_the_sdk_conforms(sdk):
    assert_conforms("swift", sdk)


def test_planted_faults_are_caught(tmp_path):
    require_tool("swift")
    edits = {
        'Call("Sub")\n    call.input(x)\n    call.input(y)': (
            'Call("Sub")\n    call.input(y)\n    call.input(x)'
        ),
        TOP_K: SECOND_FIRST,
        "bool: adaptative)": "bool: adaptative, unless: true)",
        "int: numBuckets": "int: Int(Int32(truncatingIfNeeded: numBuckets))",
        "gradB: Bool = false": "gradB: Bool",
    }
    templates = plant(tmp_path / "templates", "swift", "Ops.swift.mako", edits)
    # Swift's types give the exchanged outputs away before their names do.
    more = {"MatMul": "missing argument for parameter 'gradB'", "TopKV2": "holds int32, not float"}
    assert_faults_are_caught("swift", templates, more)
