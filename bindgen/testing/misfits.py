"""Turns a call that works into calls whose inputs have a wrong rank or size."""

import math
import random
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import count, cycle, islice
from typing import NamedTuple

from bindgen.model.values import DType, TensorValue
from bindgen.testing.reference.records import Action, Check, Put, Step

#: No recording has this many tensors, so the places from here on are free.
_FIRST_PLACE = 1 << 30
_MIXES = 12


class Misfit(NamedTuple):
    shapes: dict[str, tuple[int, ...]]  # of the inputs that were changed
    puts: list[Put]
    step: Step


def misfits(before: Sequence[Action], step: Step, inputs: Collection[str]) -> Iterator[Misfit]:
    """Changes each of the named inputs alone, then all in the same way, then some by chance."""
    values = {it.place: it.value for it in before if isinstance(it, Put | Check)}
    # The first tensor of a list stands for the list. A handle has no shape to change.
    given = {
        name: values[places[0]]
        for name, places in step.arguments.items()
        if name in inputs and places and places[0] in values
    }
    changes = [{name: dims} for name in given for dims in _other_dims(given[name].dims)]
    for change in (_scalar, _empty, _lower, _higher) if len(given) > 1 else ():
        changes.append({name: change(value.dims) for name, value in given.items()})
    if len(given) > 1:
        changes += [dict.fromkeys(given, (size,) * rank) for size in (0, 1) for rank in (1, 2, 4)]
        changes += _mixed({name: value.dims for name, value in given.items()})
    places = count(_FIRST_PLACE)
    for shapes in changes:
        puts = [Put(next(places), reshaped(given[name], dims)) for name, dims in shapes.items()]
        changed = {
            name: (put.place, *step.arguments[name][1:])
            for name, put in zip(shapes, puts, strict=True)
        }
        yield Misfit(shapes, puts, step._replace(arguments=step.arguments | changed))


def _mixed(shapes: Mapping[str, tuple[int, ...]]) -> Iterator[dict[str, tuple[int, ...]]]:
    """A kernel may check its inputs against each other, so they must change together."""
    for size in sorted({size for dims in shapes.values() for size in dims}):
        for other in (0, size + 1):
            yield {
                name: tuple(other if it == size else it for it in dims)
                for name, dims in shapes.items()
                if size in dims
            }
    chance = random.Random(0)
    for _ in range(_MIXES):
        names = chance.sample(list(shapes), chance.randint(2, min(len(shapes), 3)))
        yield {name: chance.choice(_other_dims(shapes[name])) for name in names}


def _scalar(_: tuple[int, ...]) -> tuple[int, ...]:
    return ()


def _empty(dims: tuple[int, ...]) -> tuple[int, ...]:
    return (0, *dims[1:])


def _lower(dims: tuple[int, ...]) -> tuple[int, ...]:
    return dims[:-1]


def _higher(dims: tuple[int, ...]) -> tuple[int, ...]:
    return (*dims, 2)


def _other_dims(dims: tuple[int, ...]) -> list[tuple[int, ...]]:
    others = [(), (0,), (2,), dims[1:], _lower(dims), _higher(dims), (1, *dims), (*dims, 1)]
    others.append((*dims, 0))
    for axis, size in enumerate(dims):
        sizes = (0, max(size - 1, 0), size + 1, 64 * size)
        others += [(*dims[:axis], other, *dims[axis + 1 :]) for other in sizes]
    return [other for other in dict.fromkeys(others) if other != dims]


def reshaped(value: TensorValue, dims: tuple[int, ...]) -> TensorValue:
    """It repeats the elements, or has zeros if there are none."""
    size = math.prod(dims)
    if value.dtype is DType.STRING:
        strings = tuple(islice(cycle(value.strings or [b""]), size))
        return TensorValue(value.dtype, dims, strings=strings)
    content = bytes(islice(cycle(value.content or b"\0"), size * value.dtype.size))
    return TensorValue(value.dtype, dims, content)
