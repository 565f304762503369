"""A small backend, so that tests of the core depend on no real language."""

from typing import NamedTuple

from bindgen.backend import Backend, File, Op, Option, Rules, Unsupported, document, snake

NAMES = Rules(snake, keywords=frozenset({"import", "lambda"}))


class View(NamedTuple):
    op: Op
    name: str
    summary: str


class ToyBackend(Backend):
    surface = 1
    summary = "One text file for each op"
    options = (
        Option("greeting", "hello", "The first word", pattern="[a-z]+"),
        Option("loud", False, "Whether to shout"),
        Option("width", 80, "The line length"),
        Option("style", "plain", "The look", choices=("plain", "fancy")),
        Option("index", "index.txt", "The path of the index"),
        Option("refuse", "", "An op to leave out"),
    )
    comment_markers = {".txt": "#"}  # noqa: RUF012

    def __init__(self, context):
        super().__init__(context)
        ops = {op.name: op.name for op in context.model.ops}
        self.names = context.names.scope("ops").assign(NAMES, ops)

    def view(self, op):
        if op.name == self.context.options["refuse"]:
            raise Unsupported("the toy refuses it")
        return View(op, self.names[op.name], document(op, {}, self.names.get).summary)

    def files(self, views):
        options = self.context.options
        yield File(options["index"], self.context.render("index.mako", views=views, **options))
        for view in views:
            yield File(f"ops/{view.name}.txt", view.summary + "\n")
