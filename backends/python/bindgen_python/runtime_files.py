"""Chooses the runtime's files for each form of package, and renders those that hold tables."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from bindgen.backend import (
    LIBRARY_NAMES,
    LIMITS,
    MISSING_LIBRARY_HINT,
    OLDEST_TENSORFLOW,
    OPERATORS,
    TENSORFLOW_VERSION,
    Context,
    DType,
    ErrorCode,
    c_functions,
    field_numbers,
)
from bindgen_python import literals
from bindgen_python.layout import explode, tuple_of
from bindgen_python.rule_files import rule_files

_IMPORT = re.compile(r"from (\.+)([\w.]+) import")
_CALLED_OP = re.compile(r'\b(?:op|apply)\(\s*"(\w+)"')
_C_API, _FIELDS = "_library/c_api.py", "_library/fields.py"
_KINDS = {"signed": "INT", "unsigned": "INT", "quantized": "INT"}
#: The letters that the `struct` module has for elements, by family and size.
_STRUCT_CODES = {
    "bool": {1: "?"},
    "signed": {1: "b", 2: "h", 4: "i", 8: "q"},
    "unsigned": {1: "B", 2: "H", 4: "I", 8: "Q"},
    "float": {2: "e", 4: "f", 8: "d"},
}
_METHODS = {
    "+": "add",
    "-": "sub",
    "*": "mul",
    "/": "truediv",
    "//": "floordiv",
    "%": "mod",
    "**": "pow",
    "@": "matmul",
    "&": "and",
    "|": "or",
    "^": "xor",
    "<<": "lshift",
    ">>": "rshift",
    "~": "invert",
    "neg": "neg",
    "abs": "abs",
}
_COMPARISONS = {"==": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"}


class Method(NamedTuple):
    header: str
    symbol: str
    operands: str


def own_runtime(context: Context, wrapped: Iterable[str]) -> dict[str, str]:
    """With `kernel`, which loads only on request, since a later add-on may need it."""
    sources = _sources(context)
    called = [name for text in sources.values() for name in _CALLED_OP.findall(text)]
    program = context.program([*wrapped, *called])
    sources["_values/operators.py"] = _operators(context, program.operators)
    names = [it for it in sources if it.endswith(".py") and not it.startswith("_stock")]
    return _with_imports(context, sources, names) | rule_files(context, program, "")


def stock_runtime(context: Context, has_kernels: bool) -> dict[str, str]:
    """TensorFlow's own package runs the ops. It has no way to register a kernel."""
    sources = _sources(context)
    sources["runtime.py"] = sources["_stock_runtime.py"]
    sources["_values/operators.py"] = _operators(context, {})
    return _with_imports(context, sources, ["runtime.py", *["kernel.py"] * has_kernels])


def imported_files(path: str, source: str) -> list[str]:
    """The files of the runtime that one of them imports."""
    return [
        "/".join((*path.split("/")[: -len(dots)], *module.split("."))) + ".py"
        for dots, module in _IMPORT.findall(source)
    ]


def _sources(context: Context) -> dict[str, str]:
    members = {literals.dtype_name(it): _dtype(it) for it in DType}
    return {
        **context.resources("runtime"),
        "_constants.py": _constants(context),
        "_values/dtype_table.py": context.render("dtype_table.py.mako", members=members),
        _C_API: "",
        _FIELDS: "",
    }


def _with_imports(context: Context, sources: dict[str, str], names: list[str]) -> dict[str, str]:
    chosen = {}
    while names:
        if (name := names.pop()) not in chosen and name in sources:
            chosen[name] = sources[name]
            names += imported_files(name, sources[name])
            if folder := name.rpartition("/")[0]:
                names.append(f"{folder}/__init__.py")
    text = "\n".join(chosen.values())
    if _FIELDS in chosen:
        messages = {name: it for name, it in field_numbers().items() if name in text}
        chosen[_FIELDS] = context.render("fields.py.mako", messages=messages)
    if _C_API in chosen:
        chosen[_C_API] = _c_api(context, text)
    return dict(sorted(chosen.items()))


def _c_api(context: Context, text: str) -> str:
    prototypes = [
        tuple_of([f'"{kind}"' for kind in (it.result, *it.parameters)], 4, f'"{it.name}": ')
        for it in c_functions([text])
    ]
    return context.render(
        "c_api.py.mako",
        library_names=LIBRARY_NAMES,
        hint=literals.string(MISSING_LIBRARY_HINT),
        prototypes=prototypes,
    )


def _constants(context: Context) -> str:
    names = [
        f"{literals.string(op.name)}: {literals.string(name)}"
        for op in context.model.ops
        if op.behaviour.resource and (name := op.behaviour.resource.anonymous_name)
    ]
    return context.render(
        "constants.py.mako",
        made_for=TENSORFLOW_VERSION,
        oldest=OLDEST_TENSORFLOW,
        limits=LIMITS,
        anonymous_names=explode("{", names, "}", 0) if names else "{}",
        codes=[code for code in ErrorCode if code],
    )


def _dtype(dtype: DType) -> str:
    items = [str(dtype.value), f"Kind.{_KINDS.get(dtype.family, dtype.family.upper())}"]
    items.append(str(dtype.size))
    family = dtype.family
    if family == "quantized":
        family = "unsigned" if dtype.name.startswith("QU") else "signed"
    # A name such as BFLOAT16, FLOAT8_E5M2 or INT4 says that the bits are laid out otherwise.
    name = literals.dtype_name(dtype)
    if name == "BOOL" or re.fullmatch(rf"(?:Q?U?INT|FLOAT){dtype.size * 8}", name):
        items.append(f'"{_STRUCT_CODES[family][dtype.size]}"')
    return ", ".join(items)


def _operators(context: Context, symbols: Mapping[str, object]) -> str:
    methods = [method for symbol in symbols for method in _methods(symbol)]
    return context.render("operators.py.mako", methods=methods)


def _methods(symbol: str) -> Iterator[Method]:
    name = _METHODS.get(symbol) or _COMPARISONS[symbol]
    if OPERATORS[symbol][1] == 1:
        yield Method(f"def __{name}__(self) -> Result:", symbol, "self")
        return
    header = "def __{}__(self, other: Operand) -> Result:"
    if symbol in ("==", "!="):
        header = "def __{}__(self, other: object) -> Result:  # type: ignore[override]"
    yield Method(header.format(name), symbol, "self, other")
    if symbol in _METHODS:
        yield Method(header.format(f"r{name}"), symbol, "other, self")
