"""Mistakes that the compiler must catch, and the manual's samples, which it must accept."""

import re

import pytest

from swift.swifttools import compile_text, samples_in

pytestmark = pytest.mark.slow

PRELUDE = """import TFSDK
import TestOps
func snippet(floats: Tensor<Float>, ints: Tensor<Int32>, handle: Tensor<Resource>) throws {
"""

# Each mistake, its correction, and what the compiler says about the mistake.
SNIPPETS = {
    "sin of integers": ("_ = try Ops.sin(ints)", "_ = try Ops.sin(floats)", "conform to"),
    "mixed types": (
        "_ = try Ops.addV2(floats, ints)",
        "_ = try Ops.addV2(ints, ints)",
        "conflicting arguments|cannot convert",
    ),
    "wrong fixed type": (
        "_ = try Ops.split(floats, value: floats, numSplit: 1)",
        "_ = try Ops.split(ints, value: floats, numSplit: 1)",
        "cannot convert",
    ),
    "output type not allowed": (
        "_ = try Ops.shape(floats, outType: Float.self)",
        "_ = try Ops.shape(floats, outType: Int64.self)",
        "conform to",
    ),
    "wrong result type": (
        "let _: Tensor<Float> = try Ops.less(floats, floats)",
        "let _: Tensor<Bool> = try Ops.less(floats, floats)",
        "cannot (convert|assign)",
    ),
    "enum value of another op": (
        "_ = try Ops.avgPool(floats, ksize: [], strides: [], padding: .explicit)",
        "_ = try Ops.maxPool(floats, ksize: [], strides: [], padding: .explicit)",
        "has no member 'explicit'",
    ),
    "missing attribute": (
        "_ = try Ops.split(ints, value: floats)",
        "_ = try Ops.unpack(floats, num: 2)",
        "missing argument",
    ),
    "unhandled error": ("_ = Ops.neg(floats)", "_ = try? Ops.neg(floats)", "not marked with 'try'"),
    "reading a handle": ("_ = try handle.scalars", "_ = handle.shape", "conform to 'ValueScalar'"),
    "running a call twice": (
        'let call = Call("NoOp")\n_ = try call.runForEffect()\n_ = try call.runForEffect()',
        'let call = Call("NoOp")\n_ = try call.runForEffect()',
        "consumed more than once",
    ),
    "a kernel with a wrong output": (
        "try Kernels.registerDouble { (x: Tensor<Float>) in ints }",
        "try Kernels.registerDouble { (x: Tensor<Float>) in floats }",
        "cannot convert",
    ),
    "a kernel for a ref op": (
        "try Kernels.registerBump(0)",
        "try Ops.bump(floats)",
        "unavailable: .* no access to ref arguments",
    ),
    "deprecated op": (
        "_ = try Ops.topK(floats, k: 1)",
        "_ = try Ops.topKV2(floats, k: ints)",
        "deprecated: Use Ops.topKV2 instead",
    ),
}


@pytest.mark.parametrize("name", SNIPPETS)
def test_mistake_does_not_compile(products, tmp_path, name):
    mistake, _, message = SNIPPETS[name]
    errors = compile_text(products, tmp_path, f"{PRELUDE}{mistake}\n}}")
    assert re.search(f"error: .*({message})", errors), errors


def test_corrections_compile(products, tmp_path):
    corrections = "\n".join(correction for _, correction, _ in SNIPPETS.values())
    assert compile_text(products, tmp_path, f"{PRELUDE}{corrections}\n}}") == ""


def test_samples_of_the_manual_compile(products, tmp_path):
    samples = [text.replace("import TFSDK\n", "") for text in samples_in("swift.md")]
    assert len(samples) > 5
    program = "import TFSDK\n" + "".join(f"do {{\n{body}}}\n" for body in samples)
    assert compile_text(products, tmp_path, program) == ""
