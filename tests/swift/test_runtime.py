"""Runs the XCTest classes of runtime/ and hard/ against the real TensorFlow."""

import shutil

import pytest

from support import require_tool, run
from swift.swifttools import HERE, LEFTOVERS, add_target, build, run_suite, suites

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(("suite", "count"), suites(HERE / "runtime").items())
def test_runtime(products, saved_model, tensorflow_library, suite, count):
    run_suite(products, "RuntimeTests", suite, count, {"SAVED_MODEL": saved_model})


def test_wrappers_of_the_hard_cases(sdk, tensorflow_library, tmp_path):
    library = tmp_path / "libhard.so"
    framework = tensorflow_library.with_name("libtensorflow_framework.so.2")
    run(require_tool("cc"), "-shared", "-fPIC", "-o", library, HERE / "hard/ops.c", framework)
    package = tmp_path / "package"
    shutil.copytree(sdk("swift", "hard"), package, ignore=LEFTOVERS)
    add_target(package, "testTarget", "HardTests", [HERE / "hard"])
    products = build(package, "--build-tests")
    ((suite, count),) = suites(HERE / "hard").items()
    run_suite(products, "HardTests", suite, count, {"OP_LIBRARY": library})
