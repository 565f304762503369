"""Chooses the ops that a run writes."""

from collections.abc import Collection, Iterable
from fnmatch import filter as matching
from functools import partial
from typing import NamedTuple

from bindgen.diagnostics import Location, Problems, listing, suggest
from bindgen.model.ops import Model, Omission, Op, Visibility
from bindgen.run.settings import Settings

_SKIP_HINT = "pass --visibility all"


class Selection(NamedTuple):
    ops: tuple[Op, ...]
    omissions: tuple[Omission, ...]  # asked for, but impossible in any target
    skipped: int  # ops that only `--visibility all` would add
    kernels: frozenset[str]


def select(
    model: Model, settings: Settings, problems: Problems, list_skipped: bool = False
) -> Selection:
    """With `list_skipped`, ops marked SKIP are selected, but still displace no older op."""
    if not settings.wrappers:
        return Selection((), (), 0, frozenset())
    known = {op.name for op in model.ops} | {omission.op for omission in model.omissions}
    unwritten = skipped_ops(model.ops, settings)
    skipped = set() if list_skipped else unwritten

    chosen = known
    if settings.include or settings.ops_used_by:
        chosen = _match("include", settings.include, known, skipped, settings, problems)
        chosen |= _used_by(settings.ops_used_by, known, problems)
    for pattern in settings.exclude:
        if not (excluded := matching(known, pattern)):
            location = settings.place("exclude", pattern)
            hint = partial(suggest, pattern, known, "remove it")
            problems.warn("no-match", location, f'"{pattern}" excludes no op', hint)
        chosen = chosen.difference(excluded)

    ops = [op for op in model.ops if op.name in chosen and op.name not in skipped]
    if settings.latest_only:
        from bindgen.model.lineage import superseded

        outdated = superseded(model.ops, [op for op in ops if op.name not in unwritten])
        ops = [op for op in ops if op.name not in outdated]
    omissions = [omission for omission in model.omissions if omission.op in chosen]
    kernels = _match("kernels", settings.kernels, {op.name for op in ops}, (), settings, problems)
    return Selection(tuple(ops), tuple(omissions), len(chosen & skipped), frozenset(kernels))


def skipped_ops(ops: Iterable[Op], settings: Settings) -> set[str]:
    """Those that are not written because they are marked SKIP."""
    is_hidden = settings.visibility != "all"
    return {op.name for op in ops if is_hidden and op.visibility is Visibility.SKIP}


def _match(
    setting: str,
    patterns: Iterable[str],
    names: Collection[str],
    skipped: Collection[str],
    settings: Settings,
    problems: Problems,
) -> set[str]:
    found: set[str] = set()
    for pattern in patterns:
        matches = matching(names, pattern)
        found.update(matches)
        if all(name in skipped for name in matches):
            message = f'"{pattern}" selects {"only ops marked SKIP" if matches else "no op"}'
            hint = _SKIP_HINT if matches else suggest(pattern, names, "`bindgen ir` lists the ops")
            problems.error("no-match", settings.place(setting, pattern), message, hint)
    return found


def _used_by(paths: Iterable[str], known: set[str], problems: Problems) -> set[str]:
    found: set[str] = set()
    for path in paths:
        from bindgen.tensorflow.graphs import ops_used_by

        with problems:
            used = {name for name in ops_used_by(path, problems) if not name.startswith("_")}
            found |= used & known
            if used - known:
                message = f"the model uses ops that the sources lack: {listing(used - known)}"
                problems.warn("unknown-op", Location(path), message, "add their library with --ops")
    return found
