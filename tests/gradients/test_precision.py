"""Wherever an op runs on 16-bit floats, its rule does too, and comes near the exact gradient."""

import math

import pytest

from bindgen.testing.case_files import read_file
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


LONG_SUMS = """\
ones = lambda dims: fixed({dtype}(1, dims))
AddV2(ones([8192, 2]), {dtype}([1, 2]))
BiasAdd(ones([8192, 2]), {dtype}([1, 2]))
Tile({dtype}([1, 2]), [8192])
GatherV2({dtype}([[1, 2]]), int32(0, [8192]), 0)
GatherV2({dtype}([[1], [2]]), int32(0, [8192]), 1)
"""


@pytest.mark.parametrize("dtype", ["half", "bfloat16"])
def test_a_long_sum_keeps_growing(bench, tmp_path, dtype):
    (tmp_path / "sums.cases").write_text(LONG_SUMS.format(dtype=dtype))
    derivatives = bench.derivatives(read_file(str(tmp_path / "sums.cases")))
    assert len(derivatives) == 5
    assert_none(bench.faults((case, _with_unit_seeds(it, 8192)) for case, it in derivatives))


def _with_unit_seeds(derivative, expected):
    def filled(like, number):
        return tensor_like(like, [number] * math.prod(like.dims))

    setup = [
        it._replace(value=filled(it.value, 1)) if it.place in derivative.seeds else it
        for it in derivative.setup
    ]
    return derivative._replace(
        setup=setup, expected=[filled(it, expected) for it in derivative.expected]
    )
