"""Plans the files of the op reference."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import ClassVar

from bindgen.backend import (
    FULL_TEXT_HINT,
    NOTICE,
    OLDEST_TENSORFLOW,
    TENSORFLOW_VERSION,
    Backend,
    Context,
    File,
    Op,
    Option,
    Rules,
    clean,
    has_only_summaries,
    licence_files,
    limit_exceeded,
    one_line,
    parallel_map,
)
from bindgen_docs.listings import Listed, categories, coverage, namespaces
from bindgen_docs.pages import OpView, PageBuilder, view_of
from bindgen_docs.sdks import ModelPage, Sdk, model_pages, sdks
from bindgen_docs.search_index import search_index

_PAGE_NAMES = Rules(lambda name: re.sub(r"[^\w-]", "_", name, flags=re.ASCII))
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
        self._is_site = context.options["format"] == "html"
        self._suffix = ".html" if self._is_site else ".md"
        claims = {export.name: export.name for export in context.model.exports}
        stems = context.names.scope("model pages", str.lower).assign(_PAGE_NAMES, claims)
        self._model_files = {name: f"model-{stem}{self._suffix}" for name, stem in stems.items()}

    def view(self, op: Op) -> OpView:
        return view_of(op, self.context.peers)

    def comment(self, marker: str, text: str) -> str:
        if marker == "/*":
            return f"/* {text.replace('*/', '* /')} */"
        return super().comment(marker, text)

    def files(self, views: Sequence[OpView]) -> Iterable[File]:
        # The Markdown libraries load here, since `explain` and `diff` import this module too.
        from bindgen_docs.prose import TooMuchText
        from bindgen_docs.to_html import HtmlProse
        from bindgen_docs.to_markdown import MarkdownProse

        context, suffix = self.context, self._suffix
        prose_type = HtmlProse if self._is_site else MarkdownProse
        links = {view.op.name: self._stems[view.op.name] + suffix for view in views}
        guides = list(sdks(context.peers, suffix, prose_type({})))
        setups = {sdk.name: sdk.file for sdk in guides if sdk.program}
        builder = PageBuilder(context, links, setups, prose_type(links))

        def render_page(view: OpView) -> tuple[str, str, str]:
            try:
                page = builder.page(view)
            except TooMuchText as excess:
                place = view.op.origins[-1].location if view.op.origins else view.op.location
                what = f"the length that the reference links of {view.op.name} expand to"
                raise limit_exceeded(place, what, excess.limit) from excess
            return self._render("op", page=page), page.summary, page.plain_summary

        pages = []
        for view, (text, *summaries) in zip(views, parallel_map(render_page, views), strict=True):
            pages.append(Listed(view.op, view.languages, links[view.op.name], *summaries))
            yield File(f"ops/{pages[-1].file}", text)
        models = list(model_pages(context.model.exports, self._model_files, context.peers))
        yield from self._overviews(pages, guides, models)
        yield File(
            "coverage" + suffix, self._render("coverage", table=coverage(links, context.peers))
        )
        if self._is_site:
            index = search_index(context.model.ops, pages, guides, models)
            yield File("assets/search-index.js", index)
            for name, text in context.resources("assets").items():
                yield File(f"assets/{name}", text)
        yield from licence_files()

    def _overviews(
        self, pages: Sequence[Listed], guides: Sequence[Sdk], models: Sequence[ModelPage]
    ) -> Iterator[File]:
        groups = categories(pages, self._suffix)
        differentiable = categories([page for page in pages if page.op.gradient], self._suffix)
        front = self._render(
            "index",
            count=len(pages),
            versions=(TENSORFLOW_VERSION, OLDEST_TENSORFLOW),
            sdks=guides,
            models=models,
            categories=groups,
            gradients=sum(len(group.pages) for group in differentiable),
            text_hint=FULL_TEXT_HINT * has_only_summaries([page.op for page in pages]),
        )
        yield File("index.html" if self._is_site else "README.md", front)
        yield File("names" + self._suffix, self._render("names", namespaces=namespaces(pages)))
        yield File("gradients" + self._suffix, self._render("gradients", categories=differentiable))
        for group in groups:
            yield File(group.file, self._render("category", category=group))
        for sdk in guides:
            yield File(sdk.file, self._render("sdk", sdk=sdk))
        for model in models:
            yield File(model.file, self._render("model", model=model))

    def _render(self, template: str, **values: object) -> str:
        path = f"{self.context.options['format']}/{template}.mako"
        return self.context.render(path, site=self._title, notice=NOTICE, **values)
