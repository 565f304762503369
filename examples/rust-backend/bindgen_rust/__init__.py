"""A bindgen backend that writes a Rust crate with an eager wrapper for each op."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar

from bindgen.backend import Backend, Context, File, Op, Option, Symbol, c_functions

from .syntax import c_type, quote
from .views import Names, View

if TYPE_CHECKING:
    from .harness import RustHarness


class RustBackend(Backend[View]):
    surface = 1
    title = "Rust"
    summary = "A Rust crate with eager wrappers and no dependencies"
    options = (Option("crate", "tfsdk", "The crate's name", pattern="[a-z](_?[a-z0-9])*"),)
    comment_markers: ClassVar[Mapping[str, str]] = {".rs": "//", ".toml": "#"}

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._names = Names(context)

    def view(self, op: Op) -> View:
        return View(op, self._names)

    def symbols(self, view: View) -> Sequence[Symbol]:
        return list(view.symbols())

    def harness(self) -> "RustHarness":
        from .harness import RustHarness

        return RustHarness(self.context)

    def files(self, views: Sequence[View]) -> Iterator[File]:
        render, runtime = self.context.render, self.context.resources("runtime")
        yield from (File(path, source) for path, source in runtime.items())
        yield File("Cargo.toml", render("Cargo.toml.mako", **self.context.options))
        yield File("README.md", render("README.md.mako", **self.context.options))
        values = {"functions": c_functions(runtime.values()), "c_type": c_type, "quote": quote}
        yield File("src/c_api.rs", render("c_api.rs.mako", **values))
        by_letter = defaultdict(list)
        for view in views:
            by_letter[view.op.name[0].lower()].append(view)
        yield File("src/ops/mod.rs", render("mod.rs.mako", letters=by_letter))
        for letter, group in by_letter.items():
            yield File(f"src/ops/{letter}.rs", render("ops.rs.mako", views=group))
