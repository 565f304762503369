"""Plans the files of a Go module."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import TYPE_CHECKING, ClassVar

from bindgen.backend import (
    Backend,
    Context,
    Example,
    Export,
    File,
    Guide,
    Op,
    Symbol,
    Unsupported,
    c_shim,
)
from bindgen_go import packaging
from bindgen_go.clients import Clients
from bindgen_go.comments import defuse
from bindgen_go.constants import constant_files
from bindgen_go.facts import facts_file
from bindgen_go.layout import OPTIONS, Layout, sort_imports
from bindgen_go.names import Names
from bindgen_go.symbols import symbols_of
from bindgen_go.views import Forwarder, OpView, Package, ViewBuilder

if TYPE_CHECKING:
    from bindgen_go.harness import GoHarness
    from bindgen_go.kernels import KernelBuilder, KernelView

#: All of the runtime that wrappers need beside its public API.
_SUPPORT = ("op/support.go", "eager/support.go", "internal/resource/resource.go")
_Sources = Iterator[tuple[str, str]]  # paths in package tensorflow, with their text


class GoBackend(Backend[OpView]):
    surface = 1
    title = "Go"
    summary = "A Go module with graph and eager wrappers that replaces TensorFlow's Go package"
    options = (*OPTIONS, *packaging.OPTIONS)
    comment_markers: ClassVar[Mapping[str, str]] = dict.fromkeys((".go", ".c", ".h", ".mod"), "//")

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._layout = Layout.of(context.options)
        self._names = Names(context.model, context.names)
        if context.model.exports and self._layout.is_official:
            raise Unsupported("a model's client needs an SDK's runtime, not the official package")
        self._clients = Clients(context)
        self._support_files = context.ahead(self._without_views)
        self._kernel_builder: KernelBuilder | None = None
        if context.kernels and not self._layout.is_official:
            from bindgen_go import kernels

            functions = self._names.functions
            self._kernel_builder = kernels.KernelBuilder(context.model, functions, context.names)

    def view(self, op: Op) -> OpView:
        builder = ViewBuilder(op, self._names, self.context.names)
        kernel = self._kernel(op) if op.name in self.context.kernels else ""
        if kernel and isinstance(kernel, str):
            self.context.refused_kernels[op.name] = kernel
        return builder.build(self._layout.is_official, kernel)

    def _kernel(self, op: Op) -> "KernelView | str":
        if not self._kernel_builder:
            return "the official Go package cannot run kernels"
        try:
            return self._kernel_builder.view(op)
        except Unsupported as reason:
            return str(reason)

    def symbols(self, view: OpView) -> Sequence[Symbol]:
        return list(symbols_of(view))

    def export_symbols(self, export: Export) -> Sequence[Symbol]:
        return list(self._clients.symbols(export.name))

    def example(self, example: Example, views: Mapping[str, OpView]) -> str:
        from bindgen_go.examples import ExampleSpeller

        return ExampleSpeller(example, views, self._layout).text()

    def guide(self) -> Guide:
        from bindgen_go.guide import guide

        return guide(self._layout, self.context.resources("runtime"))

    def harness(self) -> "GoHarness":
        from bindgen_go.harness import GoHarness

        return GoHarness(self.context)

    def comment(self, marker: str, text: str) -> str:
        return super().comment(marker, defuse(text))

    def files(self, views: Sequence[OpView]) -> Iterable[File]:
        layout = self._layout
        has_kernels = any(view.kernel for view in views)
        yield from packaging.package_files(self, layout, views)
        for path, source in chain(
            self._wrappers(views),
            self._namespaces(views),
            self._kernels(views) if has_kernels else (),
        ):
            yield File(layout.path(path), source)
        if clients := list(self._clients.views.values()):
            source = self.context.render("models.go.mako", runtime=layout.runtime, clients=clients)
            yield File(layout.path("models/models.go"), source)
        yield from self._support_files([view.op.name for view in views])

    def _without_views(self, wrapped: Sequence[str]) -> list[File]:
        sources = {
            path.removeprefix("tensorflow/"): source
            for path, source in self.context.resources("runtime").items()
        }
        support = self._support if self._layout.is_add_on else self._runtime
        return [File(self._layout.path(path), text) for path, text in support(sources, wrapped)]

    def _runtime(self, sources: dict[str, str], wrapped: Sequence[str]) -> _Sources:
        for path, source in sources.items():
            yield path, self._layout.relocate(source)
        yield from constant_files(self.context, sources.values())
        own = [text for path, text in sources.items() if not path.startswith("kernel/")]
        yield "op_facts.go", facts_file(self.context, wrapped, own, "")
        # Package kernel has its own table, so that other programs need none of its functions.
        for folder, prefix in (("", "tfgo"), ("kernel/", "tfgo_kernel")):
            own = [text for path, text in sources.items() if path[: path.rfind("/") + 1] == folder]
            shim = c_shim(own, prefix=prefix, header_name="c_api.h")
            yield folder + "c_api.h", shim.header
            yield folder + "c_api.c", shim.source

    def _support(self, sources: dict[str, str], wrapped: Sequence[str]) -> _Sources:
        layout, render = self._layout, self.context.render
        yield "op/scope.go", render("scope.go.mako", runtime=layout.runtime)
        if not layout.is_official:
            yield "internal/facts/facts.go", facts_file(self.context, wrapped, (), layout.runtime)
            path = layout.import_path("internal/facts")
            for package in ("op", "eager"):
                yield f"{package}/facts.go", render("use_facts.go.mako", package=package, path=path)
        for path in _SUPPORT:
            if not (self._layout.is_official and path.startswith("eager/")):
                yield path, self._layout.relocate(sources[path])

    def _wrappers(self, views: Sequence[OpView]) -> _Sources:
        # No operating system or architecture has a one-letter name, so Go builds all of these.
        groups: dict[tuple[Package, str], list[OpView]] = defaultdict(list)
        for view in views:
            for package in view.wrappers:
                groups[package, view.name[0].lower()].append(view)
        for (package, letter), group in groups.items():
            source = self.context.render(
                f"{package.name}.go.mako",
                runtime=self._layout.runtime,
                package=package,
                views=group,
                needs_math=any(view.needs_math for view in group),
            )
            yield f"{package.name}/ops_{letter}.go", source

    def _namespaces(self, views: Sequence[OpView]) -> _Sources:
        groups: dict[tuple[str, ...], list[Forwarder]] = defaultdict(list)
        for view in views:
            for package, wrapper in view.wrappers.items():
                for forwarder in wrapper.forwarders:
                    groups[package.name, *forwarder.alias.namespace].append(forwarder)
        for path, forwarders in groups.items():
            source = self.context.render(
                "aliases.go.mako",
                runtime=self._layout.runtime,
                name=path[-1],
                home=path[0] if len(path) > 1 else "",
                home_path=self._layout.import_path(path[0]),
                forwarders=forwarders,
            )
            yield f"{'/'.join(path)}/aliases.go", sort_imports(source)

    def _kernels(self, views: Sequence[OpView]) -> _Sources:
        groups: dict[str, list[KernelView]] = defaultdict(list)
        reasons = {}
        for view in views:
            if not isinstance(view.kernel, str):
                groups[view.name[0].lower()].append(view.kernel)
            elif view.kernel:
                reasons[view.op.name] = view.kernel
        yield "kernels/doc.go", self.context.render("kernels_doc.go.mako", reasons=reasons)
        for letter, group in groups.items():
            source = self.context.render(
                "kernels.go.mako",
                runtime=self._layout.runtime,
                views=group,
                needs_tf=any(view.needs_tf for view in group),
            )
            yield f"kernels/kernels_{letter}.go", source
