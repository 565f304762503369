"""What spans all ops: the categories, the list of names and the coverage table."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from bindgen.backend import Op, Peer
from bindgen_docs.categories import CATEGORIES, OTHER, category_file
from bindgen_docs.pages import Language, omission

# A longer namespace is split by first letter.
_MOST_UNSPLIT = 60
_SEPARATOR = re.compile("[.>]")


class Listed(NamedTuple):
    """What the listings show of a page."""

    op: Op
    languages: list[Language]
    file: str
    summary: str
    plain_summary: str


class Category(NamedTuple):
    title: str
    blurb: str
    file: str
    pages: list[Listed]


class Entry(NamedTuple):
    name: str
    page: Listed
    is_alias: bool
    is_deprecated: bool


class Group(NamedTuple):
    letter: str  # empty when the namespace is not split
    anchor: str
    entries: list[Entry]


class Namespace(NamedTuple):
    title: str
    anchor: str
    size: int
    groups: list[Group]


class Row(NamedTuple):
    op: str
    file: str  # empty for an op without a page
    omissions: list[str]  # for each language, the reason; empty where it has the op


class Coverage(NamedTuple):
    totals: list[tuple[str, int]]  # each language's title, and how many ops it has
    rows: list[Row]  # those with a gap first


def namespaces(pages: Sequence[Listed]) -> list[Namespace]:
    """Each op under its graph name and under each alias, the top level first."""
    entries: dict[str, list[Entry]] = defaultdict(list)
    for page in pages:
        op = page.op
        for name, is_deprecated in [(op.name, False), *op.aliases]:
            *path, last = _SEPARATOR.split(name)
            entry = Entry(last, page, name != op.name, is_deprecated or op.is_deprecated)
            entries[".".join(path)].append(entry)
    return [_namespace(path, entries[path]) for path in sorted(entries, key=_alphabetical)]


def _alphabetical(name: str) -> tuple[str, str]:
    return name.lower(), name


def _namespace(path: str, entries: list[Entry]) -> Namespace:
    anchor = f"namespace-{path}" if path else "top-level"
    entries.sort(key=lambda entry: _alphabetical(entry.name))
    letters = 1 if len(entries) > _MOST_UNSPLIT else 0
    groups = [
        Group(letter, f"{anchor}-{letter}", list(group))
        for letter, group in groupby(entries, key=lambda entry: entry.name[:letters].upper())
    ]
    return Namespace(path or "Top level", anchor, len(entries), groups)


def coverage(files: Mapping[str, str], peers: Sequence[Peer]) -> Coverage:
    ops = {*files, *(op for peer in peers for op in peer.omissions)}
    rows = [
        Row(op, files.get(op, ""), [omission(p, op) if op in p.omissions else "" for p in peers])
        for op in ops
    ]
    rows.sort(key=lambda row: (not any(row.omissions), _alphabetical(row.op)))
    return Coverage([(peer.title, len(peer.symbols)) for peer in peers], rows)


def categories(pages: Sequence[Listed], suffix: str) -> list[Category]:
    """A user's own categories come first."""
    members: dict[str, list[Listed]] = defaultdict(list)
    for page in sorted(pages, key=lambda page: _alphabetical(page.op.name)):
        members[page.op.category or OTHER].append(page)
    names = [*sorted(members.keys() - CATEGORIES.keys()), *filter(members.get, CATEGORIES)]
    return [
        Category(*CATEGORIES.get(name, (name, "")), category_file(name, suffix), members[name])
        for name in names
    ]
