"""Finds TensorFlow's C library without loading it."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path

from bindgen.diagnostics import Location, error

#: Runtimes try these in order when TENSORFLOW_LIBRARY is not set.
LIBRARY_NAMES = (
    "libtensorflow.so.2",
    "libtensorflow.2.dylib",
    "libtensorflow.dylib",
    "libtensorflow_cc.so.2",
    "libtensorflow_cc.2.dylib",
    "libtensorflow.so",
)


def wheel_folder() -> Path | None:
    """The package folder of an installed TensorFlow wheel, which is not imported."""
    spec = find_spec("tensorflow")
    return Path(spec.origin).parent if spec and spec.origin else None


def find_library() -> Path:
    """The file in TENSORFLOW_LIBRARY, else an installed wheel's library, else the system's."""
    if named := os.environ.get("TENSORFLOW_LIBRARY"):
        if not os.path.isfile(named):
            message, hint = "TENSORFLOW_LIBRARY names no file", "correct the variable, or unset it"
            raise error("no-tensorflow", Location(named), message, hint)
        return Path(named).absolute()
    import sysconfig

    folders = [
        wheel_folder(),
        *os.environ.get("LD_LIBRARY_PATH", "").split(os.pathsep),
        *os.environ.get("DYLD_LIBRARY_PATH", "").split(os.pathsep),
        Path(sys.prefix, "lib"),
        "/usr/local/lib",
        "/opt/homebrew/lib",
        f"/usr/lib/{sysconfig.get_config_var('MULTIARCH')}",
        "/usr/lib64",
        "/usr/lib",
    ]
    for folder in filter(None, folders):
        for name in LIBRARY_NAMES:
            if os.path.isfile(path := Path(folder, name)):
                return path.absolute()
    raise error(
        "no-tensorflow",
        Location("tensorflow"),
        "TensorFlow's C library was not found",
        "run `pip install tensorflow`, or set TENSORFLOW_LIBRARY to a libtensorflow",
    )
