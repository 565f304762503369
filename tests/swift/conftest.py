import shutil

import pytest

from support import REPO
from swift import numpy_cases
from swift.swifttools import HERE, LEFTOVERS, add_on, add_target, build, depend_on


@pytest.fixture(scope="session")
def checkout(sdk, text_libraries, tmp_path_factory):
    """The bare SDK and the examples, placed as in a checkout, and two add-ons."""
    root = tmp_path_factory.mktemp("swift-programs")
    shutil.copytree(sdk("swift", "bare"), root / "sdk/swift", ignore=LEFTOVERS)
    shutil.copytree(REPO / "examples/swift", root / "examples/swift", ignore=LEFTOVERS)
    add_on(root / "text", "TextOps", ops=[text_libraries])
    add_on(root / "kernels", "TestOps", ops=[HERE / "kernels/ops.yaml"], kernels=["*"])
    return root


@pytest.fixture(scope="session")
def products(checkout):
    """One build of all that, with the tests in runtime/ and kernels/."""
    package = checkout / "examples/swift/programs"
    depend_on(package, "../../../text/swift/TextOps", "../../../kernels/swift/TestOps")
    generated = checkout / "numpy"
    generated.mkdir()
    (generated / "NumPyTests.swift").write_text(numpy_cases.source(), encoding="utf-8")
    sources = HERE / "runtime", HERE / "kernels", generated
    add_target(package, "testTarget", "RuntimeTests", sources, ["TFSDK", "TextOps", "TestOps"])
    return build(package, "--build-tests")
