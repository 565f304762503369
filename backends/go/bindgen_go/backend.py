"""Plans the files of a Go module."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar

from bindgen.backend import Backend, Context, File, Op, Option, Symbol, c_shim
from bindgen_go.comments import defuse
from bindgen_go.names import Names
from bindgen_go.symbols import symbols_of
from bindgen_go.views import Forwarder, OpView, Package, ViewBuilder

if TYPE_CHECKING:
    from bindgen_go.harness import GoHarness

#: The runtime's sources import each other by this path.
_DEFAULT_MODULE = "tfsdk"
_PATH_ELEMENT = r"[A-Za-z0-9_](?:[A-Za-z0-9._-]*[A-Za-z0-9_])?"


class GoBackend(Backend[OpView]):
    surface = 1
    title = "Go"
    summary = "A Go module with graph and eager wrappers that replaces TensorFlow's Go package"
    options = (
        Option(
            "module",
            _DEFAULT_MODULE,
            "The module's path; its packages are MODULE/tensorflow, .../op and .../eager",
            pattern=f"{_PATH_ELEMENT}(?:/{_PATH_ELEMENT})*",
        ),
    )
    comment_markers: ClassVar[Mapping[str, str]] = dict.fromkeys((".go", ".c", ".h", ".mod"), "//")

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._module = str(context.options["module"])
        self._names = Names(context.model, context.names)

    def view(self, op: Op) -> OpView:
        return ViewBuilder(op, self._names, self.context.names).build()

    def symbols(self, view: OpView) -> Sequence[Symbol]:
        return list(symbols_of(view))

    def harness(self) -> "GoHarness":
        from bindgen_go.harness import GoHarness

        return GoHarness(self.context)

    def comment(self, marker: str, text: str) -> str:
        return super().comment(marker, defuse(text))

    def files(self, views: Sequence[OpView]) -> Iterable[File]:
        for name in ("go.mod", "README.md"):
            yield File(name, self.context.render(name + ".mako", module=self._module))
        yield from self._runtime()
        yield from self._wrappers(views)
        yield from self._namespaces(views)

    def _runtime(self) -> Iterator[File]:
        sources = self.context.resources("runtime")
        for path, source in sources.items():
            own_import = f'"{_DEFAULT_MODULE}/tensorflow'
            yield File(path, source.replace(own_import, f'"{self._module}/tensorflow'))
        shim = c_shim(sources.values(), prefix="tfgo", header_name="c_api.h")
        yield File("tensorflow/c_api.h", shim.header)
        yield File("tensorflow/c_api.c", shim.source)

    def _wrappers(self, views: Sequence[OpView]) -> Iterator[File]:
        # No operating system or architecture has a one-letter name, so Go builds all of these.
        groups: dict[tuple[Package, str], list[OpView]] = defaultdict(list)
        for view in views:
            for package in view.wrappers:
                groups[package, view.name[0].lower()].append(view)
        for (package, letter), group in groups.items():
            source = self.context.render(
                f"{package.name}.go.mako",
                module=self._module,
                package=package,
                views=group,
                needs_math=any(view.needs_math for view in group),
            )
            yield File(f"tensorflow/{package.name}/ops_{letter}.go", source)

    def _namespaces(self, views: Sequence[OpView]) -> Iterator[File]:
        groups: dict[tuple[str, ...], list[Forwarder]] = defaultdict(list)
        for view in views:
            for package, wrapper in view.wrappers.items():
                for forwarder in wrapper.forwarders:
                    groups[package.name, *forwarder.alias.namespace].append(forwarder)
        for path, forwarders in groups.items():
            source = self.context.render(
                "aliases.go.mako",
                module=self._module,
                name=path[-1],
                home=path[0] if len(path) > 1 else "",
                forwarders=forwarders,
            )
            yield File(f"tensorflow/{'/'.join(path)}/aliases.go", source)
