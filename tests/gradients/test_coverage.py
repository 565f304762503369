"""The rules and their cases leave nothing out by accident."""

import re
from collections import defaultdict

import pytest

import bindgen
from bindgen.model.values import DType
from bindgen.testing.reference.records import Step
from gradients.bench import CASES, label

#: Kernels that rules call, but whose own derivative has no formula in TensorFlow's ops.
WITHOUT_RULE = {
    *("BlockLSTMGrad", "BlockLSTMGradV2", "CropAndResizeGradBoxes"),
    *("IgammaGradA", "RandomGammaGrad"),
}
WITHOUT_CASE = {
    # These have no eager kernel for a CPU.
    *("AccumulateNV2", "ApproxTopK", "CTCLossV2"),
    *("SegmentMaxV2", "SegmentMinV2", "SegmentProdV2", "SegmentSumV2"),
    *("PreventGradient", "LookupTableFindV2"),  # their rules give no number
    "RandomGamma",  # it never gives the same sample twice, and shares the stateless ops' formula
}
#: Attrs for which the CPU's kernels take only the default.
FIXED_ON_A_CPU = (
    r"(Conv|Depthwise|AvgPool|MaxPool|DepthToSpace|SpaceToDepth)\w*\.data_format"
    r"|(Conv2DBackprop|Conv3D|Depthwise)\w*\.dilations"
)
#: One writes files, and the other is an older form of config_proto.
LEFT_ALONE = r"DebugIdentityV2\.debug_urls|\w*PartitionedCall\.config"


@pytest.fixture(scope="module")
def model():
    return bindgen.load(visibility="all")


@pytest.fixture(scope="module")
def uses(bench):
    """The calls of each op, in the cases that differentiate it."""
    found = defaultdict(list)
    for _, derivative in bench.derivatives(CASES):
        for step in derivative.actions:
            if isinstance(step, Step) and step.use.op in derivative.ops:
                found[step.use.op].append(step.use)
    return found


def test_the_ops_that_rules_call_have_rules(model):
    ruled = {op.name for op in model.ops if op.gradient}
    program = model.rules.program(ruled)
    assert ruled <= program.gradients.keys()
    assert set(program.callees) - ruled - set(program.stops) == WITHOUT_RULE


@pytest.mark.slow
def test_tensorflow_answers_every_case(bench):
    answers = {label(case): bench.derivative(case) for case in CASES}
    assert {case: it for case, it in answers.items() if isinstance(it, str)} == {}


@pytest.mark.slow
def test_every_rule_has_a_case(model, uses):
    assert {op.name for op in model.ops if op.gradient} - uses.keys() == WITHOUT_CASE


@pytest.mark.slow
def test_some_case_sets_each_attr_off_its_default(model, uses):
    unset = {
        f"{op.name}.{attr.name}"
        for op in model.ops
        if op.gradient and op.name in uses
        for attr in op.attrs
        if not attr.inferred_from
        and attr.default is not None
        and all(use.attrs.get(attr.name, attr.default) == attr.default for use in uses[op.name])
    }
    assert {it for it in unset if not re.fullmatch(f"{FIXED_ON_A_CPU}|{LEFT_ALONE}", it)} == set()


@pytest.mark.slow
def test_some_case_gives_each_index_as_int64(model, uses):
    narrow = {
        f"{op.name}.{arg.name}"
        for op in model.ops
        if op.gradient and op.name in uses
        for arg in op.inputs
        if arg.type_attr
        and DType.INT64 in (allowed := op.attr(arg.type_attr).allowed or ())
        and DType.FLOAT not in allowed
        and all(use.dtypes[arg.name] is not DType.INT64 for use in uses[op.name])
    }
    assert narrow == set()
