"""Plans the files of the target."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar

from bindgen.backend import Backend, Context, File, Op, Option, Symbol

from .names import FUNCTIONS
from .views import View, make_view

if TYPE_CHECKING:
    from .harness import SdkHarness


class ${title}Backend(Backend[View]):
    surface = ${surface}
    title = "${title}"
    summary = "A list of the ops' signatures"
    options = (Option("module", "tfsdk", "The module's name", pattern="[a-z][a-z0-9_]*"),)
    comment_markers: ClassVar[Mapping[str, str]] = {".txt": "#"}

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        # Every op is named, selected or not, so that no name depends on the selection.
        ops = {op.name: op.name for op in context.model.ops}
        self._functions = context.names.scope("functions").assign(FUNCTIONS, ops)

    def view(self, op: Op) -> View:
        return make_view(op, self._functions, self.context.names)

    def files(self, views: Sequence[View]) -> Iterator[File]:
        source = self.context.render("ops.txt.mako", views=views, **self.context.options)
        yield File("ops.txt", source)

    def symbols(self, view: View) -> Sequence[Symbol]:
        return [Symbol(view.name, "wrapper", view.declaration, view.parameters)]

    def harness(self) -> "SdkHarness":
        from .harness import SdkHarness

        return SdkHarness(self.context)
