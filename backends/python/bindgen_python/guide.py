"""What the docs say of the package as a whole. Its runtime is read from the sources."""

import ast
import inspect
import re
from collections.abc import Iterator, Mapping

from bindgen.backend import EXAMPLE_PLACE, EXAMPLE_WIDTH, Declaration, Guide, Wrapping

_WRAPPING = Wrapping(EXAMPLE_WIDTH, 4)
_SHOWN_DECORATORS = ("property", "classmethod", "staticmethod")
_PARAMETER = re.compile(r"(?:[^,\[\]()]|[\[(](?:[^\[\]()]|\[[^\[\]]*\])*[\])])+")


def guide(package: str, runtime: str, sources: Mapping[str, str]) -> Guide:
    """`runtime` is the package that an add-on runs on."""
    if not runtime:
        imports = f"from {package} import DType, constant, ops"
    elif runtime == "tensorflow":
        imports = f"from tensorflow import constant\n\nfrom {package} import ops"
        imports += f"\nfrom {package}.runtime import DType"
    else:
        imports = f"from {package} import ops\nfrom {runtime} import DType, constant"
    return Guide(
        "pip install ./sdk/python",
        f"{imports}\n\n# {EXAMPLE_PLACE}\n",
        () if runtime else sorted(_exports(package, sources)),
    )


def _exports(package: str, sources: Mapping[str, str]) -> Iterator[Declaration]:
    for node in ast.parse(sources["__init__.py"]).body:
        for imported in ast.walk(node):
            if not (isinstance(imported, ast.ImportFrom) and imported.level and imported.module):
                continue
            names = {alias.name for alias in imported.names}
            source = sources.get(imported.module.replace(".", "/") + ".py", "")
            yield from _declarations(f"{package}.", ast.parse(source).body, names)


def _declarations(
    prefix: str, body: list[ast.stmt], names: set[str] | None = None
) -> Iterator[Declaration]:
    # Of overloads, the last one has the docstring.
    nodes = {it.name: it for it in body if isinstance(it, ast.FunctionDef | ast.ClassDef)}
    for name, node in nodes.items():
        is_public = name in ("__init__", "__call__") or not name.startswith("_")
        if not is_public or (names is not None and name not in names):
            continue
        doc = inspect.cleandoc(ast.get_docstring(node) or "")
        if isinstance(node, ast.ClassDef):
            members = list(_declarations(f"{prefix}{name}.", node.body))
            yield Declaration(prefix + name, f"class {name}", doc, members)
        else:
            yield Declaration(prefix + name, _signature(node), doc)


def _signature(node: ast.FunctionDef) -> str:
    marks = [f"@{it}\n" for it in map(ast.unparse, node.decorator_list) if it in _SHOWN_DECORATORS]
    parameters = [it.strip() for it in _PARAMETER.findall(ast.unparse(node.args))]
    spaced = [it.replace("=", " = ", 1) if ":" in it else it for it in parameters]
    result = f" -> {ast.unparse(node.returns)}" if node.returns else ""
    return "".join(marks) + _WRAPPING.fit(f"def {node.name}(", spaced, f"){result}", 0)
