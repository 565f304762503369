import random
import sys
from pathlib import Path

import pytest

from bindgen.backend import TENSORFLOW_VERSION, c_functions, c_shim, quote_bytes
from core.helpers import write
from support import require_tool, run

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


PROBE = """
#include "shim.h"
const char* version(void) { return probe_open() ? probe_open() : TF_Version(); }
"""
CALLER = """
import ctypes, sys
*_, probe = map(ctypes.CDLL, sys.argv[1:])
probe.version.restype = ctypes.c_char_p
print(probe.version().decode())
"""


def test_a_loaded_tensorflow_wins_and_a_missing_one_gives_the_hint(tensorflow_library):
    shim = c_shim([PROBE], prefix="probe", header_name="shim.h")
    write("shim.h", shim.header)
    sources = [write("shim.c", shim.source), write("probe.c", PROBE)]
    run(require_tool("gcc"), "-Wall", "-Werror", "-shared", "-fPIC", "-o", "probe.so", *sources)

    def version(*loaded, **env):
        return run(sys.executable, "-c", CALLER, *loaded, "./probe.so", env=env).stdout

    assert version().startswith("2.")
    assert version(tensorflow_library, TENSORFLOW_LIBRARY="gone.so") == version()
    missing = version(TENSORFLOW_LIBRARY="gone.so")
    assert "gone.so" in missing
    assert "pip install tensorflow" in missing


OPENER = """
#include <cstdio>
#include "shim.h"
int main(int count, char** paths) {
  for (int i = 1; i < count; i++) {
    const char* problem = probe_open_path(paths[i]);
    std::puts(problem ? problem : TF_Version());
  }
}
"""


@pytest.fixture
def opener():
    """A C++ program that opens each of its arguments, and prints the version or the problem."""
    shim = c_shim([OPENER], prefix="probe", header_name="shim.h")
    write("shim.h", shim.header)
    run(require_tool("gcc"), "-Wall", "-Werror", "-c", write("shim.c", shim.source))
    run(require_tool("g++"), "-Wall", "-Werror", "-o", "opener", write("main.cc", OPENER), "shim.o")
    return lambda *paths: run("./opener", *paths).stdout.splitlines()


def fake_library(version):
    source = write("fake.c", f'const char* TF_Version(void) {{ return "{version}"; }}')
    run("gcc", "-shared", "-fPIC", "-o", f"fake-{version}.so", source)
    return f"./fake-{version}.so"


def test_a_path_opens_after_a_failure_and_a_second_library_is_refused(opener):
    first, second = fake_library("2.20.0"), fake_library("2.21.0")
    missing, opened, again, refused = opener("./gone.so", first, first, second)
    assert "gone.so" in missing
    assert opened == again == "2.20.0"
    assert "another TensorFlow is loaded" in refused


def test_an_old_library_is_refused_with_both_versions(opener):
    (problem,) = opener(fake_library("2.9.1"))
    assert "TensorFlow 2.9.1" in problem
    assert f"TensorFlow {TENSORFLOW_VERSION}" in problem


def test_a_call_of_an_unknown_function_is_reported():
    with pytest.raises(LookupError, match="TF_NewStatuz"):
        c_functions(["TF_Status* status = TF_NewStatuz();"])
    harmless = "// TF_Elsewhere() is not needed\nTF_DataType(TF_OK); TF_Version();"
    assert [it.name for it in c_functions([harmless])] == ["TF_Version"]


def test_c_reads_quoted_bytes_as_they_were():
    generator = random.Random(7)
    texts = [bytes(generator.choices(b'\0\x01\xffaF9g?/=\\"\n', k=8)) for _ in range(300)]
    writes = "".join(f"fwrite({quote_bytes(it)}, 1, 8, out);\n" for it in texts)
    source = f'#include <stdio.h>\nint main(void) {{ FILE* out = fopen("out", "wb");\n{writes}}}'
    run(require_tool("gcc"), "-std=c11", "-Wall", "-Werror", "-o", "echo", write("echo.c", source))
    run("./echo")
    assert Path("out").read_bytes() == b"".join(texts)
