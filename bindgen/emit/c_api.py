"""TensorFlow's C functions, listed once for every runtime."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from bindgen.diagnostics import listing
from bindgen.emit.templates import Renderer
from bindgen.tensorflow.locate import LIBRARY_NAMES
from bindgen_specs import C_API
from bindgen_specs.constants import OLDEST_TENSORFLOW, TENSORFLOW_VERSION

MISSING_LIBRARY_HINT = (
    "Install libtensorflow, or run `pip install tensorflow` and set TENSORFLOW_LIBRARY "
    "to the wheel's libtensorflow_cc.so.2, whose path `bindgen locate` prints."
)

_RENDERER = Renderer([C_API])
_PROTOTYPE = re.compile(r"^(?!//)(.+) (\w+)\((.*)\);$", re.MULTILINE)
_MENTION = re.compile(r"TFE?_\w+")
_CALL = re.compile(r"\b(TFE?_[A-Z]+[a-z]\w*)\)?\(")
_COMMENT = re.compile(r"(?://|# ).*|/\*(?s:.*?)\*/")


class CFunction(NamedTuple):
    """A prototype, with its types spelled as in C."""

    name: str
    result: str
    parameters: tuple[str, ...]

    @property
    def parameter_list(self) -> str:
        return ", ".join(f"{kind} a{i}" for i, kind in enumerate(self.parameters)) or "void"

    def forward(self, table: str) -> str:
        """The statement that passes this call on to the pointer in `table`."""
        arguments = ", ".join(f"a{i}" for i in range(len(self.parameters)))
        call = f"{table}.{self.name}({arguments});"
        return call if self.result == "void" else f"return {call}"


class CShim(NamedTuple):
    header: str
    source: str


def c_types() -> str:
    """The typedefs that the prototypes use."""
    return (C_API / "types.h").read_text(encoding="utf-8")


def c_functions(runtime: Iterable[str]) -> list[CFunction]:
    """The functions that these source texts mention, so that no other symbol is required.

    Raises `LookupError` if the texts call one that bindgen has no prototype for.
    """
    text = "\n".join(runtime)
    mentioned = set(_MENTION.findall(text))
    functions = [function for function in _all_functions() if function.name in mentioned]
    known = {function.name for function in functions} | set(_MENTION.findall(c_types()))
    if any(name + "(" in text or name + ")(" in text for name in mentioned - known):
        called = set(_CALL.findall(_COMMENT.sub("", text)))
        if unknown := called - known:
            raise LookupError(f"bindgen knows no C function named {listing(unknown)}")
    return functions


@cache
def _all_functions() -> list[CFunction]:
    return [
        CFunction(name, result, () if parameters == "void" else tuple(parameters.split(", ")))
        for result, name, parameters in _PROTOTYPE.findall(
            (C_API / "functions.h").read_text(encoding="utf-8")
        )
    ]


def c_shim(runtime: Iterable[str], *, prefix: str, header_name: str) -> CShim:
    """C glue that offers each mentioned function under its own name, bound by `<prefix>_open`."""
    values = {
        "prefix": prefix,
        "guard": f"{prefix.upper()}_C_API_H",
        "header_name": header_name,
        "types": c_types(),
        "functions": c_functions(runtime),
        "library_names": LIBRARY_NAMES,
        "oldest": OLDEST_TENSORFLOW,
        "version": TENSORFLOW_VERSION,
        "hint": MISSING_LIBRARY_HINT,
    }
    return CShim(_RENDERER.render("shim.h.mako", values), _RENDERER.render("shim.c.mako", values))
