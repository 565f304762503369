"""Carries gradients backwards through recorded calls."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any

from .._calls.op import op
from .._calls.recording import Entry, Site
from .._values.facts import table
from .._values.tensor import SHARED, Tensor
from ..errors import NotFoundError

#: A tensor; or if it is sparse, a list of its values, their rows and the whole shape.
Gradient = Any
#: Gives the gradient of each input tensor of a call that holds functions.
Special = Callable[[Entry, list[Gradient], list[bool]], Sequence[Gradient]]

_ONES, _ZEROS, _IDENTITY = op("OnesLike"), op("ZerosLike"), op("Identity")


def dense(gradient: Gradient) -> Tensor:
    result: Tensor = table("HELPERS", module="gradients")["dense"](gradient)
    return result


def ones_like(tensor: Tensor) -> Tensor:
    ones: Tensor = _ONES.run((tensor,))
    return ones


def zeros_like(tensor: Tensor) -> Tensor:
    zeros: Tensor = _ZEROS.run((tensor,))
    return zeros


def leading_from(
    sources: Iterable[object], entries: Iterable[Entry]
) -> tuple[list[Entry], set[object]]:
    """The calls that depend on the sources, and the keys of the tensors that do."""
    leads, path = set(sources), []
    for entry in entries:
        if not leads.isdisjoint(entry[1]):
            leads.update(entry[2])
            path.append(entry)
    leads.discard(None)
    return path, leads


class Walk:
    def __init__(self, sources: Collection[object], special: Special) -> None:
        self._sources, self._special = sources, special
        self._add = table("HELPERS", module="gradients")["add_gradients"]
        self._dense: dict[object, Tensor] = {}
        # Joining each sparse gradient to those before it would take quadratic time.
        self._sparse: dict[object, list[Gradient]] = {}

    def give(self, key: object, gradient: Gradient) -> None:
        if type(gradient) is list:
            self._sparse.setdefault(key, []).append(gradient)
        elif (known := self._dense.get(key)) is None:
            self._dense[key] = gradient
        else:
            self._dense[key] = self._add(known, gradient)

    def take(self, key: object) -> Gradient:
        total = self._dense.pop(key, None)
        if parts := self._sparse.pop(key, None):
            while parts[1:]:
                parts = [
                    *map(self._add, parts[::2], parts[1::2]),
                    *parts[len(parts) & ~1 :],
                ]
            total = parts[0] if total is None else self._add(total, parts[0])
        if total is not None and key in self._sources:
            self.give(key, total)
        return total

    def result(self, key: object) -> Gradient:
        total = self.take(key)
        # A tape that watched a shared constant would follow each of its uses.
        is_shared = isinstance(total, Tensor) and total._key == SHARED
        return _IDENTITY.run((total,)) if is_shared else total

    def run(self, path: list[Entry], leads: set[object]) -> None:
        """Empties `path`, so that each call's tensors are freed once it is passed."""
        take, give = self.take, self.give
        while path:
            entry = path.pop()
            site, keys, made, inputs, outputs = entry
            given = list(map(take, made))
            if given[0] is None and all(it is None for it in given):
                continue
            wanted = [key in leads for key in keys]
            gradients: Sequence[Gradient]
            if site.is_custom or site.functions:
                gradients = self._special(entry, given, wanted)
            elif site.is_flat and site.rule:
                gradients = site.rule(inputs, outputs, site.attrs, given, wanted)
            else:
                gradients = apply_rule(entry, given, wanted)
            for index, gradient in enumerate(gradients):
                if gradient is not None and wanted[index]:
                    give(keys[index], gradient)


def apply_rule(
    entry: Entry, given: list[Gradient], wanted: list[bool]
) -> list[Gradient]:
    """Takes and gives each tensor of a list by itself."""
    site, _, _, inputs, outputs = entry
    if site.rule is None:
        raise _no_rule(site)
    spans = site.input_spans
    wants = [any(wanted[it]) if type(it) is slice else wanted[it] for it in spans]
    grouped = [given[span] for span in site.output_spans]
    gradients: list[Gradient] = [None] * len(wanted)
    for span, it in zip(
        spans, site.rule(inputs, outputs, site.attrs, grouped, wants), strict=True
    ):
        if it is not None:
            gradients[span] = it
    return gradients


def _no_rule(site: Site) -> NotFoundError:
    return NotFoundError(
        f"the op {site.op} has no gradient. Give it a `gradient` rule in a YAML "
        "overlay and generate the SDK again, or call it in a custom_gradient function",
        site.op,
    )
