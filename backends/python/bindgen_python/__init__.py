"""The Python backend: an installable, typed package over TensorFlow's C API."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar

from bindgen.backend import Backend, Context, Example, Export, File, Guide, Op, Symbol, Unsupported
from bindgen_python import packaging
from bindgen_python.clients import Clients
from bindgen_python.modules import namespaces, wrapper_modules
from bindgen_python.naming import KernelNames, Names
from bindgen_python.rule_files import has_facts, rule_files
from bindgen_python.runtime_files import own_runtime, stock_runtime
from bindgen_python.views import Function, Wrapper, WrapperBuilder

if TYPE_CHECKING:
    from bindgen_python.harness import PythonHarness

_STOCK = "tensorflow"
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
    options = packaging.OPTIONS
    comment_markers: ClassVar[Mapping[str, str]] = {".py": "#", ".toml": "#"}

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._package = str(context.options["package"])
        self._runtime = str(context.options["runtime"])
        if self._package == self._runtime:  # as by default: it would replace its runtime
            self._package += "_addon"
        #: The package that holds the runtime, if that is not this one.
        self._home = "" if self._runtime == _STOCK else self._runtime
        self._names = Names(context)
        self._kernel_names = KernelNames(context) if context.kernels else None
        if context.model.exports and self._runtime == _STOCK:
            raise Unsupported("a model's client needs an SDK's runtime, not TensorFlow's own")
        self._clients = Clients(context, self._package, self._home)
        self._runtime_files = context.ahead(self._runtime_sources)

    def view(self, op: Op) -> Wrapper:
        return WrapperBuilder(op, self._names, self.context, self._runtime == _STOCK).build()

    def files(self, views: Sequence[Wrapper]) -> Iterator[File]:
        render, package = self.context.render, self._package
        yield from packaging.package_files(self, package, views)
        sources = {"py.typed": ""}
        for module in wrapper_modules(views, self._home):
            sources[f"ops/{module.name}.py"] = render("wrappers.py.mako", module=module)
        for namespace in namespaces(views, self._home):
            path = "/".join(("ops", *namespace.path, "__init__.py"))
            sources[path] = render("namespace.py.mako", namespace=namespace)
        if self.context.model.exports or not self._runtime:
            sources["models.py"] = render("models.py.mako", module=self._clients.module())
        if self._kernel_names:
            from bindgen_python.kernels import kernel_module

            ops = [view.op for view in views if view.op.name in self.context.kernels]
            kernels = kernel_module(ops, self._kernel_names, self.context, self._home)
            sources["kernels.py"] = render("kernels.py.mako", module=kernels)
        sources |= self._runtime_files([view.op.name for view in views])
        sources["__init__.py"] += packaging.version_line(self.context)
        yield from (File(f"{package}/{path}", text) for path, text in sources.items())

    def _runtime_sources(self, names: Sequence[str]) -> dict[str, str]:
        context = self.context
        if not self._runtime:
            return own_runtime(context, names)
        sources = {} if self._home else stock_runtime(context, bool(context.kernels))
        has_rules = bool(self._home) and any(map(has_facts, map(context.model.op, names)))
        if has_rules:
            sources = rule_files(context, context.program(names), self._home)
        modules = ["models", "ops"] if context.model.exports else ["ops"]
        start = context.render(
            "add_on.py.mako", runtime=self._runtime, has_rules=has_rules, modules=modules
        )
        return {**sources, "__init__.py": start}

    def symbols(self, view: Wrapper) -> list[Symbol]:
        prefix = f"{self._package}.ops"
        signature = (tuple(view.parameters), tuple(view.results))
        main = view.functions[0]
        declaration = _declaration(main, main.name)
        symbols = [Symbol(f"{prefix}.{main.name}", "wrapper", declaration, *signature)]
        for alias, function in view.aliases:
            name = ".".join((prefix, *alias.namespace, alias.name))
            symbols.append(Symbol(name, "alias", _declaration(function, alias.name), *signature))
        if view.result_class:
            lines = [f"    {field.name}: {field.type}" for field in view.fields]
            text = "\n".join((f"class {view.result_class}(NamedTuple):", *lines))
            symbols.append(Symbol(f"{prefix}.{view.result_class}", "support", text))
        if self._kernel_names and view.op.name in self.context.kernels:
            from bindgen_python.kernels import kernel_symbols

            symbols += kernel_symbols(view.op, self._kernel_names, self.context, self._package)
        return symbols

    def export_symbols(self, export: Export) -> list[Symbol]:
        return self._clients.symbols(export.name)

    def example(self, example: Example, views: Mapping[str, Wrapper]) -> str:
        from bindgen_python.examples import ExampleSpeller

        return ExampleSpeller(example, views, self._runtime == _STOCK).text()

    def guide(self) -> Guide:
        from bindgen_python.guide import guide

        return guide(self._package, self._runtime, self.context.resources("runtime"))

    def harness(self) -> "PythonHarness":
        from bindgen_python.harness import PythonHarness

        return PythonHarness(self.context)

    def comment(self, marker: str, text: str) -> str:
        return super().comment(marker, _DIRECTIVE.sub(r"\g<0>\\", text))


def _declaration(function: Function, name: str) -> str:
    """An alias is the function imported under another name, so it shows that name."""
    header = function.header.replace(f"def {function.name}(", f"def {name}(", 1)
    return f"{function.decorator}\n{header}".lstrip()
