"""Runs the Go tests of the runtime folder on the real library."""

import re
from pathlib import Path

import pytest

import bindgen
import bindgen_go
from devices.mock import build_mock_device
from go.gotools import HERE, declared_tests, go, make_module, passed_tests, read_sources
from support import require_tool, run

pytestmark = pytest.mark.slow

SOURCES = read_sources(HERE / "runtime")
MEMORY_TESTS = declared_tests(SOURCES["memory_test.go"])
PROCESS_TESTS = declared_tests(SOURCES["process_test.go"])
OTHER_TESTS = [
    it for it in declared_tests("".join(SOURCES.values())) if it not in MEMORY_TESTS + PROCESS_TESTS
]
MODEL_FILES = re.compile("model|checkpoint|signature|example")


@pytest.fixture(scope="module")
def inputs(tmp_path_factory, tensorflow_library, saved_model):
    library = tmp_path_factory.mktemp("op_library") / "ops.so"
    (framework,) = tensorflow_library.parent.glob("libtensorflow_framework*.2")
    run(require_tool("gcc"), "-shared", "-fPIC", "-o", library, HERE / "op_library.c", framework)
    return {"SAVED_MODEL": saved_model, "OP_LIBRARY": library}


@pytest.fixture(scope="module")
def module(tmp_path_factory):
    """The tests, beside an SDK of the bundled ops that they mention."""
    root = tmp_path_factory.mktemp("runtime")
    mentioned = set(re.findall(r"\b(?:op|eager)\.(\w+)", "".join(SOURCES.values())))
    used = [op.name for op in bindgen.load().ops if op.name in mentioned]
    bindgen.generate(targets=["go"], out=root, include=used, visibility="all")
    return make_module(root / "user", root / "go", SOURCES)


@pytest.fixture(scope="module")
def program(module):
    go("test", "-c", "-vet=all", "-o", "tests", cwd=module)
    return module / "tests"


def assert_pass(program, tests, env):
    result = run(program, "-test.v", f"-test.run=^({'|'.join(tests)})$", env=env)
    assert passed_tests(result) == tests


def test_runtime(program, inputs):
    assert_pass(program, OTHER_TESTS, inputs)


# Each has a process of its own, where no memory freed earlier can hide a leak.
@pytest.mark.parametrize("name", MEMORY_TESTS)
def test_memory(program, tensorflow_library, name):
    assert_pass(program, [name], {})


def test_runtime_under_race_and_cgocheck2(module, inputs):
    flags = ["-race", "-vet=off"]
    go("test", "-c", *flags, "-o", "racing", cwd=module, env={"GOEXPERIMENT": "cgocheck2"})
    assert_pass(module / "racing", OTHER_TESTS, inputs)


@pytest.fixture(scope="module")
def mock_device(tmp_path_factory, tensorflow_library):
    return build_mock_device(tmp_path_factory.mktemp("mock"), tensorflow_library)


# Each fixes the settings of its process.
@pytest.mark.parametrize("name", [it for it in PROCESS_TESTS if "Old" not in it])
def test_process(program, inputs, mock_device, name):
    assert_pass(program, [name], {**inputs, "MOCK_DEVICE": mock_device, "MOCK_DEVICES": 3})


def test_the_oldest_library(program, inputs, old_library):
    tests = ["TestAnOldLibrarySaysWhatItLacks", "TestTheOldLibraryTrains"]
    assert_pass(program, tests, {"OLD_LIBRARY": old_library})
    chosen = "".join(SOURCES[f"{it}_test.go"] for it in ("behaviour", "cancel", "control_gradient"))
    tests = [it for it in OTHER_TESTS if it in declared_tests(chosen)]
    assert_pass(program, tests, {"TENSORFLOW_LIBRARY": old_library})


def test_a_static_program_gets_an_error(module, tensorflow_library):
    source = (
        'package main\nimport tf "tfsdk/tensorflow"\nfunc main() { println(tf.Load().Error()) }'
    )
    folder = make_module(module.with_name("static"), module.with_name("go"), {"main.go": source})
    go("build", "-ldflags=-linkmode=external -extldflags=-static", "-o", "static", cwd=folder)
    assert "statically linked program cannot load" in run(folder / "static").stderr


def test_the_start_of_an_op_library_needs_no_main_on_macos(module, tmp_path):
    source = module.with_name("go") / "tensorflow/kernel/oplib/load.c"
    run(require_tool("clang"), "-target", "arm64-apple-macos11", "-S", source, cwd=tmp_path)
    assembly = (tmp_path / "load.s").read_text(encoding="utf-8")
    assert "_tfgoOnLoad" in assembly and not re.search(r"\b_main\b|weak_reference", assembly)


def test_the_runtime_names_few_ops():
    folder = Path(bindgen_go.__file__).parent / "runtime"
    sources = read_sources(folder)
    own = [text for path, text in sources.items() if not MODEL_FILES.search(path)]
    named = set(re.findall(r'"([A-Z]\w+)"', "".join(own))) & {op.name for op in bindgen.load().ops}
    assert 10 < len(named) <= 26
    assert "TF_AddGradients" not in "".join(sources.values())
