"""Runs the Go tests of the runtime folder on the real library."""

import re

import pytest

import bindgen
from go.gotools import HERE, declared_tests, go, make_module, passed_tests, read_sources
from support import require_tool, run

pytestmark = pytest.mark.slow

SOURCES = read_sources(HERE / "runtime")
MEMORY_TESTS = declared_tests(SOURCES["memory_test.go"])
OTHER_TESTS = [t for t in declared_tests("".join(SOURCES.values())) if t not in MEMORY_TESTS]


@pytest.fixture(scope="module")
def inputs(tmp_path_factory, tensorflow_library, saved_model):
    library = tmp_path_factory.mktemp("op_library") / "ops.so"
    (framework,) = tensorflow_library.parent.glob("libtensorflow_framework*.2")
    run(require_tool("gcc"), "-shared", "-fPIC", "-o", library, HERE / "op_library.c", framework)
    return {"SAVED_MODEL": saved_model, "OP_LIBRARY": library}


@pytest.fixture(scope="module")
def program(tmp_path_factory, sdk):
    folder = make_module(tmp_path_factory.mktemp("runtime"), sdk("go", "full"), SOURCES)
    go("test", "-c", "-vet=all", "-o", "tests", cwd=folder)
    return folder / "tests"


def assert_pass(program, tests, env):
    result = run(program, "-test.v", f"-test.run=^({'|'.join(tests)})$", env=env)
    assert passed_tests(result) == tests


def test_runtime(program, inputs):
    assert_pass(program, OTHER_TESTS, inputs)


# Each has a process of its own, where no memory freed earlier can hide a leak.
@pytest.mark.parametrize("name", MEMORY_TESTS)
def test_memory(program, tensorflow_library, name):
    assert_pass(program, [name], {})


def test_runtime_under_race_and_cgocheck2(tmp_path, tf_data, inputs):
    sources = {"ops": [tf_data / "ops.pbtxt"], "api_defs": [tf_data / "base_api"]}
    mentioned = set(re.findall(r"\b(?:op|eager)\.(\w+)", "".join(SOURCES.values())))
    used = [op.name for op in bindgen.load(**sources).ops if op.name in mentioned]
    bindgen.generate(**sources, targets=["go"], out=tmp_path, include=used, visibility="all")
    folder = make_module(tmp_path / "user", tmp_path / "go", SOURCES)
    flags = ["-race", "-vet=off"]
    go("test", "-c", *flags, "-o", "tests", cwd=folder, env={"GOEXPERIMENT": "cgocheck2"})
    assert_pass(folder / "tests", OTHER_TESTS, inputs)
