"""Add-ons, op libraries and kernels. conftest.py builds the add-ons that kernels/ calls."""

import re
import shutil
import sys

import pytest

import bindgen
from support import REPO, run
from swift.swifttools import HERE, build, compile_text, lint, run_suite, samples_in, suites

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("tensorflow_library")]

SUITES = suites(HERE / "kernels")
CALL_OUTPUT = """\
[2.0, 4.0] 1
failed: x has the shape [3], not [2]
[3.0, 5.0] 2
shapes: [3] []
[10, 20, 30]
[20, 40, 60]
"""


def test_kernels(products):
    run_suite(products, "RuntimeTests", "KernelTests", SUITES["KernelTests"], {})


def test_tensorflow_text(checkout, products, tmp_path):
    wrappers = "".join(
        path.read_text() for path in checkout.glob("text/swift/*/Sources/**/*.swift")
    )
    ops = set(re.findall(r'Call\("(.*)", rules', wrappers))
    assert (len(ops), sum(">" in op for op in ops)) == (38, 13)
    reference = tmp_path / "reference.json"
    reference.write_text(run(sys.executable, "-P", HERE / "text_reference.py").stdout)
    run_suite(products, "RuntimeTests", "TextTests", 1, {"TEXT_REFERENCE": reference})


def test_add_ons_are_clean_and_carry_no_runtime(checkout):
    for add_on in (checkout / "text/swift/TextOps", checkout / "kernels/swift/TestOps"):
        lint(add_on / "Package.swift", add_on / "Sources")
        assert {path.parent.name for path in add_on.glob("Sources/**/*.swift")} == {"Generated"}


def test_only_registration_needs_the_kernel_symbols(sdk):
    shim = sdk("swift", "bare") / "Sources/CTFSDK"
    kernel_api = re.compile(r"TF_\w*(?:OpKernel|KernelBuilder|OpDefinition|ShapeInferenceContext)")
    assert kernel_api.search((shim / "kernels.c").read_text())
    assert not kernel_api.search((shim / "shim.c").read_text())


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    folder = tmp_path_factory.mktemp("swift-custom-op") / "swift"
    leftovers = shutil.ignore_patterns(".build", "sdk")
    shutil.copytree(REPO / "examples/custom-op/swift", folder, ignore=leftovers)
    ops = [REPO / "examples/custom-op/ops.yaml"]
    bindgen.generate(ops=ops, kernels=["RunningSum"], targets=["swift"], out=folder / "sdk")
    return build(folder / "running-sum")


def test_the_example_through_its_wrapper(example):
    assert run(example / "call").stdout == CALL_OUTPUT


def test_the_example_as_a_library_in_swift(example):
    assert run(example / "call", example / "libRunningSumOp.so").stdout == CALL_OUTPUT


def test_the_example_from_stock_tensorflow(example):
    script = REPO / "examples/custom-op/swift/from_tensorflow.py"
    # The TensorFlow that Python has loaded must win over this.
    env = {"TENSORFLOW_LIBRARY": "gone.so"}
    result = run(sys.executable, script, example / "libRunningSumOp.so", env=env)
    failure, *lines = result.stdout.splitlines()
    assert "x has the shape [3], not [2]" in failure
    assert lines == ["[[3.0, 5.0], 2]", "shapes: [[3], []]", "[[20, 40, 60], 2]"]


def test_a_second_library_with_the_same_kernel_is_refused(example, tmp_path):
    first = example / "libRunningSumOp.so"
    second = shutil.copy(first, tmp_path)
    result = run(example / "call", first, second)
    assert "cannot register a Swift kernel: RunningSum: alreadyExists" in result.stderr
    assert result.stdout == CALL_OUTPUT


def test_samples_of_the_manual_compile(products, example, tmp_path):
    add_on, *kernels = samples_in("swift-custom-ops.md")
    assert compile_text(products, tmp_path, add_on) == ""
    assert compile_text(example, tmp_path, "".join(kernels)) == ""
