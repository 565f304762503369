"""Finds the calls of an op that TensorFlow accepts and that show the most about a wrapper."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, product
from typing import TypeAlias

from bindgen.model.values import Value
from bindgen.testing.reference.candidates import candidates
from bindgen.testing.reference.graphs import Workbench
from bindgen.testing.reference.hints import hint_for
from bindgen.testing.reference.raw_ops import RawOp, Refusal
from bindgen.testing.reference.records import Node

Choice: TypeAlias = dict[str, Value]

_MOST_TRIES = 32


def nodes_of(op: RawOp, workbench: Workbench) -> list[Node]:
    if op.definition.HasField("deprecation"):
        raise Refusal("TensorFlow refuses this deprecated op")
    return list(_Search(op, workbench).nodes())


class _Search:
    def __init__(self, op: RawOp, workbench: Workbench) -> None:
        self._op = op
        self._workbench = workbench
        self._candidates = {name: candidates(op, name) for name in op.attrs}

    def nodes(self) -> Iterator[Node]:
        op = self._op
        hint = hint_for(op.name)
        usual = {name: op.defaults[name] for name in op.inferred if op.defaults.get(name)}
        optional = [name for name in op.optional if name not in hint.needs]
        free = [name for name in op.attrs if name not in usual and name not in optional]
        least, node = self._best("with defaults", usual, free)
        yield node
        most = least
        if op.optional or usual:
            pinned = {name: value for name, value in hint.at_most.items() if name in op.attrs}
            free = [name for name in [*usual, *optional] if name not in pinned]
            most, node = self._best("with every attr", least | pinned, free)
            yield node
        others = [*self._alone(least, most), *self._partial(most), *self._emptied(least)]
        for label, choice in others:
            with suppress(Refusal):
                yield self._workbench.build(label, op, choice)

    def _best(self, label: str, fixed: Choice, names: Sequence[str]) -> tuple[Choice, Node]:
        """Adds the most telling values for `names` that TensorFlow accepts."""
        with suppress(Refusal):
            choice = fixed | {name: self._candidates[name][0] for name in names}
            return choice, self._workbench.build(label, self._op, choice)
        choice, node = self._plainest(label, fixed, names)
        for name in names:
            options = self._candidates[name]
            for value in options[: options.index(choice[name])]:
                with suppress(Refusal):
                    node = self._workbench.build(label, self._op, choice | {name: value})
                    choice[name] = value
                    break
        return choice, node

    def _plainest(self, label: str, fixed: Choice, names: Sequence[str]) -> tuple[Choice, Node]:
        refusals = []
        combinations = product(*[self._candidates[name][::-1] for name in names])
        for values in islice(combinations, _MOST_TRIES):
            choice = fixed | dict(zip(names, values, strict=True))
            try:
                return choice, self._workbench.build(label, self._op, choice)
            except Refusal as refusal:
                refusals.append(str(refusal).partition(" for '{{node")[0])
        raise Refusal(f"TensorFlow accepts none of the kit's calls: {refusals[0]}")

    def _alone(self, least: Choice, most: Choice) -> Iterator[tuple[str, Choice]]:
        """Calls for the attrs that had to keep their defaults beside the others."""
        for name in self._op.optional:
            if (best := self._candidates[name][0]) != most[name] == self._op.defaults[name]:
                yield f"with only {name}", least | {name: best}

    def _partial(self, most: Choice) -> Iterator[tuple[str, Choice]]:
        """Calls that tell apart attrs with equal values, as flags have: any two differ in one."""
        groups = defaultdict(list)
        for name in [*self._op.required, *self._op.optional]:
            if len(self._candidates[name]) > 1:
                groups[repr(most[name])].append(name)
        for bit in range((max(map(len, groups.values()), default=1) - 1).bit_length()):
            choice = dict(most)
            for names in groups.values():
                for name in (name for index, name in enumerate(names) if index >> bit & 1):
                    choice[name] = [v for v in self._candidates[name] if v != most[name]][-1]
            yield "with attrs that differ", choice

    def _emptied(self, least: Choice) -> Iterator[tuple[str, Choice]]:
        """A call with no tensors in the lists that may be empty."""
        op = self._op
        hinted = hint_for(op.name).values
        empty: Choice = {
            name: 0 if arg.number_attr else ()
            for arg in op.inputs
            if (name := arg.number_attr or arg.type_list_attr)
            if not op.attrs[name].minimum and not arg.type_attr and name not in hinted
        }
        if empty:
            yield "with empty lists", least | empty
