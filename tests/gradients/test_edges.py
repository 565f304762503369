"""Empty tensors, every state of knowledge about shapes, and what the rules must refuse."""

import ast
import copy

import pytest

from bindgen.testing.case_files import read_file
from bindgen.testing.reference.gradient_records import KNOWLEDGE
from gradients.bench import CASES, assert_none, by_differences

pytestmark = pytest.mark.slow

REFUSALS = {
    "PreventGradient(x, message='by order')": "by order",
    "Zeta(double(2), double(3))": "Zeta has no gradient in x",
    "Betainc(double(2), fixed(double(3)), double(0.5))": "Betainc has no gradient in a",
    "Qr(x, full_matrices=true)[0]": "the columns that full_matrices adds have no gradient",
    "Svd(x, full_matrices=true)[1]": "the columns that full_matrices adds have no gradient",
    "ScaleAndTranslate(image, [2, 2], [1, 1], [0, 0])": "only in its images",
    "ImageProjectiveTransformV2(image, warp, [2, 2], interpolation='BILINEAR')": "transforms",
    "FusedBatchNormV3(image, one, one, one, one)[3]": "reserve spaces",
    "BlockLSTM(*lstm, cell_clip=0.01)[6]": "where cell_clip takes effect",
    "BlockLSTM(*lstm)[0]": "only cs and h",
    "TensorListGetItem(replaced, 0, [1, 2], element_dtype=double)": "ncompatible shapes",
}
#: Emptying their inputs gives shapes that do not fit each other, which their kernels let pass.
NO_BATCH = {
    *("AvgPoolGrad", "Conv2D", "Dilation2DBackpropFilter", "Dilation2DBackpropInput", "Einsum"),
    *("FractionalAvgPoolGrad", "IRFFT3D", "MaxPool3DGrad", "RFFT3D", "TensorStridedSliceUpdate"),
}
DEFINITIONS = """\
x = random(double, [3, 2])
image = random(float, [1, 2, 2, 1])
one = float([1])
warp = float([[1, 0, 0, 0, 1, 0, 0, 0]])
state = float([[1]])
lstm = [1, float([[[1]]]), state, state, random(float, [2, 4]), one, one, one, random(float, [4])]
pieces = TensorListSplit(x, int64([-1, 2]), int64([1, 2]))
replaced = TensorListScatterIntoExistingList(pieces, random(double, [1, 1, 2]), [1])
"""


def test_a_rule_refuses_where_it_has_no_formula(bench, tmp_path):
    path = tmp_path / "refused.cases"
    path.write_text(DEFINITIONS + "\n".join(REFUSALS))
    derivatives = bench.derivatives(map(by_differences, read_file(str(path))))
    for knowledge in (None, "unknown ranks"):
        faults = bench.faults(derivatives, knowledge=knowledge)
        for fault, message in zip(faults.values(), REFUSALS.values(), strict=True):
            assert message in fault


@pytest.mark.parametrize("knowledge", KNOWLEDGE)
def test_graphs(bench, knowledge):
    """The stage builds only one graph for each case."""
    # Where sizes are unknown, TensorFlow infers a wrong rank for this op's own output.
    cases = [it for it in CASES if "ExtractVolumePatches" not in it.ops]
    assert_none(bench.faults(bench.derivatives(cases), knowledge=knowledge))


def emptied(case):
    """The case with no elements along the first axis of its random tensors."""
    case = copy.deepcopy(case)
    for tree in (case.expression, *case.definitions.values()):
        for node in ast.walk(tree):
            match node:
                case ast.Call(ast.Name("random"), [_, ast.List([_, *_] as dims), *_]):
                    dims[0] = ast.Constant(0)
    return case


def test_empty_batches(bench):
    cases = [emptied(it) for it in CASES if "random" in it.names and not it.ops & NO_BATCH]
    derivatives = bench.derivatives(map(by_differences, cases))
    assert len(derivatives) >= 200
    assert_none(bench.faults(derivatives))
