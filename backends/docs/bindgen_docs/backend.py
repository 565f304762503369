"""Plans the files of the op reference."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import ClassVar

from bindgen.backend import (
    NOTICE,
    Backend,
    Context,
    File,
    Op,
    Option,
    Rules,
    clean,
    one_line,
    parallel_map,
)
from bindgen_docs.listings import Listed, coverage, namespaces, search_index
from bindgen_docs.pages import OpView, PageBuilder, view_of

_PAGE_NAMES = Rules(lambda name: name.replace(">", "_"))
# Windows cannot hold files with these names, and web servers show `index` in place of its folder.
_SPECIAL_NAMES = [
    *"aux con index nul prn".split(),
    *(f"{device}{digit}" for device in ("com", "lpt") for digit in range(10)),
]


class DocsBackend(Backend[OpView]):
    surface = 1
    title = "Docs"
    summary = "A reference of the ops with each language's signatures, as a site or as Markdown"
    options = (
        Option("format", "html", "A static site, or Markdown files", choices=("html", "markdown")),
        Option("title", "TensorFlow ops", "The name at the top of each page"),
    )
    comment_markers: ClassVar[Mapping[str, str]] = {".js": "//", ".css": "/*"}
    describes_peers = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._title = one_line(clean(str(context.options["title"])))
        scope = context.names.scope("pages", str.lower)
        scope.reserve(_SPECIAL_NAMES)
        self._stems = scope.assign(_PAGE_NAMES, {op.name: op.name for op in context.model.ops})

    def view(self, op: Op) -> OpView:
        return view_of(op, self.context.peers)

    def comment(self, marker: str, text: str) -> str:
        if marker == "/*":
            return f"/* {text.replace('*/', '* /')} */"
        return super().comment(marker, text)

    def files(self, views: Sequence[OpView]) -> Iterable[File]:
        # The Markdown libraries load here, since `explain` and `diff` import this module too.
        from bindgen_docs.to_html import HtmlProse
        from bindgen_docs.to_markdown import MarkdownProse

        is_site = self.context.options["format"] == "html"
        suffix, home = (".html", "index.html") if is_site else (".md", "README.md")
        links = {view.op.name: self._stems[view.op.name] + suffix for view in views}
        prose = HtmlProse(links) if is_site else MarkdownProse(links)
        builder = PageBuilder(self.context.model, links, prose)

        def render(template: str, **values: object) -> str:
            path = f"{self.context.options['format']}/{template}.mako"
            return self.context.render(path, site=self._title, notice=NOTICE, **values)

        def render_page(view: OpView) -> tuple[str, str, str]:
            page = builder.page(view)
            return render("op", page=page), page.summary, page.plain_summary

        pages = []
        for view, (text, *summaries) in zip(views, parallel_map(render_page, views), strict=True):
            pages.append(Listed(view.op, view.languages, links[view.op.name], *summaries))
            yield File(f"ops/{pages[-1].file}", text)
        yield File(home, render("index", namespaces=namespaces(pages), count=len(pages)))
        yield File(
            "coverage" + suffix, render("coverage", table=coverage(links, self.context.peers))
        )
        if is_site:
            yield File("assets/search-index.js", search_index(pages))
            yield from self._assets()

    def _assets(self) -> Iterator[File]:
        for name, text in self.context.resources("assets").items():
            yield File(f"assets/{name}", text)
