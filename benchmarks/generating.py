"""Whole-process times of `bindgen generate`, beside the generators that it replaces."""

import shutil
import sys
from collections.abc import Callable, Iterator
from functools import partial

from benchmarks.inputs import registry
from benchmarks.measure import BINDGEN, HOME, Bench, Row, Usage, duration, faster, under, within

GO = ("--target", "go")
SDKS = ("--target", "go,swift,python")


def rows(bench: Bench) -> Iterator[Row]:
    yield from _registry_rows(bench)
    yield from _start_up_rows(bench)


def fresh(bench: Bench, *flags: object) -> Usage:
    """Generates into an empty folder."""
    shutil.rmtree(bench.scratch / "fresh", ignore_errors=True)
    return bench.run(BINDGEN, "generate", "--out", "fresh", *flags)


def _registry_rows(bench: Bench) -> Iterator[Row]:
    inputs = registry(bench)
    ops, api_defs = inputs[1], bench.scratch / "registry1/api"

    again = partial(bench.run, BINDGEN, "generate", *inputs, *SDKS, "--out", "kept")
    genop = partial(bench.run, bench.genop, "-outfile", "genop.go", "-apiDefDirs", api_defs)
    peers = [partial(bench.run, sys.executable, HOME / "python_generator.py", ops)]
    if bench.genop and bench.swift_generator:
        flags = "--api_def_path", api_defs, "--output_path", "peer.swift"
        peers += genop, partial(bench.run, sys.executable, bench.swift_generator, *flags)
    three, *theirs = bench.compare(partial(fresh, bench, *inputs, *SDKS, "--no-cache"), *peers)
    work, together = (
        "Three SDKs with their gradients, `--no-cache`",
        sum(it.seconds for it in theirs),
    )
    if theirs[1:]:
        yield faster(work, three.seconds, "the three older generators", together, 10)
    else:
        yield faster(work, three.seconds, "TensorFlow's Python generator alone", together, None)
    yield under(f"{work}: memory", three.peak_mib, 130, "MiB")

    cases: dict[str, tuple[Callable[[], Usage], int | None]] = {
        "Go alone, `--no-cache`": (partial(fresh, bench, *inputs, *GO, "--no-cache"), 1),
        "Three SDKs, nothing changed": (again, 3),
    }
    for work, (ours, factor) in cases.items():
        if bench.genop:
            own, peer = bench.compare(ours, genop)
            yield faster(work, own.seconds, "genop", peer.seconds, factor)
        else:
            yield Row(work, duration(bench.compare(ours)[0].seconds), "needs --genop")

    for work, sources in (("A bare `generate`", []), ("That with `base_api`", inputs)):
        every = partial(fresh, bench, *sources, "--no-cache")
        own, sdks = bench.compare(every, partial(every, *SDKS))
        factor = None if sources else 2
        yield within(f"{work}, docs included", own.seconds, "its three SDKs", sdks.seconds, factor)


def _start_up_rows(bench: Bench) -> Iterator[Row]:
    cases: dict[str, tuple[Callable[[], Usage], int | None]] = {
        "`--help`": (partial(bench.run, BINDGEN, "--help"), 3),
        "`explain Conv2D`": (partial(bench.run, BINDGEN, "explain", "Conv2D"), None),
    }
    for work, (ours, factor) in cases.items():
        own, bare = bench.compare(ours, partial(bench.run, sys.executable, "-c", "pass"))
        yield within(work, own.seconds, "a bare Python", bare.seconds, factor)
