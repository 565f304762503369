import sys

import pytest

from bindgen.backend import c_shim
from core.helpers import write
from support import require_tool, run

pytestmark = pytest.mark.slow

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
