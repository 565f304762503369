"""Chooses the runtime's files for each form of package."""

import re
from collections.abc import Iterable

from bindgen.backend import LIBRARY_NAMES, MISSING_LIBRARY_HINT, Context, c_functions
from bindgen_python import literals
from bindgen_python.layout import tuple_of

_IMPORT = re.compile(r"^ *from \.(\w+) import", re.MULTILINE)


def own_runtime(context: Context) -> dict[str, str]:
    """With `kernel`, which loads only on request, since a later add-on may need it."""
    return _with_imports(context, _sources(context), ["__init__.py", "runtime.py", "kernel.py"])


def stock_runtime(context: Context, has_kernels: bool) -> dict[str, str]:
    """TensorFlow's own package runs the ops. It has no way to register a kernel."""
    sources = _sources(context)
    sources["runtime.py"] = sources["_stock_runtime.py"]
    return _with_imports(context, sources, ["runtime.py", *["kernel.py"] * has_kernels])


def _sources(context: Context) -> dict[str, str]:
    return {**context.resources("runtime"), "_c_api.py": ""}


def _with_imports(context: Context, sources: dict[str, str], names: list[str]) -> dict[str, str]:
    chosen = {}
    while names:
        if (name := names.pop()) not in chosen:
            chosen[name] = sources[name]
            names += [f"{module}.py" for module in _IMPORT.findall(sources[name])]
    if "_c_api.py" in chosen:
        chosen["_c_api.py"] = _c_api(context, chosen.values())
    return dict(sorted(chosen.items()))


def _c_api(context: Context, sources: Iterable[str]) -> str:
    prototypes = [
        tuple_of([f'"{kind}"' for kind in (it.result, *it.parameters)], 4, f'"{it.name}": ')
        for it in c_functions(sources)
    ]
    return context.render(
        "c_api.py.mako",
        library_names=LIBRARY_NAMES,
        hint=literals.string(MISSING_LIBRARY_HINT),
        prototypes=prototypes,
    )
