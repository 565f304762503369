"""Runs the XCTest classes of runtime/ and hard/ against the real TensorFlow."""

import shutil

import pytest

from devices.mock import build_mock_device
from support import require_tool, run
from swift.swifttools import HERE, LEFTOVERS, add_target, build, run_suite, suites

pytestmark = pytest.mark.slow

#: The fixtures whose paths a class finds in its environment.
NEEDS = {
    "GraphTests": ["saved_model"],
    "AcceleratorTests": ["mock_device"],
    "HiddenAcceleratorTests": ["mock_device"],
    "OldLibraryTests": ["old_library"],
}


@pytest.fixture(scope="module")
def mock_device(tmp_path_factory, tensorflow_library):
    return build_mock_device(tmp_path_factory.mktemp("mock"), tensorflow_library)


@pytest.mark.parametrize(("suite", "count"), suites(HERE / "runtime").items())
def test_runtime(request, products, tensorflow_library, suite, count):
    needs = NEEDS.get(suite, ())
    files = {name.upper(): request.getfixturevalue(name) for name in needs}
    run_suite(products, "RuntimeTests", suite, count, files)


def test_operators_and_subscripts_agree_with_numpy(products, checkout, tensorflow_library):
    ((suite, count),) = suites(checkout / "numpy").items()
    run_suite(products, "RuntimeTests", suite, count, {})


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
