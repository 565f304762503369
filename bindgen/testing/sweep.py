"""Finds the inputs of a wrong rank or size on which a kernel ends the process, despite its guard.

    nice python -m bindgen.testing.sweep [GLOB...]

Each call of a value case is made again through the Python SDK, once for each misfit of its inputs,
and the rest of the case follows it. What the sweep prints belongs in facts/requires.yaml.
"""

import re
import resource
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from itertools import count
from pathlib import Path
from typing import NamedTuple

from bindgen.model.ops import Unsupported
from bindgen.model.values import AttrKind, DType, Shape, TensorValue
from bindgen.run.settings import Settings
from bindgen.testing.child import ErrorAnswer, Failure
from bindgen.testing.driver import Driver
from bindgen.testing.misfits import Misfit, misfits, reshaped
from bindgen.testing.player import Player
from bindgen.testing.program import CallProgram
from bindgen.testing.reference import Reference
from bindgen.testing.reference.records import Action, Check, NewGraph, Put, Signature, Step, Use
from bindgen.testing.sdk import Sdk
from bindgen.testing.tools import Toolchain
from bindgen.testing.unproved import is_safe_to_try

_ADDRESS_SPACE_BYTES = 16 << 30
_TIMEOUT_SECONDS = 10.0
_FIRST_PLACE = 1 << 40


class Crash(NamedTuple):
    op: str
    shapes: dict[str, tuple[int, ...]]  # of the inputs that were changed
    last_words: str


class _Trial(NamedTuple):
    op: str
    misfit: Misfit
    player: Player


def sweep(globs: Sequence[str], settings: Settings, folder: Path) -> Iterator[Crash]:
    """Gives one crash at most for each input of an op, and one for several inputs together."""
    sdk = Sdk(settings, folder / "sdk", is_ready=False)
    sdk.provide()
    harness = sdk.build.backend.harness()
    assert harness
    tools = Toolchain(sdk.build.name, harness.install_hint)
    program = CallProgram(sdk, harness, tools, folder / "program")
    ops = {name for name in sdk.ops if any(fnmatchcase(name, glob) for glob in globs)}
    with Reference(sdk.defaults()) as reference:
        trials = list(_trials(sdk, program, ops, list(_recordings(sdk, reference, ops))))
        # On some processors, TensorFlow puts oneDNN's kernels in the place of its own.
        replaced = {
            re.sub(r"^_Mkl(Native|Eager)?", "", op) for op in reference.devices() if "_Mkl" in op
        }
    program.build()
    found: set[tuple[str, ...]] = set()
    for flag, chosen in (("0", ops), ("1", replaced)):
        with program.driver(TF_ENABLE_ONEDNN_OPTS=flag) as driver:
            driver.timeout = _TIMEOUT_SECONDS
            for op, misfit, player in trials:
                key = (op, *misfit.shapes) if len(misfit.shapes) == 1 else (op,)
                # An earlier call may have spoilt the heap, so a new process must end as well.
                is_new = op in chosen and key not in found
                if is_new and _ending(driver, player) and (words := _ending(driver, player)):
                    found.add(key)
                    yield Crash(op, misfit.shapes, words + " (with oneDNN)" * int(flag))


def _recordings(sdk: Sdk, reference: Reference, ops: set[str]) -> Iterator[list[Action]]:
    cases = [it for it in sdk.cases("values") if it.ops & ops and it.ops <= sdk.ops.keys()]
    yield from (it for it in map(reference.recording, cases) if not isinstance(it, str))
    for name in sorted(ops - {op for case in cases for op in case.ops}):
        op, nodes = sdk.ops[name], reference.nodes(name)
        if not isinstance(nodes, str) and is_safe_to_try(op, reference.devices()):
            use, lengths = nodes[0].use, {key: len(it) for key, it in nodes[0].arguments.items()}
            is_plain = not op.has_refs and all(it.kind is not AttrKind.FUNC for it in op.attrs)
            if is_plain and all(use.dtypes.get(key, DType.VARIANT).size for key in lengths):
                yield from (_guess(use, lengths, nodes[0].slots, rank) for rank in (0, 1, 2, 4))


def _guess(
    use: Use, lengths: dict[str, int], outputs: Sequence[Sequence[int]], rank: int
) -> list[Action]:
    """For an op without a case, a call whose inputs are all zeros of one rank."""
    places = count()
    arguments = {key: tuple(next(places) for _ in range(size)) for key, size in lengths.items()}
    puts = [
        Put(place, reshaped(TensorValue(use.dtypes[key], ()), (2,) * rank))
        for key in arguments
        for place in arguments[key]
    ]
    return [*puts, Step(use, arguments, tuple(tuple(next(places) for _ in it) for it in outputs))]


def _trials(
    sdk: Sdk, program: CallProgram, ops: set[str], recordings: Sequence[list[Action]]
) -> Iterator[_Trial]:
    seen: set[str] = set()
    for actions in recordings:
        for index, step in enumerate(actions):
            if not isinstance(step, Step) or step.use.op not in ops:
                continue
            before, after = _surroundings(actions, index, step)
            users = [it.use.op for it in after if isinstance(it, Step) and not step.outputs]
            for misfit in misfits(actions[:index], step, step.arguments):
                if (key := repr((step.use, misfit.shapes, users))) not in seen:
                    seen.add(key)
                    changed = _unshaped(sdk, misfit) if step.in_graph else [misfit.step]
                    ways = [[*before, *misfit.puts, *changed, *after]]
                    if all(isinstance(it, Put) for it in before):
                        # Adding a node runs the op's shape function, which can abort as well.
                        node = misfit.step._replace(in_graph=True)
                        ways.append([*before, *misfit.puts, NewGraph(), node])
                    with suppress(Unsupported):
                        yield from (_Trial(step.use.op, misfit, Player(program, it)) for it in ways)


def _surroundings(
    actions: Sequence[Action], index: int, step: Step
) -> tuple[list[Action], list[Action]]:
    """What must run before and after a step. A later op may be the one to trip over a handle."""
    values = {it.place: it.value for it in actions if isinstance(it, Put | Check)}
    inputs = [place for places in step.arguments.values() for place in places]
    outputs = [place for places in step.outputs for place in places]
    if outputs and values.keys() >= {*inputs, *outputs, *step.functions}:
        return [Put(place, values[place]) for place in inputs], []
    before, after = actions[:index], actions[index + 1 :]
    return [it for it in before if not isinstance(it, Check)], [
        it for it in after if not isinstance(it, Check)
    ]


def _unshaped(sdk: Sdk, misfit: Misfit) -> list[Step]:
    """Hides the shapes from a graph, which would refuse most of them before the kernel could."""
    op = sdk.ops["PlaceholderWithDefault"]
    hidden = {put.place: _FIRST_PLACE + put.place for put in misfit.puts}
    steps = [
        Step(
            Use(op.name, Signature.of(op), {"shape": Shape(None)}, {"input": put.value.dtype}),
            {"input": (put.place,)},
            ((hidden[put.place],),),
            in_graph=True,
        )
        for put in misfit.puts
    ]
    arguments = {
        name: tuple(hidden.get(place, place) for place in places)
        for name, places in misfit.step.arguments.items()
    }
    return [*steps, misfit.step._replace(arguments=arguments)]


def _ending(driver: Driver, player: Player) -> str:
    """How the process ended, or nothing if it lives."""
    resource.prlimit(driver.pid, resource.RLIMIT_AS, (_ADDRESS_SPACE_BYTES,) * 2)
    resource.prlimit(driver.pid, resource.RLIMIT_CORE, (0, 0))
    try:
        player.play(driver)
    except ErrorAnswer:
        if player.is_tracing:
            driver.stop()
    except Failure as failure:
        first, *log = str(failure).splitlines()
        fatal = [found[1] for line in log if (found := re.match(r"F\d+ \S+ +\d+ (.*)", line))]
        if first.startswith("the process ended"):
            return f"in {player.step.use.op}, {': '.join([first, *fatal[:1]])}"
        # A misfit can leave a queue empty, and then the rest of the case rightly waits.
        print(f"undecided: in {player.step.use.op}, {first}", file=sys.stderr, flush=True)
    return ""


def main() -> int:
    crashes = 0
    with tempfile.TemporaryDirectory(prefix="bindgen-") as folder:
        for crash in sweep(sys.argv[1:] or ["*"], Settings(targets=("python",)), Path(folder)):
            shapes = ", ".join(f"{name} {list(dims)}" for name, dims in crash.shapes.items())
            print(f"{crash.op} with {shapes}: {crash.last_words}", flush=True)
            crashes += 1
    return int(crashes > 0)


if __name__ == "__main__":
    sys.exit(main())
