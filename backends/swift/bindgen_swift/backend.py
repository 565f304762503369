"""Plans the files of the Swift package."""

import json
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, ClassVar

from bindgen.backend import Backend, Context, File, Op, Option, Symbol, c_shim
from bindgen_swift import layout, scalars
from bindgen_swift.names import Names
from bindgen_swift.symbols import symbols
from bindgen_swift.views import FunctionView, OpView, op_view

if TYPE_CHECKING:
    from bindgen_swift.harness import SwiftHarness

# What the runtime's sources call their C module.
_RUNTIME_C_MODULE = "CTFSDK"


class SwiftBackend(Backend[OpView]):
    surface = 1
    title = "Swift"
    summary = "A SwiftPM package with typed tensors, for eager execution and graphs"
    options = (
        Option(
            "module",
            "TFSDK",
            "The name of the package and of the module to import",
            pattern=r"(?!(?:Swift|Darwin|Glibc|Any|Self|Type|Protocol)$)[A-Z][A-Za-z0-9_]*",
        ),
    )
    # Package.swift is among these: since Swift 6, comments may precede the tools version.
    comment_markers: ClassVar[Mapping[str, str]] = {".swift": "//", ".c": "//", ".h": "//"}

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._names = Names(context.model, context.names)
        self._module = str(context.options["module"])

    def view(self, op: Op) -> OpView:
        return op_view(op, self._names, self.context.names)

    def symbols(self, view: OpView) -> Sequence[Symbol]:
        return symbols(view)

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
        render = self.context.render
        yield File("Package.swift", render("Package.swift.mako", module=self._module))
        yield File("README.md", render("README.md.mako", module=self._module))
        yield _format_settings("", layout.WIDTH)
        yield from self._runtime()
        yield from self._wrappers(views)

    def _runtime(self) -> Iterator[File]:
        c_module = f"C{self._module}"
        sources = self.context.resources("runtime")
        shim = c_shim(sources.values(), prefix=c_module, header_name="shim.h")
        yield File(f"Sources/{c_module}/include/shim.h", shim.header)
        yield File(f"Sources/{c_module}/shim.c", shim.source)
        for path, text in sources.items():
            yield File(f"Sources/{self._module}/{path}", text.replace(_RUNTIME_C_MODULE, c_module))

    def _wrappers(self, views: Sequence[OpView]) -> Iterator[File]:
        render = self.context.render
        folder = f"Sources/{self._module}/Generated/"
        # Names, defaults and messages can be longer than any line, and cannot be split.
        yield _format_settings(folder, 1_000_000)

        declared = scalars.constraints(
            generic.allowed for view in views for generic in view.interface.generics.values()
        )
        yield File(
            f"{folder}Declarations.swift",
            render(
                "Declarations.swift.mako",
                namespaces=_namespaces(views),
                constraints=declared,
                conformances=scalars.conformances(declared),
                inheritance=layout.inheritance,
            ),
        )
        for initial, members in groupby(sorted(views, key=_initial), _initial):
            group = list(members)
            text = render(
                "Ops.swift.mako",
                extensions=_by_namespace(group),
                with_enums=[view for view in group if view.enums],
            )
            yield File(f"{folder}Ops+{initial}.swift", text)


def _initial(view: OpView) -> str:
    return view.op.name[0].upper()


def _by_namespace(views: Sequence[OpView]) -> dict[str, list[tuple[OpView, FunctionView]]]:
    extensions: dict[str, list[tuple[OpView, FunctionView]]] = {}
    for view in views:
        for function in view.functions:
            extensions.setdefault(function.namespace, []).append((view, function))
    return dict(sorted(extensions.items()))


def _namespaces(views: Sequence[OpView]) -> list[tuple[str, str]]:
    """The types nested in `Ops`, each after its parent, as (parent, name)."""
    paths = [namespace.split(".") for namespace in _by_namespace(views)]
    return sorted({(".".join(path[:i]), path[i]) for path in paths for i in range(1, len(path))})


def _format_settings(folder: str, line_length: int) -> File:
    settings = {"version": 1, "lineLength": line_length}
    return File(f"{folder}.swift-format", json.dumps(settings, indent=2) + "\n")
