"""Plans the files of the Swift package."""

import json
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, ClassVar

from bindgen.backend import Backend, Context, Example, Export, File, Guide, Op, Symbol, camel
from bindgen_swift import constants, layout, packaging, rulebook, scalars
from bindgen_swift.clients import Clients
from bindgen_swift.names import Names
from bindgen_swift.operators import operators
from bindgen_swift.package import Package, runtime_files
from bindgen_swift.views import FunctionView, OpView, op_view

if TYPE_CHECKING:
    from bindgen_swift.harness import SwiftHarness


class SwiftBackend(Backend[OpView]):
    surface = 1
    title = "Swift"
    summary = "A SwiftPM package with typed tensors, for eager execution and graphs"
    options = packaging.OPTIONS
    # Package.swift is among these: since Swift 6, comments may precede the tools version.
    comment_markers: ClassVar[Mapping[str, str]] = {".swift": "//", ".c": "//", ".h": "//"}

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._package = package = Package.from_context(context)
        self._names = Names(context.model, context.names, package.module if package.base else "")
        self._clients = Clients(context)
        self._table_files = context.ahead(lambda wrapped: list(self._tables(wrapped)))
        if context.kernels:
            from bindgen_swift.kernels import kernel_names

            self._kernel_names = kernel_names(context.model, context.names)

    def view(self, op: Op) -> OpView:
        rules = self._package.rulebook if self._package.base else ""
        view = op_view(op, self._names, self.context.names, rules)
        if op.name not in self.context.kernels:
            return view
        from bindgen_swift.kernels import kernel_view

        names = self._kernel_names[op.name], self._names.wrappers[op.name]
        kernel = kernel_view(view.interface, *names, self.context.refused_kernels)
        return view._replace(kernel=kernel)

    def symbols(self, view: OpView) -> Sequence[Symbol]:
        from bindgen_swift.symbols import symbols

        return symbols(view)

    def export_symbols(self, export: Export) -> Sequence[Symbol]:
        return list(self._clients.symbols(export.name))

    def example(self, example: Example, views: Mapping[str, OpView]) -> str:
        from bindgen_swift.examples import ExampleSpeller

        return ExampleSpeller(example, views).text()

    def guide(self) -> Guide:
        from bindgen_swift.guide import guide

        return guide(self._package, self.context.resources("runtime"))

    def harness(self) -> "SwiftHarness":
        from bindgen_swift.harness import SwiftHarness

        return SwiftHarness(self.context)

    def comment(self, marker: str, text: str) -> str:
        # SwiftPM would take such a line of a header for the manifest's own. C joins the next line
        # to one that ends in a backslash, or in its trigraph.
        lines = [
            f"`{line}`"
            if line.lstrip().lower().startswith("swift-") or line.endswith(("\\", "??/"))
            else line
            for line in text.split("\n")
        ]
        return super().comment(marker, "\n".join(lines))

    def files(self, views: Sequence[OpView]) -> Iterator[File]:
        manifests = packaging.package_files(self, self._package, views)
        for path, content in (*manifests, *self._support(), *self._generated(views)):
            yield File(self._package.folder + path, content)

    def _render(self, template: str, **values: object) -> str:
        return self.context.render(f"{template}.mako", package=self._package, **values)

    def _support(self) -> Iterator[File]:
        package = self._package
        yield _format_settings("", layout.WIDTH)
        if not package.base:
            yield from runtime_files(self.context.resources("runtime"), package.module)
        if package.plugin:
            yield File(f"Sources/{package.plugin}/plugin.c", self._render("plugin.c"))
            yield File(f"Sources/{package.plugin}/include/plugin.h", self._render("plugin.h"))

    def _tables(self, wrapped: Sequence[str]) -> Iterator[tuple[str, str]]:
        """What the runtime takes from the model. An add-on has only its rules."""
        runtime = [] if self._package.base else [*self.context.resources("runtime").values()]
        names = [*wrapped, *sorted(rulebook.ops_called_by(runtime))]
        program = self.context.program(names)
        helpers = {camel(name): it.name for name, it in program.helpers.items() if runtime}
        lines = rulebook.lines(program, self.context.model.ops)
        yield "Rules", self._render("Rules.swift", helpers=helpers, lines=lines)
        if runtime:
            yield "Operators", self._render("Operators.swift", operators=operators(program))
            yield "Constants", self._render("Constants.swift", **constants.template_values(runtime))

    def _generated(self, views: Sequence[OpView]) -> Iterator[File]:
        folder = f"Sources/{self._package.module}/Generated/"
        # Names, defaults and messages can be longer than any line, and cannot be split.
        yield _format_settings(folder, 1_000_000)

        if self._clients.views:
            yield File(f"{folder}Models.swift", self._render("Models.swift", all=self._clients))

        used = (generic.allowed for view in views for generic in view.interface.generics.values())
        declared = scalars.constraints(used, self._names.add_on)
        yield File(
            f"{folder}Declarations.swift",
            self._render(
                "Declarations.swift",
                namespaces=_namespaces([*_by_namespace(views), self._names.options_home]),
                constraints=declared,
                conformances=scalars.conformances(declared),
                inheritance=layout.inheritance,
            ),
        )
        for initial, members in groupby(sorted(views, key=_initial), _initial):
            group = list(members)
            text = self._render(
                "Ops.swift",
                extensions=_by_namespace(group),
                options_home=self._names.options_home,
                with_enums=[view for view in group if view.enums],
            )
            yield File(f"{folder}Ops+{initial}.swift", text)
            if kernels := [view.kernel for view in group if view.kernel]:
                text = self._render("Kernels.swift", kernels=kernels)
                yield File(f"{folder}Kernels+{initial}.swift", text)
        for name, text in self._table_files([view.op.name for view in views]):
            yield File(f"{folder}{name}.swift", text)


def _initial(view: OpView) -> str:
    return view.op.name[0].upper()


def _by_namespace(views: Sequence[OpView]) -> dict[str, list[tuple[OpView, FunctionView]]]:
    extensions: dict[str, list[tuple[OpView, FunctionView]]] = {}
    for view in views:
        for function in view.functions:
            extensions.setdefault(function.namespace, []).append((view, function))
    return dict(sorted(extensions.items()))


def _namespaces(used: Sequence[str]) -> list[tuple[str, str]]:
    """The nested types on these paths, each after its parent, as (parent, name)."""
    paths = [namespace.split(".") for namespace in used]
    return sorted({(".".join(path[:i]), path[i]) for path in paths for i in range(1, len(path))})


def _format_settings(folder: str, line_length: int) -> File:
    settings = {"version": 1, "lineLength": line_length}
    return File(f"{folder}.swift-format", json.dumps(settings, indent=2) + "\n")
