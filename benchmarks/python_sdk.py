"""The Python SDK beside TensorFlow's own package."""

import shutil
import sys
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

from benchmarks.measure import (
    BINDGEN,
    HOME,
    Bench,
    Row,
    Usage,
    faster,
    judged,
    median_and_worst,
    under,
    within,
)

_FIRST_RESULT = "from tfsdk import ops; ops.add_v2([1.0], [2.0]).numpy()"
_FIRST_STOCK_RESULT = "import tensorflow as tf; tf.raw_ops.AddV2(x=[1.0], y=[2.0]).numpy()"
_IMPORT = "import time; t = time.perf_counter(); import tfsdk.ops; print(time.perf_counter() - t)"
_STEPS = HOME / "python/steps.py"
_MODELS = {"mlp": "an MLP", "cnn": "a CNN", "attention": "attention"}
#: For each case of steps.py: what it does, its peer, and how much faster it must be.
_STEP_ROWS = {
    **{case: (f"an eager step of {it}", "`tf.GradientTape`", 3) for case, it in _MODELS.items()},
    **{
        f"{case}_traced": (f"a traced step of {it}", "`tf.function`", 2)
        for case, it in _MODELS.items()
    },
    "wide_mlp": ("a step of a wide MLP", "`tf.GradientTape`", 1),
    "embedding": ("a step on a million embeddings", "`tf.GradientTape`", 1),
    "add": ("`x + 1.0`", "TensorFlow", 4),
    "index": ("`x[1:3, 0]`", "TensorFlow", 5),
    "small_loop": ("10,000 rounds of a small While", "`tf.raw_ops`", 1),
}


def rows(bench: Bench) -> Iterator[Row]:
    inputs = ("--ops", bench.data / "ops.pbtxt", "--api-defs", bench.data / "base_api")
    bench.run(BINDGEN, "generate", "--target", "python", *inputs)
    sdk = bench.scratch / "sdk/python"
    python = partial(bench.run, sys.executable, env={"PYTHONPATH": str(sdk)})

    yield from _calls(python(HOME / "python/calls.py", bench.rounds).output)
    yield from _sweep(bench)
    yield from _steps(bench, python)
    ours, theirs = bench.compare(
        partial(python, "-c", _FIRST_RESULT), partial(python, "-c", _FIRST_STOCK_RESULT)
    )
    yield faster(
        "Python: start to first result", ours.seconds, "`import tensorflow`", theirs.seconds, 6
    )

    (bulk,) = bench.compare_cases(partial(python, HOME / "python/bulk.py"))
    for way in ("into", "out_of"):
        work = f"Python: 64 MiB {way.replace('_', ' ')} a tensor"
        yield within(work, bulk[way], "one copy", bulk["copy"], 1.5)
    work = "Python: a long op on each of two threads"
    yield faster(work, bulk["together"], "in turn", bulk["in_turn"], 1.5)

    (imports,) = bench.alternate(lambda: float(python("-c", _IMPORT).output))
    yield under("`import tfsdk.ops`", median(imports), 0.06)

    # Beside the SDK, where mypy finds it. Each run sees a new edit, as a user's would.
    program = sdk / "program.py"
    shutil.copy(HOME.parent / "examples/python/linear_regression.py", program)

    def check() -> float:
        program.write_text(program.read_text() + "print(1)\n")
        return bench.run(sys.executable, "-m", "mypy", "--strict", program, cwd=sdk).seconds

    (checks,) = bench.alternate(check)
    yield under("Python: a warm mypy run", median(checks), 2)


def _steps(bench: Bench, python: Callable[..., Usage]) -> Iterator[Row]:
    def sides(*cases: str) -> list[Callable[[], Usage]]:
        return [partial(python, _STEPS, it, *cases) for it in ("tfsdk", "tensorflow")]

    few = bench._replace(rounds=min(bench.rounds, 3))  # each run is a median already
    ours, theirs = few.compare_cases(*sides(*_STEP_ROWS))
    for case, (work, peer, factor) in _STEP_ROWS.items():
        yield faster(f"Python: {work}", ours[case], peer, theirs[case], factor)
    for case in ("wide_mlp", "embedding"):
        own, peer_peak = (side().peak_mib for side in sides(case))
        yield Row(
            f"Python: peak memory of {_STEP_ROWS[case][0]}",
            f"{own:.0f} MiB",
            f"`tf.GradientTape`: {peer_peak:.0f} MiB",
            f"{own / peer_peak:.2f}x the memory",
            judged("within 1.2x", own / peer_peak <= 1.2),
        )
    output = python(_STEPS, "tfsdk", "tape_1e4", "tape_1e6").output
    short, long = (float(word) / 1e9 for word in output.split()[1::2])
    work = "Python: an op on a tape of a million, with its gradient"
    yield within(work, long / 1e6, "on a tape of 10,000", short / 1e4, 2)


def _sides(output: str) -> list[dict[str, float]]:
    lines = [line.split() for line in output.splitlines()]
    return [{it[0]: float(it[side]) / 1e9 for it in lines} for side in (1, 2)]


def _sweep(bench: Bench) -> Iterator[Row]:
    bench.run(BINDGEN, "generate", "--target", "python", "--out", "bare")
    program, env = HOME / "python/sweep.py", {"PYTHONPATH": "bare/python"}
    ours, theirs = _sides(bench.run(sys.executable, program, bench.rounds, env=env).output)
    for rank, case in zip(("median", "worst"), median_and_worst(ours, theirs), strict=True):
        work = f"Python eager call, {rank} of {len(ours)} ops ({case})"
        yield faster(
            work, ours[case], "`tf.raw_ops`", theirs[case], 2 if rank == "median" else None
        )


def _calls(output: str) -> Iterator[Row]:
    ours, theirs = _sides(output)

    def ranked(is_variant: bool) -> tuple[str, str]:
        cases = [case for case in ours if (":" in case) == is_variant]
        return median_and_worst({it: ours[it] for it in cases}, {it: theirs[it] for it in cases})

    middle, worst = ranked(is_variant=False)
    for title, case, factor in (
        ("median", middle, 2),
        ("worst", worst, 1),
        ("worst with other values than tensors", ranked(is_variant=True)[1], 1),
    ):
        work = f"Python eager call, {title} ({case})"
        yield faster(work, ours[case], "`tf.raw_ops`", theirs[case], factor)
    work = "Python eager call with its `.numpy()`"
    yield faster(work, ours["Neg:read"], "`tf.raw_ops`", theirs["Neg:read"], 1.5)
