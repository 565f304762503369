"""Allocates valid, distinct names, the same whatever the order of the claims."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Literal, NamedTuple

Reason = Literal["keyword", "reserved", "collision", "invalid", "locked", "dropped"]
_NO_FALLBACKS: Mapping[str, Sequence[str]] = {}


def _append_underscore(name: str) -> str:
    return name + "_"


@dataclass(frozen=True)
class Rules:
    """How a language spells one role of name, such as functions or parameters."""

    casing: Callable[[str], str]
    keywords: frozenset[str] = frozenset()
    #: Names that the language allows but the generated code needs, or cannot escape.
    reserved: frozenset[str] = frozenset()
    escape_keyword: Callable[[str], str] = _append_underscore
    #: Goes before a name that would start with a digit.
    digit_prefix: str = "_"
    #: Stands in for a source that has no letter or digit.
    empty: str = "empty"


class Change(NamedTuple):
    """A name that differs from its source by more than casing."""

    scope: str
    op: str
    key: str
    wanted: str
    name: str  # empty when dropped
    reason: Reason


class Scope:
    """A set of names that must differ from each other. Earlier calls outrank later ones.

    Claims map a key to the source text to spell. In a scope that spans ops, a key is an op's
    name, optionally followed by a dot and more: `Conv2D`, `Conv2D.padding`.
    """

    def __init__(
        self,
        label: str,
        changes: list[Change],
        identity: Callable[[str], str],
        pinned: Mapping[str, str],
        op: str = "",
        skipped: Collection[str] = (),
    ) -> None:
        self.label = label
        self.names: dict[str, str] = {}
        self._changes = changes
        self._identity = identity
        self._pinned = pinned
        self._op = op
        self._taken = set(map(identity, pinned.values())) if pinned else set()
        self._skipped = skipped
        self._free: set[str] = set()  # what only the skipped ops have taken

    def reserve(self, names: Iterable[str]) -> None:
        """Keeps every later claim away from these names."""
        reserved = set(map(self._identity, names))
        self._taken |= reserved
        self._free -= reserved

    def assign(
        self,
        rules: Rules,
        claims: Mapping[str, str],
        fallbacks: Mapping[str, Sequence[str]] = _NO_FALLBACKS,
    ) -> dict[str, str]:
        """Names every claim. One that loses its name tries its `fallbacks`, then a suffix."""
        names = self._allocate(rules, claims, fallbacks, may_drop=False)
        for key in names if self._skipped else ():
            if key.partition(".")[0] in self._skipped and key not in self._pinned:
                self._free.add(self._identity(names[key]))
        return names

    def offer(self, rules: Rules, claims: Mapping[str, str]) -> dict[str, str]:
        """Like `assign`, but a claim whose name is taken is dropped. This suits aliases.

        It may have the name of an op that is marked SKIP and not written, unless that is locked.
        """
        # Later calls of `assign` must not see the difference, or their names would depend on it.
        self._taken -= self._free
        offered = self._allocate(rules, claims, _NO_FALLBACKS, may_drop=True)
        self._free -= self._taken
        self._taken |= self._free
        return offered

    def _allocate(
        self,
        rules: Rules,
        claims: Mapping[str, str],
        fallbacks: Mapping[str, Sequence[str]],
        may_drop: bool,
    ) -> dict[str, str]:
        wanted, identities, is_plain = {}, set(), not self._pinned
        for key, source in claims.items():
            name = wanted[key] = rules.casing(source)
            identities.add(self._identity(name))
            # Digits, and the empty name, sort before every valid start.
            if name < "A" or name in rules.keywords or name in rules.reserved:
                is_plain = False
        if is_plain and len(identities) == len(wanted) and identities.isdisjoint(self._taken):
            self._taken |= identities
        else:
            wanted = self._resolve(rules, claims, wanted, fallbacks, may_drop)
        self.names |= wanted
        return wanted

    def _resolve(
        self,
        rules: Rules,
        claims: Mapping[str, str],
        wanted: Mapping[str, str],
        fallbacks: Mapping[str, Sequence[str]],
        may_drop: bool,
    ) -> dict[str, str]:
        # A source that is already spelled right keeps its name, so an escape never displaces it.
        order = sorted(claims, key=lambda key: (wanted[key] != claims[key], claims[key], key))
        names: dict[str, str] = {}
        for key in order:
            if key in self._pinned:
                names[key] = self._pinned[key]
                if names[key] != _first_spelling(rules, wanted[key]):
                    self._record(key, wanted[key], names[key], "locked")
            elif not _obstacle(rules, wanted[key]) and self._take(wanted[key]):
                names[key] = wanted[key]
        holders: dict[str, str] = {}
        if may_drop and len(names) < len(claims):
            holders = {self._identity(name): key for key, name in (self.names | names).items()}
        for key in order:
            if key in names:
                continue
            obstacle = _obstacle(rules, wanted[key])
            if may_drop and not obstacle:
                # An op that has the name already has lost nothing.
                holder = holders.get(self._identity(wanted[key]), "")
                if holder.partition(".")[0] != key.partition(".")[0]:
                    self._record(key, wanted[key], "", "dropped")
                continue
            names[key] = next(
                name
                for name in _candidates(rules, wanted[key], fallbacks.get(key, ()))
                if not _obstacle(rules, name) and self._take(name)
            )
            self._record(key, wanted[key], names[key], obstacle or "collision")
        return {key: names[key] for key in claims if key in names}

    def _take(self, name: str) -> bool:
        identity = self._identity(name)
        if identity in self._taken:
            return False
        self._taken.add(identity)
        return True

    def _record(self, key: str, wanted: str, name: str, reason: Reason) -> None:
        op = self._op or key.partition(".")[0]
        self._changes.append(Change(self.label, op, key, wanted, name, reason))


def _obstacle(rules: Rules, name: str) -> Reason | None:
    if name in rules.reserved:
        return "reserved"
    if name in rules.keywords:
        return "keyword"
    return "invalid" if not name or name[0].isdigit() else None


def _first_spelling(rules: Rules, name: str) -> str:
    match _obstacle(rules, name):
        case "keyword":
            return rules.escape_keyword(name)
        case "reserved":
            return _append_underscore(name)
        case "invalid":
            return rules.digit_prefix + name if name else rules.casing(rules.empty)
        case _:
            return name


def _candidates(rules: Rules, wanted: str, fallbacks: Sequence[str]) -> Iterator[str]:
    yield from map(rules.casing, fallbacks)
    yield _first_spelling(rules, wanted)
    stem = _first_spelling(rules, wanted) if _obstacle(rules, wanted) == "invalid" else wanted
    # `seed2_2`, not `seed22`, which would read as another name.
    separator = "_" if stem[-1].isdigit() else ""
    for number in count(2):
        yield f"{stem}{separator}{number}"


class Namer:
    """All the scopes of one target."""

    def __init__(
        self, lock: Mapping[str, Mapping[str, str]] | None = None, skipped: Collection[str] = ()
    ) -> None:
        self.changes: list[Change] = []
        self.public_scopes: dict[str, Scope] = {}
        self._lock = lock or {}
        self._skipped = skipped

    def scope(self, label: str, identity: Callable[[str], str] = str) -> Scope:
        """The public scope with this label. It spans ops, and a name lock pins it.

        Two names collide when `identity` gives the same text, as `str.lower` does for files.
        """
        if label not in self.public_scopes:
            pinned = self._lock.get(label, {})
            self.public_scopes[label] = Scope(
                label, self.changes, identity, pinned, skipped=self._skipped
            )
        return self.public_scopes[label]

    def local(self, op: str, label: str, identity: Callable[[str], str] = str) -> Scope:
        """A fresh scope inside one op, such as its parameters."""
        return Scope(label, self.changes, identity, {}, op)
