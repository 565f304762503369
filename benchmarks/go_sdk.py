"""The Go SDK beside the same work in C, and the time to build it."""

import shutil
from collections.abc import Iterator
from functools import partial

from benchmarks.c_peer import build_c
from benchmarks.measure import (
    BINDGEN,
    HOME,
    Bench,
    Row,
    Usage,
    duration,
    median_and_worst,
    under,
    within,
)

MODULE = "github.com/wamuir/graft"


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
    (times,) = bench.compare_cases(partial(bench.run, "bin/arrays", 3))
    for work, case in (("into", "In"), ("out of", "Out")):
        ratio = f"{times[case] / times['Copy']:.2f}x the time"
        peer = f"one copy: {duration(times['Copy'])}"
        yield Row(f"Go, 64 MiB {work} a tensor", duration(times[case]), peer, ratio)


def _kernel_rows(bench: Bench) -> Iterator[Row]:
    in_c = partial(bench.run, build_c(bench, "kernel"), 200_000)
    from_c, from_go, c = bench.compare_cases(
        partial(in_c, bench.scratch / "library.so"), partial(bench.run, "bin/kernel", 200_000), in_c
    )
    for caller, times in (("C", from_c), ("Go", from_go)):
        work = f"A trivial Go kernel, called from {caller}"
        yield within(work, times["CopyFirst"], "C's kernel, from C", c["CopyFirst"], 1.5)
