"""Judges two versions of a SavedModel by what its client accepts and returns."""

from collections.abc import Iterator, Sequence

from bindgen.diff.changes import Finding, Impact
from bindgen.model.exports import Export, Port
from bindgen.model.values import Shape


def compare_exports(old: Export, new: Export) -> Iterator[Finding]:
    if old.tags != new.tags:
        text = f"its tags are `{', '.join(new.tags)}`, no longer `{', '.join(old.tags)}`"
        yield Finding(Impact.BREAKING, "tags-changed", text)
    before, after = ({it.key: it for it in export.signatures} for export in (old, new))
    for key in sorted({*before, *after}):
        if key not in after:
            yield Finding(Impact.BREAKING, "signature-removed", f"the signature `{key}` is gone")
        elif key not in before:
            yield Finding(Impact.ADDED, "signature-added", f"the signature `{key}` is new")
        else:
            yield from _ports(key, "input", before[key].inputs, after[key].inputs)
            yield from _ports(key, "output", before[key].outputs, after[key].outputs)


def _ports(key: str, noun: str, old: Sequence[Port], new: Sequence[Port]) -> Iterator[Finding]:
    before, after = ({it.key: it for it in ports} for ports in (old, new))
    for name in sorted({*before, *after}):
        for impact, rule, text in _port(noun == "input", before.get(name), after.get(name)):
            yield Finding(impact, f"{noun}-{rule}", f"the {noun} `{name}` of `{key}` {text}")


def _port(is_input: bool, old: Port | None, new: Port | None) -> Iterator[tuple[Impact, str, str]]:
    if not new:
        yield Impact.BREAKING, "removed", "is gone"
        return
    if is_input and not new.has_default and (not old or old.has_default):
        yield Impact.BREAKING, "required", "is now required" if old else "is new and required"
    elif not old:
        yield Impact.ADDED, "added", "is new"
    elif is_input and new.has_default and not old.has_default:
        yield Impact.ADDED, "optional", "is now optional"
    if not old:
        return
    text = f"is `{new.describe()}`, no longer `{old.describe()}`"
    if (old.dtype, old.layout, old.ragged_rank) != (new.dtype, new.layout, new.ragged_rank):
        yield Impact.BREAKING, "type", text
    elif old.shape != new.shape:
        if is_input:
            impact = Impact.ADDED if _admits(new.shape, old.shape) else Impact.BREAKING
        else:
            impact = Impact.BEHAVIOUR if _may_agree(old.shape, new.shape) else Impact.BREAKING
        yield impact, "shape", text


def _admits(wide: Shape, narrow: Shape) -> bool:
    if wide.dims is None or narrow.dims is None or len(wide.dims) != len(narrow.dims):
        return wide.dims is None
    return all(size in (-1, other) for size, other in zip(wide.dims, narrow.dims, strict=True))


def _may_agree(one: Shape, other: Shape) -> bool:
    if one.dims is None or other.dims is None:
        return True
    pairs = zip(one.dims, other.dims, strict=False)
    return len(one.dims) == len(other.dims) and all(a == b or -1 in (a, b) for a, b in pairs)
