"""A bindgen backend that writes a Rust crate with an eager wrapper for each op."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import ClassVar

from bindgen import backend as core
from bindgen.backend import File

from .examples import RustExamples
from .harness import RustHarness
from .syntax import c_type, quote
from .views import RESERVED, Names, View

_CALLED_BY_THE_RUNTIME = ("Cast", "DeepCopy", "OnesLike", "VarIsInitializedOp")


class RustBackend(core.Backend[View]):
    surface = 1
    title = "Rust"
    summary = "A Rust crate with eager wrappers, gradients and no dependencies"
    options = (core.Option("crate", "tfsdk", "The crate's name", pattern="[a-z](_?[a-z0-9])*"),)
    comment_markers: ClassVar[Mapping[str, str]] = {".rs": "//", ".toml": "#"}

    def __init__(self, context: core.Context) -> None:
        super().__init__(context)
        self._names, self._crate = Names(context), str(context.options["crate"])

    def view(self, op: core.Op) -> View:
        return View(op, self._names)

    def symbols(self, view: View) -> Sequence[core.Symbol]:
        return list(view.symbols())

    def example(self, example: core.Example, views: Mapping[str, View]) -> str:
        return RustExamples().text(example, views, core.snake, RESERVED)

    def guide(self) -> core.Guide:
        main = f"fn main() -> Result<()> {{\n    // {core.EXAMPLE_PLACE}\n    Ok(())\n}}"
        return core.Guide("cargo add --path sdk/rust", f"use {self._crate}::*;\n\n{main}")

    def harness(self) -> RustHarness:
        return RustHarness(self.context)

    def files(self, views: Sequence[View]) -> Iterator[File]:
        render, runtime = self.context.render, self.context.resources("runtime")
        yield from (File(path, it.replace("tfsdk", self._crate)) for path, it in runtime.items())
        values = {"functions": core.c_functions(runtime.values()), "c_type": c_type, "quote": quote}
        yield File("src/c_api.rs", render("c_api.rs.mako", **values))
        by_op = {view.op.name: view for view in views}
        table = core.encode_table(self.context.program([*by_op, *_CALLED_BY_THE_RUNTIME]))
        yield File("src/table.txt", "".join(f"{name} {text}\n" for name, text in table.items()))
        modules = []
        for letter, group in groupby(views, lambda view: view.op.name[0].lower()):
            modules.append(f"mod {letter};\npub use {letter}::*;\n")
            yield File(f"src/wrappers/{letter}.rs", render("ops.rs.mako", views=group))
        yield File("src/wrappers/mod.rs", "\n".join(modules))
        for path, aliases, children in self._names.aliases.namespaces(by_op):
            lines = [by_op[it.op].alias(it) for it in aliases] + [
                f"pub mod {it};\n" for it in children
            ]
            yield File("/".join(("src/aliases", *path, "mod.rs")).replace("r#", ""), "".join(lines))
