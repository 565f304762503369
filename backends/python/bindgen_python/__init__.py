"""The Python backend: an installable, typed package over TensorFlow's C API."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar

from bindgen.backend import (
    LIBRARY_NAMES,
    MISSING_LIBRARY_HINT,
    Backend,
    Context,
    File,
    Op,
    Option,
    Symbol,
    c_functions,
)
from bindgen_python import literals
from bindgen_python.layout import tuple_of
from bindgen_python.modules import namespaces, wrapper_modules
from bindgen_python.naming import KEYWORDS, Names
from bindgen_python.views import Function, Wrapper, WrapperBuilder

if TYPE_CHECKING:
    from bindgen_python.harness import PythonHarness

_TAKEN_PACKAGES = "|".join([*sorted(KEYWORDS), "ml_dtypes", "numpy", "tensorflow"])
# Python, mypy and ruff obey these in a comment. A backslash after the word disarms each.
_DIRECTIVE = re.compile(
    r"coding(?=[:=])|(?:^|(?<=#))\s*"
    r"(?:(?:type|mypy|pyright|ruff|flake8|fmt|yapf|isort)(?=\s*:)|no(?=qa))",
    re.IGNORECASE | re.MULTILINE,
)


class PythonBackend(Backend[Wrapper]):
    surface = 1
    title = "Python"
    summary = "A typed Python package that needs no compiler and never imports tensorflow"
    options = (
        Option(
            "package",
            "tfsdk",
            "the name of the package and of its distribution",
            pattern=rf"(?!(?:{_TAKEN_PACKAGES})$)[a-z](?:[a-z0-9_]*[a-z0-9])?",
        ),
        Option("version", "0.1.0", "the distribution's version", pattern=r"[0-9]+(?:\.[0-9]+)*"),
    )
    comment_markers: ClassVar[Mapping[str, str]] = {".py": "#", ".toml": "#"}

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._package = str(context.options["package"])
        self._names = Names(context)

    def view(self, op: Op) -> Wrapper:
        return WrapperBuilder(op, self._names, self.context).build()

    def files(self, views: Sequence[Wrapper]) -> Iterator[File]:
        render, package = self.context.render, self._package
        version = self.context.options["version"]
        yield File(
            "pyproject.toml", render("pyproject.toml.mako", package=package, version=version)
        )
        yield File("README.md", render("README.md.mako", package=package))
        yield from self._runtime()
        for module in wrapper_modules(views):
            yield File(f"{package}/ops/{module.name}.py", render("wrappers.py.mako", module=module))
        for namespace in namespaces(views):
            path = "/".join((package, "ops", *namespace.path, "__init__.py"))
            yield File(path, render("namespace.py.mako", namespace=namespace))

    def _runtime(self) -> Iterator[File]:
        resources = self.context.resources("runtime")
        sources = {name: text for name, text in resources.items() if name.endswith(".py")}
        prototypes = [
            tuple_of([f'"{kind}"' for kind in (it.result, *it.parameters)], 4, f'"{it.name}": ')
            for it in c_functions(sources.values())
        ]
        sources["_c_api.py"] = self.context.render(
            "c_api.py.mako",
            library_names=LIBRARY_NAMES,
            hint=literals.string(MISSING_LIBRARY_HINT),
            prototypes=prototypes,
        )
        sources["py.typed"] = ""
        return (File(f"{self._package}/{name}", text) for name, text in sources.items())

    def symbols(self, view: Wrapper) -> list[Symbol]:
        prefix = f"{self._package}.ops"
        signature = (tuple(view.parameters), tuple(view.results))
        main = view.functions[0]
        symbols = [Symbol(f"{prefix}.{main.name}", "wrapper", _declaration(main), *signature)]
        for alias, function in view.aliases:
            name = ".".join((prefix, *alias.namespace, alias.name))
            symbols.append(Symbol(name, "alias", _declaration(function), *signature))
        if view.result_class:
            lines = [f"    {field.name}: {field.type}" for field in view.fields]
            text = "\n".join((f"class {view.result_class}(NamedTuple):", *lines))
            symbols.append(Symbol(f"{prefix}.{view.result_class}", "support", text))
        return symbols

    def harness(self) -> "PythonHarness":
        from bindgen_python.harness import PythonHarness

        return PythonHarness(self.context)

    def comment(self, marker: str, text: str) -> str:
        return super().comment(marker, _DIRECTIVE.sub(r"\g<0>\\", text))


def _declaration(function: Function) -> str:
    return f"{function.decorator}\n{function.header}".lstrip()
