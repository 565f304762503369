"""Proposes the semantic version that a set of changes calls for."""

import re

from bindgen.diff.changes import Impact, TargetDiff

_NUMBERS = re.compile(r"([0-9]{1,18})(?:\.([0-9]{1,18}))?(?:\.([0-9]{1,18}))?")


def next_version(diff: TargetDiff) -> str:
    """The new side's own version if that is high enough. Empty if there is none to go by."""
    old, new = _numbers(diff.old_version), _numbers(diff.new_version)
    if not (old and new):
        return ""
    major, minor, patch = old
    if re.search("a|b|rc|dev", diff.old_version):
        least = old  # a pre-release promises nothing
    elif diff.having(Impact.BREAKING) and major:
        least = major + 1, 0, 0
    else:
        least = (major, minor + 1, 0) if diff.changes else (major, minor, patch + 1)
    if new >= least and diff.new_version != diff.old_version:
        return diff.new_version
    return ".".join(map(str, least))


def _numbers(version: str) -> tuple[int, ...]:
    match = _NUMBERS.match(version)
    return tuple(map(int, match.groups("0"))) if match else ()
