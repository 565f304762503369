"""The Go SDK beside the same work in C or in TensorFlow, and the time to build it."""

import shutil
import sys
from collections.abc import Callable, Iterator
from functools import partial

from benchmarks.c_peer import build_c
from benchmarks.measure import (
    BINDGEN,
    HOME,
    Bench,
    Row,
    Usage,
    duration,
    faster,
    judged,
    median_and_worst,
    under,
    within,
)

MODULE = "github.com/wamuir/graft"
_MODELS = ("mlp", "cnn", "attention")
#: The cases of go/steps, with the peer and the factor by which Go must beat it.
_STEP_ROWS = {
    **{it: (f"a step on a tape ({it})", "`tf.GradientTape`", 5) for it in _MODELS},
    **{f"{it}_traced": (f"a step as a function ({it})", "`tf.function`", 2) for it in _MODELS},
    "wide_mlp": ("a step of a wide MLP", "`tf.GradientTape`", 1),
    "embedding": ("a step on a million embeddings", "`tf.GradientTape`", 1),
    "small_loop": ("10,000 rounds of a small While", "`tf.raw_ops`", 1),
}


def rows(bench: Bench) -> Iterator[Row]:
    generate = partial(bench.run, BINDGEN, "generate", "--target", "go")
    generate("--out", "sdk", f"--option=go.module={MODULE}")
    generate(
        *("--out", "addon", "--ops", HOME / "go/copyfirst/ops.yaml", "--kernels", "CopyFirst"),
        *(f"--option=go.runtime={MODULE}/tensorflow", "--option=go.api=bindgen"),
    )
    shutil.copytree(HOME / "go", bench.scratch / "go")
    _go(bench, "go", "build", "-o", "../bin/", "./...")
    _go(bench, "go", "build", "-buildmode=c-shared", "-o", "../library.so", "./library")
    yield from _call_rows(bench)
    yield from _portable_rows(bench)
    yield from _array_rows(bench)
    yield from _step_rows(bench)
    yield from _kernel_rows(bench)
    cold = _go(bench, "sdk/go", "build", "./...", GOCACHE=str(bench.scratch / "empty_cache"))
    yield under("A cold `go build` of the whole SDK and Go's own library", cold.seconds, 25)


def _go(bench: Bench, folder: str, *arguments: str, **variables: str) -> Usage:
    command, *rest = arguments
    env = {"GOWORK": "off", **variables}
    return bench.run("go", command, "-trimpath", *rest, cwd=bench.scratch / folder, env=env)


def _call_rows(bench: Bench) -> Iterator[Row]:
    go, c = bench.compare_cases(
        partial(bench.run, "bin/calls", 10_000), partial(bench.run, build_c(bench, "calls"), 10_000)
    )
    for rank, case in zip(("median", "worst"), median_and_worst(go, c), strict=True):
        yield within(f"Go eager call, {rank} of {len(go)} ({case})", go[case], "C", c[case], 1.3)


def _portable_rows(bench: Bench) -> Iterator[Row]:
    # A step wakes a thread of TensorFlow's pool, which takes twice as long in some processes.
    go, c = bench._replace(rounds=5 * bench.rounds).compare_cases(
        partial(bench.run, "bin/portable", 10_000),
        partial(bench.run, build_c(bench, "graph"), 10_000),
    )
    for work, ours, theirs in (
        ("Go `Graph.AddOperation`", "AddOperation", "AddNode"),
        ("Go, a subscope and a wrapper's node in it", "AddNode", "AddNode"),
        ("Go `Session.Run`", "SessionRun", "SessionRun"),
        ("Go `Session.Run`, result left to the collector", "SessionRunUnclosed", "SessionRun"),
    ):
        yield within(work, go[ours], "C", c[theirs], 1.2)
    work = "Go `Session.Run`, without TensorFlow's thread pool"
    yield within(work, go["SessionRunInline"], "C", c["SessionRunInline"], None)
    for value, case in (("a nested 224x224x3 image", "Image"), ("10,000 strings", "Strings")):
        for call in ("NewTensor", "Value"):
            peer = "build `go/portable` with the official package"
            yield Row(f"Go `{call}` on {value}", duration(go[case + call]), peer)


def _array_rows(bench: Bench) -> Iterator[Row]:
    bench.run(BINDGEN, "generate", "--target", "python", "--out", "sdk_python")
    path = {"PYTHONPATH": str(bench.scratch / "sdk_python/python")}
    go, python = bench.compare_cases(
        partial(bench.run, "bin/arrays", 20),
        partial(bench.run, sys.executable, HOME / "python/bulk.py", env=path),
    )
    for work, case in (
        ("into a tensor", "In"),
        ("out of a tensor, into a new slice", "Out"),
        ("out of a tensor, into the same slice", "Append"),
    ):
        yield within(f"Go, 64 MiB {work}", go[case], "Python, into one", python["into"], 1.5)
    yield Row("Go, reading 64 MiB in place with `View`", duration(go["View"]))


def _step_rows(bench: Bench) -> Iterator[Row]:
    def sides(*cases: str) -> list[Callable[[], Usage]]:
        peer = (sys.executable, HOME / "python/steps.py", "tensorflow")
        return [partial(bench.run, *command, *cases) for command in (["bin/steps"], peer)]

    few = bench._replace(rounds=min(bench.rounds, 3))  # each run is a median already
    go, peer = few.compare_cases(*sides(*_STEP_ROWS))
    for case, (work, name, factor) in _STEP_ROWS.items():
        yield faster(f"Go, {work}", go[case], name, peer[case], factor)
    for case in ("wide_mlp", "embedding"):
        own, other = (side().peak_mib for side in sides(case))
        yield Row(
            f"Go, peak memory of {_STEP_ROWS[case][0]}",
            f"{own:.0f} MiB",
            f"TensorFlow: {other:.0f} MiB",
            f"{own / other:.2f}x the memory",
            judged("within 1.2x", own <= 1.2 * other),
        )
    (tapes,) = few.compare_cases(partial(bench.run, "bin/steps", "tape_1e4", "tape_1e6"))
    long, short = tapes["tape_1e6"] / 1e6, tapes["tape_1e4"] / 1e4
    yield within("Go, one op of a tape of a million", long, "of 10,000", short, None)


def _kernel_rows(bench: Bench) -> Iterator[Row]:
    in_c = partial(bench.run, build_c(bench, "kernel"), 200_000)
    from_c, from_go, c = bench.compare_cases(
        partial(in_c, bench.scratch / "library.so"), partial(bench.run, "bin/kernel", 200_000), in_c
    )
    for caller, times in (("C", from_c), ("Go", from_go)):
        work = f"A trivial Go kernel, called from {caller}"
        yield within(work, times["CopyFirst"], "C's kernel, from C", c["CopyFirst"], 1.5)
