"""Chooses the runtime's files for each form of package."""

import re
from collections.abc import Iterable

from bindgen.backend import LIBRARY_NAMES, MISSING_LIBRARY_HINT, Context, c_functions
from bindgen_python import literals
from bindgen_python.layout import tuple_of

_IMPORT = re.compile(r"^ *from (\.+)([\w.]+) import", re.MULTILINE)
_C_API = "_library/c_api.py"


def own_runtime(context: Context) -> dict[str, str]:
    """With `kernel`, which loads only on request, since a later add-on may need it."""
    sources = _sources(context)
    names = [it for it in sources if it.endswith(".py") and not it.startswith("_stock")]
    return _with_imports(context, sources, names)


def stock_runtime(context: Context, has_kernels: bool) -> dict[str, str]:
    """TensorFlow's own package runs the ops. It has no way to register a kernel."""
    sources = _sources(context)
    sources["runtime.py"] = sources["_stock_runtime.py"]
    return _with_imports(context, sources, ["runtime.py", *["kernel.py"] * has_kernels])


def _sources(context: Context) -> dict[str, str]:
    return {**context.resources("runtime"), _C_API: ""}


def imported_files(path: str, source: str) -> list[str]:
    """The files of the runtime that one of them imports."""
    return [
        "/".join((*path.split("/")[: -len(dots)], *module.split("."))) + ".py"
        for dots, module in _IMPORT.findall(source)
    ]


def _with_imports(context: Context, sources: dict[str, str], names: list[str]) -> dict[str, str]:
    chosen = {}
    while names:
        if (name := names.pop()) not in chosen and name in sources:
            chosen[name] = sources[name]
            names += imported_files(name, sources[name])
            if folder := name.rpartition("/")[0]:
                names.append(f"{folder}/__init__.py")
    if _C_API in chosen:
        chosen[_C_API] = _c_api(context, chosen.values())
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
