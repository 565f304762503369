"""Builds the pluggable device that stands in for a GPU."""

from pathlib import Path

from support import require_tool, run


def build_mock_device(folder, library):
    """The path of the plug-in. `library` is the wheel's, which has the headers beside it."""
    plugin, wheel = folder / "libmock_device.so", Path(library).parent
    source = Path(__file__).with_name("mock_device.c")
    # Linked to TensorFlow, it loads even where the library's symbols are not global.
    linked = (f"-L{wheel}", "-l:libtensorflow_framework.so.2", "-l:libtensorflow_cc.so.2")
    flags = ("-std=gnu11", "-shared", "-fPIC", "-I", wheel / "include", f"-Wl,-rpath,{wheel}")
    run(require_tool("cc"), *flags, source, "-o", plugin, *linked)
    return plugin
