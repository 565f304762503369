"""What the page of one op shows, in either format."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from bindgen.backend import (
    Arg,
    Attr,
    Doc,
    Model,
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
    badges: list[str]
    plain_summary: str
    summary: str  # rendered, as are the next two
    deprecation: str
    description: str
    languages: list[Language]
    sections: list[Section]
    family: Picture | None


def view_of(op: Op, peers: Sequence[Peer]) -> OpView:
    # The page lists types and constraints, so no sentence need stand in for a missing text.
    names = {member.name: member.api_name for member in op.members if member.description}
    doc = document(op, names, lambda name: f"`{name}`")
    return OpView(op, doc, [_language(op, peer) for peer in peers])


def _language(op: Op, peer: Peer) -> Language:
    symbols = peer.symbols.get(op.name, ())
    wrappers = [symbol for symbol in symbols if symbol.kind == "wrapper"]
    others = [symbol for symbol in symbols if symbol.kind != "wrapper"]
    absence = "" if wrappers else "This target lists no signature for the op."
    if op.name in peer.omissions:
        absence = f"Left out: {omission(peer, op.name)}"
    return Language(peer.name, peer.title, wrappers, others, absence)


def omission(peer: Peer, op: str) -> str:
    return one_line(clean(peer.omissions[op])) or "no reason is given"


class PageBuilder:
    def __init__(self, model: Model, links: Mapping[str, str], prose: "Prose") -> None:
        self._links = links
        self._prose = prose
        self._pictures = Pictures(model, links)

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
        return Page(
            op,
            self._links[op.name],
            _badges(op),
            plain_summary,
            summary,
            self._prose.line(doc.deprecation) if doc.deprecation else "",
            self._prose.blocks(doc.description),
            view.languages,
            sections,
            self._pictures.of(op.name),
        )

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
