"""The runtime's folders are layers, and no file imports itself by way of others."""

from graphlib import TopologicalSorter
from pathlib import Path

import bindgen_python
from bindgen_python.runtime_files import imported_files

RUNTIME = Path(bindgen_python.__file__).parent / "runtime"
LAYERS = [
    "_constants",
    "errors",
    "_library",
    "_values",
    "_graphs",
    "_calls",
    "_training",
    "_models",
]
IMPORTS = {
    (name := path.relative_to(RUNTIME).as_posix()): imported_files(name, path.read_text())
    for path in RUNTIME.rglob("*.py")
}


def layer(path):
    top = path.partition("/")[0].removesuffix(".py")
    return LAYERS.index(top) if top in LAYERS else len(LAYERS)


def test_no_cycle_even_for_type_checkers():
    order = list(TopologicalSorter(IMPORTS).static_order())
    assert order.index("_values/tensor.py") < order.index("_calls/op.py")


def test_a_folder_imports_only_those_before_it():
    upward = [(a, b) for a, imported in IMPORTS.items() for b in imported if layer(b) > layer(a)]
    assert upward == []
