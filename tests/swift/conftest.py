import shutil

import pytest

from support import REPO
from swift.swifttools import HERE, add_target, build


@pytest.fixture(scope="session")
def products(sdk, tmp_path_factory):
    """One build of the bare SDK, the examples and the runtime's tests, placed as in a checkout."""
    root = tmp_path_factory.mktemp("swift-programs")
    package = root / "examples/swift/programs"
    leftovers = shutil.ignore_patterns(".build")
    shutil.copytree(sdk("swift", "bare"), root / "sdk/swift", ignore=leftovers)
    shutil.copytree(REPO / "examples/swift/programs", package, ignore=leftovers)
    add_target(package, "testTarget", "RuntimeTests", HERE / "runtime")
    return build(package, "--build-tests")
