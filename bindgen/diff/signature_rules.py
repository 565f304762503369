"""Judges two versions of one symbol. Only what a backend says of its parameters counts."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bindgen.diff.changes import Finding, Impact, pair_up
from bindgen.emit.symbols import Parameter, Symbol


class Lists(NamedTuple):
    """The parameters or the results of both versions."""

    noun: str
    old: Sequence[Parameter]
    new: Sequence[Parameter]
    places: dict[int, int]

    def pairs(self) -> Iterator[tuple[Parameter, Parameter]]:
        return ((self.old[before], self.new[after]) for before, after in self.places.items())

    def finding(self, impact: Impact, rule: str, parameter: Parameter, text: str) -> Finding:
        label = parameter.wire_name or parameter.name or parameter.type
        return Finding(impact, f"{self.noun}-{rule}", f"the {self.noun} `{label}` {text}")


def compare_signatures(old: Symbol, new: Symbol) -> Iterator[Finding]:
    for noun, before, after in (
        ("parameter", old.parameters, new.parameters),
        ("result", old.results, new.results),
    ):
        places = pair_up(
            before,
            after,
            lambda _, parameter: parameter.wire_name,
            lambda _, parameter: parameter.name,
            # What has a new wire name in the same place is taken as renamed.
            lambda index, parameter: parameter.by_position and (index, parameter.type),
        )
        for rule in _RULES:
            yield from rule(Lists(noun, before, after, places))


def _removed(lists: Lists) -> Iterator[Finding]:
    for index, parameter in enumerate(lists.old):
        if index not in lists.places:
            yield lists.finding(Impact.BREAKING, "removed", parameter, "is gone")


def _added(lists: Lists) -> Iterator[Finding]:
    kept = set(lists.places.values())
    last_positional = max((i for i in kept if lists.new[i].by_position), default=-1)
    for index, parameter in enumerate(lists.new):
        if index in kept:
            continue
        if lists.noun == "result":
            impact = Impact.BREAKING if parameter.by_position else Impact.ADDED
            yield lists.finding(impact, "added", parameter, "is new")
        elif parameter.default is None:
            yield lists.finding(Impact.BREAKING, "required", parameter, "is new and required")
        elif parameter.by_position and not parameter.by_name and index < last_positional:
            yield lists.finding(Impact.BREAKING, "moved", parameter, "is new, and shifts others")
        else:
            yield lists.finding(Impact.ADDED, "added", parameter, "is new and optional")


def _renamed(lists: Lists) -> Iterator[Finding]:
    for old, new in lists.pairs():
        if old.by_name and new.by_name and old.name != new.name:
            text = f"is written `{new.name}`, no longer `{old.name}`"
            yield lists.finding(Impact.BREAKING, "renamed", old, text)


def _moved(lists: Lists) -> Iterator[Finding]:
    places = {
        before: after
        for before, after in lists.places.items()
        if lists.old[before].by_position and lists.new[after].by_position
    }
    for (before, after), expected in zip(places.items(), sorted(places.values()), strict=True):
        if after != expected:
            yield lists.finding(Impact.BREAKING, "moved", lists.old[before], "has another place")


def _passed_differently(lists: Lists) -> Iterator[Finding]:
    for old, new in lists.pairs():
        if old.by_position and not new.by_position:
            yield lists.finding(Impact.BREAKING, "style", old, "no longer goes by position")
        elif old.by_name != new.by_name:
            text = f"{'now' if new.by_name else 'no longer'} goes by name"
            yield lists.finding(Impact.BREAKING, "style", old, text)


def _retyped(lists: Lists) -> Iterator[Finding]:
    for old, new in lists.pairs():
        if old.type != new.type and not _became_generic(old, new):
            text = f"has the type `{new.type}`, no longer `{old.type}`"
            yield lists.finding(Impact.BREAKING, "type", old, text)


def _became_generic(old: Parameter, new: Parameter) -> bool:
    """Whether the new type is the old one with a type variable that admits what it replaces."""
    before, after = re.split(r"([\w.]+)", old.type), re.split(r"([\w.]+)", new.type)
    return len(before) == len(after) and all(
        word == other or word in (new.accepts or ())
        for word, other in zip(before, after, strict=True)
    )


def _default_lost(lists: Lists) -> Iterator[Finding]:
    for old, new in lists.pairs():
        if old.default is not None and new.default is None:
            yield lists.finding(Impact.BREAKING, "required", old, "is now required")
        elif old.default is None and new.default is not None:
            yield lists.finding(Impact.ADDED, "optional", old, "is now optional")


def _narrowed(lists: Lists) -> Iterator[Finding]:
    for old, new in lists.pairs():
        if old.accepts is None or new.accepts is None:
            continue
        if lost := [value for value in old.accepts if value not in new.accepts]:
            text = f"no longer compiles with `{', '.join(lost)}`"
            yield lists.finding(Impact.BREAKING, "narrowed", old, text)


_RULES = (
    _removed,
    _added,
    _renamed,
    _moved,
    _passed_differently,
    _retyped,
    _default_lost,
    _narrowed,
)
