"""What the page of one op shows, in either format."""

import os
from collections.abc import Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from bindgen.backend import (
    Arg,
    Attr,
    Context,
    Doc,
    Op,
    Peer,
    Role,
    Scalar,
    Symbol,
    Visibility,
    clean,
    document,
    format_value,
    one_line,
)
from bindgen_docs.behaviour import behaviour
from bindgen_docs.categories import CATEGORIES, OTHER, category_file
from bindgen_docs.family import Picture, Pictures

if TYPE_CHECKING:
    from bindgen_docs.prose import Prose


class Language(NamedTuple):
    """What one target publishes for the op."""

    name: str
    title: str
    wrappers: list[Symbol]
    others: list[Symbol]
    absence: str  # why there is no wrapper
    examples: Sequence[str] = ()
    setup: str = ""  # the page with the program that examples go into


class OpView(NamedTuple):
    op: Op
    doc: Doc
    languages: list[Language]


class Member(NamedTuple):
    """An input, attr or output."""

    name: str
    anchor: str
    type: str
    type_anchor: str  # of the attr that holds the type
    facts: list[tuple[str, str]]  # a phrase, and the code that follows it
    description: str  # rendered


class Section(NamedTuple):
    title: str
    members: list[Member]


class Page(NamedTuple):
    op: Op
    file: str
    category: tuple[str, str]  # its title and file
    badges: list[str]
    plain_summary: str
    summary: str  # rendered, as are the next two
    deprecation: str
    description: str
    languages: list[Language]
    later_version: str  # rendered, as are the texts of the next
    behaviour: list[tuple[str, str]]
    sections: list[Section]
    family: Picture | None


def view_of(op: Op, peers: Sequence[Peer]) -> OpView:
    # The page lists types and constraints, so no sentence need stand in for a missing text.
    names = {member.name: member.api_name for member in op.members if member.description}
    doc = document(op, names, lambda name: f"`{name}`")
    return OpView(op, doc, [_language(op, peer) for peer in peers])


def language_of(peer: Peer, symbols: Sequence[Symbol], absence: str = "") -> Language:
    wrappers = [symbol for symbol in symbols if symbol.kind == "wrapper"]
    others = [symbol for symbol in symbols if symbol.kind != "wrapper"]
    return Language(peer.name, peer.title, wrappers, others, "" if wrappers else absence)


def _language(op: Op, peer: Peer) -> Language:
    absence = "This target lists no signature for the op."
    if op.name in peer.omissions:
        absence = f"Left out: {omission(peer, op.name)}"
    return language_of(peer, peer.symbols.get(op.name, ()), absence)


def omission(peer: Peer, op: str) -> str:
    return one_line(clean(peer.omissions[op])) or "no reason is given"


class PageBuilder:
    def __init__(
        self, context: Context, links: Mapping[str, str], setups: Mapping[str, str], prose: "Prose"
    ) -> None:
        self._context = context
        self._setups = setups
        self._links = links
        self._prose = prose
        self._pictures = Pictures(context.model, links)

    def page(self, view: OpView) -> Page:
        op, doc = view.op, view.doc
        by_role = [Role.REQUIRED, Role.OPTIONAL, Role.INFERRED]
        attrs = [attr for role in by_role for attr in op.attrs_with(role)]
        sections = [
            Section(title, [self._member(view, member) for member in members])
            for title, members in (
                ("Inputs", op.call_inputs),
                ("Attributes", attrs),
                ("Outputs", op.outputs),
            )
            if members
        ]
        summary, plain_summary = self._prose.summary(doc.summary)
        category = op.category or OTHER
        suffix = os.path.splitext(self._links[op.name])[1]
        later = op.later_version if not op.replacement else None
        return Page(
            op,
            self._links[op.name],
            (CATEGORIES.get(category, [category])[0], category_file(category, suffix)),
            _badges(op),
            plain_summary,
            summary,
            self._prose.line(doc.deprecation) if doc.deprecation else "",
            self._prose.blocks(doc.description.removesuffix(doc.notes).rstrip()),
            self._with_examples(view),
            self._prose.line(f"A later version of this op is `{later}`.") if later else "",
            [(topic, self._prose.line(text)) for topic, text in behaviour(op)],
            sections,
            self._pictures.of(op.name),
        )

    def _with_examples(self, view: OpView) -> list[Language]:
        examples = self._context.examples(view.op)
        return [
            language._replace(
                examples=list(filter(None, map(peer.example, examples))),
                setup=self._setups.get(peer.name, ""),
            )
            for language, peer in zip(view.languages, self._context.peers, strict=True)
        ]

    def _member(self, view: OpView, member: Arg | Attr) -> Member:
        op = view.op
        if isinstance(member, Arg):
            holder = member.type_attr or member.type_list_attr or ""
            spelling = member.dtype.label if member.dtype else op.attr(holder).api_name
            facts = _arg_facts(op, member)
        else:
            holder, spelling, facts = "", member.kind.value, _attr_facts(op, member)
        if member.api_name != member.name:
            facts.append(("named in graphs", member.name))
        return Member(
            member.api_name,
            _anchor(member.name),
            f"list({spelling})" if member.is_list else spelling,
            holder and _anchor(holder),
            facts,
            self._prose.blocks(view.doc.members.get(member.name, "")),
        )


def _anchor(wire_name: str) -> str:
    return f"arg-{wire_name}"


def _badges(op: Op) -> list[str]:
    badges = {
        "deprecated": op.is_deprecated,
        "hidden": op.visibility is Visibility.HIDDEN,
        "skipped by default": op.visibility is Visibility.SKIP,
        "has a gradient": op.gradient is not None,
        "stateful": op.is_stateful,
        "graph only": op.has_refs,
    }
    return [badge for badge, applies in badges.items() if applies]


def _arg_facts(op: Op, arg: Arg) -> list[tuple[str, str]]:
    facts = [("mutable", "")] if arg.is_ref else []
    if arg.number_attr:
        facts.append(("length", op.attr(arg.number_attr).api_name))
    return facts


def _attr_facts(op: Op, attr: Attr) -> list[tuple[str, str]]:
    facts = []
    if attr.role is Role.INFERRED:
        sources = [arg.api_name for arg in op.call_inputs if arg.name in attr.inferred_from]
        facts.append(("inferred from", ", ".join(sources)))
    elif attr.role is Role.REQUIRED:
        facts.append(("required", ""))
    if attr.default is not None:
        facts.append(("default", format_value(attr.default)))
    if attr.minimum is not None and (attr.minimum or not attr.is_list):
        facts.append(("length at least" if attr.is_list else "at least", str(attr.minimum)))
    if attr.allowed:
        facts.append(("each one of" if attr.is_list else "one of", _choices(attr.allowed)))
    return facts


@cache
def _choices(allowed: tuple[Scalar, ...]) -> str:
    return ", ".join(map(format_value, allowed))
