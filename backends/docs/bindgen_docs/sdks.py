"""The pages of each SDK as a whole, and of each model's clients."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from bindgen.backend import Declaration, Export, Peer, clean, one_line
from bindgen_docs.pages import Language, language_of

if TYPE_CHECKING:
    from bindgen_docs.prose import Prose


class Entry(NamedTuple):
    """A declaration of a runtime."""

    name: str
    anchor: str  # empty for an overload after the first
    source: str
    doc: str  # rendered
    summary: str  # plain
    members: list["Entry"]


class Sdk(NamedTuple):
    name: str
    title: str
    file: str
    install: str
    program: str
    runtime: list[Entry]


class ModelPage(NamedTuple):
    export: Export
    file: str
    languages: list[Language]


def sdks(peers: Sequence[Peer], suffix: str, prose: "Prose") -> Iterator[Sdk]:
    for peer in peers:
        if guide := peer.guide():
            runtime = _entries(guide.runtime, prose, set())
            file = f"sdk-{peer.name}{suffix}"
            yield Sdk(peer.name, peer.title, file, guide.install, guide.program.strip(), runtime)


def _entries(declarations: Sequence[Declaration], prose: "Prose", taken: set[str]) -> list[Entry]:
    entries = []
    for declaration in declarations:
        name, doc = declaration.name, clean(declaration.doc)
        anchor = "".join(it if it.isalnum() or it in "._" else f"-{ord(it):x}" for it in name)
        is_first = anchor not in taken
        taken.add(anchor)
        summary = one_line(doc.partition("\n\n")[0]).partition(". ")[0].replace("`", "")
        members = _entries(declaration.members, prose, taken)
        source, text = declaration.source, prose.blocks(doc)
        entries.append(Entry(name, anchor * is_first, source, text, summary, members))
    return entries


def model_pages(
    exports: Sequence[Export], files: Mapping[str, str], peers: Sequence[Peer]
) -> Iterator[ModelPage]:
    for export in exports:
        clients = ((peer, peer.models.get(export.name, ())) for peer in peers)
        languages = [language_of(peer, symbols) for peer, symbols in clients if symbols]
        yield ModelPage(export, files[export.name], languages)
