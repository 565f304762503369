"""The Swift SDK: calls and kernels beside C, big copies, and cold builds."""

import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import bindgen
from benchmarks.c_peer import build_c
from benchmarks.measure import HOME, Bench, Row, Usage, median_and_worst, under, within
from bindgen.backend import Visibility
from bindgen_specs import OVERLAY, SNAPSHOT

CALLS = 5_000
KERNEL_CALLS = 100_000
COPIES = 3


def rows(bench: Bench) -> Iterator[Row]:
    programs = _build_programs(bench)
    ours, peer = _beside_c(bench, programs, "calls", CALLS)
    for rank, case in zip(("median", "worst"), median_and_worst(ours, peer), strict=True):
        work = f"Swift eager call, {rank} of {len(ours)} ops ({case})"
        yield within(work, ours[case], "C", peer[case], 1.15)

    ours, peer = _beside_c(bench, programs, "kernel", KERNEL_CALLS)
    yield within("A trivial Swift kernel", ours["CopyFirst"], "C", peer["CopyFirst"], 1.5)

    (copies,) = bench.compare_cases(partial(bench.run, programs / "copies", COPIES))
    for case, work in (("into", "into a tensor"), ("out", "out of a tensor")):
        peer_name = "one copy to new memory"
        yield within(f"Swift: 64 MiB {work}", copies[case], peer_name, copies["copy"], 1.5)

    whole = _cold_build(bench, "whole", [])
    yield under("Cold `swift build` of the whole SDK", whole.seconds, 90)
    yield under("Its memory: two jobs as large as its largest", 2 * whole.peak_mib, 3072, "MiB")
    public = [op.name for op in bindgen.load().ops if op.visibility is not Visibility.SKIP]
    fifty = _cold_build(bench, "fifty", public[:: len(public) // 50][:50])
    yield under("Cold `swift build` of 50 ops", fifty.seconds, 15)


def _beside_c(bench: Bench, programs: Path, name: str, calls: int) -> list[dict[str, float]]:
    sides = programs / name, build_c(bench, name)
    return bench.compare_cases(*(partial(bench.run, side, calls) for side in sides))


def _build_programs(bench: Bench) -> Path:
    cases = bench.run(build_c(bench, "calls"), 1).output.split()[::2]
    bindgen.generate(
        ops=[SNAPSHOT, HOME / "swift/ops.yaml"],
        api_defs=[OVERLAY],
        include=[*cases, "CopyFirst"],
        kernels=["CopyFirst"],
        targets=["swift"],
        out=bench.scratch,
    )
    package = shutil.copytree(HOME / "swift", bench.scratch / "programs")
    _swift_build(bench, package, "-c", "release")
    return package / ".build/release"


def _cold_build(bench: Bench, name: str, include: list[str]) -> Usage:
    bindgen.generate(include=include, targets=["swift"], out=bench.scratch / name)
    return _swift_build(bench, bench.scratch / name / "swift")


def _swift_build(bench: Bench, package: Path, *flags: str) -> Usage:
    # SwiftPM passes Clang's flags to whatever CC names, which may be GCC.
    return bench.run("env", "-u", "CC", "swift", "build", "--jobs", 2, *flags, cwd=package)
