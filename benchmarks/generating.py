"""Whole-process times of `bindgen generate`, beside the generators that it replaces."""

import os
import shutil
import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count

from benchmarks.inputs import FIVE_OPS, five_ops, registry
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
    edits = count()

    def after_an_edit(*targets: str) -> Usage:
        # The rename changes a public name, and the largest file holds this op.
        rename = f'attr {{ name: "keep_dims" rename_to: "keep{next(edits)}" }}'
        layer = f'op {{ graph_op_name: "Sum" summary: "Adds." {rename} }}'
        (api_defs / "api_def_Sum.pbtxt").write_text(layer)
        return bench.run(BINDGEN, "generate", *inputs, *targets, "--out", "edited")

    def first_run() -> Usage:
        shutil.rmtree(os.environ["BINDGEN_CACHE_DIR"], ignore_errors=True)
        return fresh(bench, *inputs, *GO)

    again = partial(bench.run, BINDGEN, "generate", *inputs, *SDKS, "--out", "kept")
    genop = partial(bench.run, bench.genop, "-outfile", "genop.go", "-apiDefDirs", api_defs)
    peers = [partial(bench.run, sys.executable, HOME / "python_generator.py", ops)]
    if bench.genop and bench.swift_generator:
        flags = "--api_def_path", api_defs, "--output_path", "peer.swift"
        peers += genop, partial(bench.run, sys.executable, bench.swift_generator, *flags)
    three, *theirs = bench.compare(partial(fresh, bench, *inputs, *SDKS, "--no-cache"), *peers)
    work, together = "Go, Swift and Python, `--no-cache`", sum(it.seconds for it in theirs)
    if theirs[1:]:
        yield faster(work, three.seconds, "the three older generators", together, 8)
    else:
        yield faster(work, three.seconds, "TensorFlow's Python generator alone", together, None)
    yield under(f"{work}: memory", three.peak_mib, 130, "MiB")

    cases: dict[str, tuple[Callable[[], Usage], int | None]] = {
        "Go, `--no-cache`": (partial(fresh, bench, *inputs, *GO, "--no-cache"), 1),
        "Three SDKs, nothing changed": (again, 3),
        "Three SDKs, `--check`": (partial(again, "--check"), 3),
        "Go, after editing one ApiDef": (partial(after_an_edit, *GO), 2),
        "Three SDKs, after that edit": (partial(after_an_edit, *SDKS), None),
        "Go, the run that fills the cache": (first_run, None),
    }
    for work, (ours, factor) in cases.items():
        if bench.genop:
            own, peer = bench.compare(ours, genop)
            yield faster(work, own.seconds, "genop", peer.seconds, factor)
        else:
            yield Row(work, duration(bench.compare(ours)[0].seconds), "needs --genop")


def _start_up_rows(bench: Bench) -> Iterator[Row]:
    spec, edits = five_ops(bench), count(1)

    def five_new_ops(*flags: str) -> Usage:
        # Every op moves to another line, so the cache has only the templates to offer.
        (bench.scratch / str(spec[1])).write_text("\n" * next(edits) + FIVE_OPS)
        return fresh(bench, *spec, *SDKS, *flags)

    cases: dict[str, tuple[Callable[[], Usage], int | None]] = {
        "`--help`": (partial(bench.run, BINDGEN, "--help"), 3),
        "A 5-op spec in three languages": (five_new_ops, 12),
        "That spec, `--no-cache`": (partial(five_new_ops, "--no-cache"), None),
        "`explain Conv2D`": (partial(bench.run, BINDGEN, "explain", "Conv2D"), 20),
    }
    for work, (ours, factor) in cases.items():
        own, bare = bench.compare(ours, partial(bench.run, sys.executable, "-c", "pass"))
        yield within(work, own.seconds, "a bare Python", bare.seconds, factor)
