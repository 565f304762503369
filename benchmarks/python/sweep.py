"""Times each op of the conformance kit's value cases, as calls.py does for a few: sweep.py ROUNDS.

Stateful ops are left out, since few of them can repeat, and so are those that take
variants or functions.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from importlib import import_module
from statistics import median
from timeit import Timer
from typing import Any

import tensorflow as tf

from bindgen.backend import AttrKind, TensorValue
from bindgen.diagnostics import Problems
from bindgen.run.build import Build
from bindgen.run.load import load_run
from bindgen.run.settings import Settings
from bindgen.testing import Call
from bindgen.testing.case_files import read_cases
from bindgen.testing.reference.raw_ops import RawOp
from bindgen.testing.reference.recorder import record
from bindgen.testing.reference.records import Check, Defaults, Put, Step

_BURST = 40
_DEFAULTS = Defaults(has_base_api=True, from_layers={})

tfsdk = import_module("tfsdk")


class _Binders:
    """Like `tfsdk.ops`, but a wrapper only binds its arguments, as `raw_call` does."""

    def __getattr__(self, name: str) -> Callable[..., Callable[[], object]]:
        return partial(partial, getattr(tfsdk.ops, name))


def first_steps() -> Iterator[tuple[Step, dict[str, list[Any]]]]:
    """The first use of each op, with the SDK's tensors for its inputs."""
    seen = set()
    for case in read_cases():
        actions = record(case, _DEFAULTS)
        values = {it.place: it.value for it in actions if isinstance(it, Put | Check)}
        for step in (it for it in actions if isinstance(it, Step) and not it.in_graph):
            places = [i for group in (*step.arguments.values(), *step.outputs) for i in group]
            if step.use.op not in seen and not step.functions and values.keys() >= {*places}:
                seen.add(step.use.op)
                yield (
                    step,
                    {k: [_tensor(values[i]) for i in it] for k, it in step.arguments.items()},
                )


def _tensor(value: TensorValue) -> Any:
    dtype = tfsdk.DType(value.dtype.value)
    content = value.strings if dtype is tfsdk.DType.STRING else value.content
    return tfsdk.ops.const(tfsdk.runtime.TensorLiteral(dtype, value.dims, content), dtype)


def raw_call(step: Step, inputs: dict[str, list[Any]]) -> Callable[[], object]:
    def theirs(tensors: Sequence[Any]) -> list[Any]:
        return [tf.constant(it.numpy(), it.dtype.value) for it in tensors]

    op = RawOp(step.use.op, _DEFAULTS)
    keywords = op.keywords({name: theirs(it) for name, it in inputs.items()}, step.use.attrs)
    return partial(getattr(tf.raw_ops, op.name), **keywords)


def main() -> None:
    run = load_run(Settings(targets=("python",)), Problems())
    build = Build(run, run.targets["python"])
    harness = build.backend.harness()
    assert harness
    for step, inputs in first_steps():
        if step.use.op not in build.views or not hasattr(tf.raw_ops, step.use.op):
            continue
        op = run.model.op(step.use.op)
        # `tf.raw_ops` cannot send a tensor attr eagerly.
        if op.is_stateful or any(attr.kind is AttrKind.TENSOR for attr in op.attrs):
            continue
        source = harness.spell(build.views[op.name], Call(op, step.use.attrs, {}, False))
        bind, *_ = eval(source, {"ops": _Binders(), **vars(tfsdk.runtime)})
        ours = bind([inputs[name] for name in op.call_order], [])
        timers = [Timer(ours), Timer(raw_call(step, inputs))]
        bursts = [[it.timeit(_BURST) for it in timers] for _ in range(int(sys.argv[1]) + 2)]
        print(op.name, *[round(median(side) * 1e9 / _BURST) for side in zip(*bursts, strict=True)])


if __name__ == "__main__":
    main()
