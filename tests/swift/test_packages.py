"""Whatever is generated builds without a warning and is clean under swift-format."""

import shutil

import pytest

import bindgen
from random_ops import write_random_inputs
from support import HARD_API_DEFS, HARD_OPS, REPO, run
from swift.swifttools import HERE, LEFTOVERS, add_on, add_target, build, lint

pytestmark = pytest.mark.slow

AWKWARD_HEADER = """swift-tools-version: 4.0
swift-format-ignore-file
Ends in a backslash \\
*/ "quoted" \\(x) <#placeholder#> é
Ends in a trigraph ??/
"""

HANDWRITTEN = (
    "benchmarks/swift",
    "examples/custom-op/swift/running-sum/Sources",
    "examples/swift/programs/Sources",
)

FIRST_USE = """import Mine
do { print(try Ops.addV2(Tensor<Float>(1), Tensor(2)).scalar) } catch { print(error) }
"""


def generate(folder, **settings):
    bindgen.generate(targets=["swift"], out=folder, **settings)
    return folder / "swift"


def test_sdk_is_clean(sdk):
    """test_verify.py lints and builds the bare and hard SDKs."""
    package = sdk("swift", "full")
    lint(package / "Package.swift", package / "Sources")
    build(package)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_random_ops_are_clean(tmp_path, seed):
    ops, api_defs = write_random_inputs(tmp_path, seed, 150)
    kernels = ["*"] if seed == 1 else []
    package = generate(tmp_path, ops=[ops], api_defs=[api_defs], visibility="all", kernels=kernels)
    lint(package)
    build(package)


def test_the_hard_cases_with_kernels_as_an_add_on_to_themselves(sdk, tmp_path):
    """So the SDK declares every protocol and namespace that the add-on needs too."""
    shutil.copytree(sdk("swift", "hard"), tmp_path / "sdk/swift", ignore=LEFTOVERS)
    inputs = {"ops": [HARD_OPS], "api_defs": [HARD_API_DEFS], "visibility": "all"}
    package = add_on(tmp_path / "out", "More", kernels=["*"], **inputs)
    lint(package)
    build(package)


def test_one_op_without_outputs_under_an_awkward_header(tmp_path):
    header = tmp_path / "header.txt"
    header.write_text(AWKWARD_HEADER, encoding="utf-8")
    package = generate(
        tmp_path / "out",
        ops=[HARD_OPS],
        api_defs=[HARD_API_DEFS],
        include=["NoOutputs"],
        header=header,
    )
    lint(package)
    build(package)


def test_a_release_build_under_another_name_with_and_without_the_library(
    tmp_path, tensorflow_library
):
    package = generate(tmp_path, include=["AddV2"], options={"swift": {"module": "Mine"}})
    add_target(package, "executableTarget", "App", FIRST_USE, ["Mine"])
    # In release mode, because the optimiser can reject code that a debug build accepts.
    build(package, "-c", "release")
    program = package / ".build/release/App"
    assert run(program).stdout == "3.0\n"
    (message,) = run(program, env={"TENSORFLOW_LIBRARY": tmp_path / "none.so"}).stdout.splitlines()
    assert "none.so" in message
    assert "pip install tensorflow" in message


def test_handwritten_swift_is_formatted():
    lint(HERE, *[REPO / folder for folder in HANDWRITTEN])
