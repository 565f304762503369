"""What a diff finds, and how it pairs the old with the new."""

from collections.abc import Callable, Hashable, Sequence
from enum import Enum
from typing import NamedTuple, TypeVar

Item = TypeVar("Item")


class Impact(Enum):
    BREAKING = "breaking"  # a call that worked no longer compiles or runs
    BEHAVIOUR = "behaviour"  # it still runs, but may do something else
    ADDED = "added"


class Finding(NamedTuple):
    impact: Impact
    rule: str
    message: str


class Change(NamedTuple):
    finding: Finding
    op: str  # or `model NAME`; empty for a change to a whole target
    symbols: tuple[str, ...] = ()


class TargetDiff(NamedTuple):
    name: str
    title: str
    changes: list[Change]
    old_version: str = ""
    new_version: str = ""  # as the new side has it, which may be too low

    def having(self, impact: Impact) -> list[Change]:
        return [change for change in self.changes if change.finding.impact is impact]


def pair_up(
    old: Sequence[Item], new: Sequence[Item], *keys: Callable[[int, Item], Hashable]
) -> dict[int, int]:
    """The new index for each old one. Each key pairs what the keys before it left over.

    A key takes an index and an item, and gives something false for an item that it cannot pair.
    """
    pairs: dict[int, int] = {}
    for key in keys:
        taken = set(pairs.values())
        free = {key(index, item): index for index, item in enumerate(new) if index not in taken}
        for index, item in enumerate(old):
            if index not in pairs and (identity := key(index, item)) and identity in free:
                pairs[index] = free.pop(identity)
    return dict(sorted(pairs.items()))
