"""Wherever an op runs on 16-bit floats, its rule does too, and comes near the exact gradient."""

import pytest

from bindgen.testing.stages.gradients import real_numbers
from gradients.bench import CASES, assert_none, by_differences, retyped, tensor_like

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("dtype", "tolerance", "least"), [("half", 0.02, 250), ("bfloat16", 0.1, 230)]
)
def test_16_bit_floats(bench, dtype, tolerance, least):
    derivatives = []
    # A sampler draws other numbers in another dtype.
    cases = [it for it in CASES if it.names & {"double", "float"} and "truncated" not in it.names]
    for case, exact in bench.derivatives(cases):
        narrow = retyped(case, double=dtype, float=dtype)
        rough = bench.derivative(narrow)
        if isinstance(rough, str):
            rough = bench.derivative(by_differences(narrow))  # TensorFlow's rule may lack a kernel
        if not isinstance(rough, str):
            derivatives.append(
                (case, rough._replace(expected=_rounded(exact, rough), tolerance=tolerance))
            )
    assert len({op for _, it in derivatives for op in it.ops}) >= least
    assert_none(bench.faults(derivatives))


def _rounded(exact, rough):
    pairs = zip(exact.expected, rough.expected, strict=True)
    return [tensor_like(like, real_numbers(it)) for it, like in pairs]
