"""Timing side by side. A suite is a module with `rows(bench) -> Iterator[Row]`."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from statistics import median
from typing import NamedTuple, TypeVar

HOME = Path(__file__).parent
BINDGEN = Path(sys.executable).with_name("bindgen")

Figure = TypeVar("Figure")


class Usage(NamedTuple):
    seconds: float
    peak_mib: float  # of the largest process
    output: str


class Row(NamedTuple):
    work: str
    ours: str
    peer: str = ""
    result: str = ""
    target: str = ""


class Bench(NamedTuple):
    scratch: Path
    data: Path  # TensorFlow's ops.pbtxt and base_api
    rounds: int
    genop: Path | None
    swift_generator: Path | None

    def alternate(self, *sides: Callable[[], Figure]) -> list[list[Figure]]:
        """Each side's figures. Sides take turns, so that a drifting machine affects all alike."""
        _warm_up, *rounds = [[side() for side in sides] for _ in range(self.rounds + 1)]
        return [list(figures) for figures in zip(*rounds, strict=True)]

    def compare(self, *sides: Callable[[], Usage]) -> list[Usage]:
        """Each side's median time and highest peak."""
        return [
            Usage(median(u.seconds for u in usages), max(u.peak_mib for u in usages), "")
            for usages in self.alternate(*sides)
        ]

    def compare_cases(self, *sides: Callable[[], Usage]) -> list[dict[str, float]]:
        """For programs that print `CASE NANOSECONDS` lines: each side's median seconds by case."""
        medians = []
        for usages in self.alternate(*sides):
            runs = [dict(map(str.split, usage.output.splitlines())) for usage in usages]
            medians.append({case: median(float(r[case]) for r in runs) / 1e9 for case in runs[0]})
        return medians

    def run(
        self, *command: object, cwd: Path | None = None, env: Mapping[str, str] | None = None
    ) -> Usage:
        """Times a whole process, which must succeed."""
        with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
            start = time.perf_counter()
            process = subprocess.Popen(
                list(map(str, command)),
                cwd=cwd or self.scratch,
                env={**os.environ, **(env or {})},
                stdout=output,
                stderr=errors,
            )
            _, process.returncode, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
            output.seek(0)
            errors.seek(0)
            if process.returncode:
                sys.exit(f"{command} failed:\n{output.read()[-2000:]}{errors.read()[-2000:]}")
            unit = 1 << (20 if sys.platform == "darwin" else 10)
            # A child's peak counts this process's too, so a long output must not swell it.
            return Usage(seconds, usage.ru_maxrss / unit, output.read(1 << 20))


def duration(seconds: float) -> str:
    for unit, size in (("s", 1.0), ("ms", 1e-3)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e6:.3g} µs"


def judged(target: str, is_met: bool) -> str:
    return f"{target}: {'met' if is_met else '**missed**'}"


def faster(work: str, ours: float, peer_name: str, peer: float, factor: float | None) -> Row:
    """A row whose target is to be `factor` times as fast as the peer."""
    target = judged(f"{factor:g}x as fast", peer / ours >= factor) if factor else ""
    return Row(
        work,
        duration(ours),
        f"{peer_name}: {duration(peer)}",
        f"{peer / ours:.2f}x as fast",
        target,
    )


def within(work: str, ours: float, peer_name: str, peer: float, factor: float | None) -> Row:
    """A row whose target is to take at most `factor` times the peer's time."""
    target = judged(f"within {factor:g}x", ours / peer <= factor) if factor else ""
    return Row(
        work,
        duration(ours),
        f"{peer_name}: {duration(peer)}",
        f"{ours / peer:.2f}x the time",
        target,
    )


def under(work: str, ours: float, limit: float, unit: str = "") -> Row:
    """A row with a fixed limit, in seconds unless `unit` says otherwise."""
    shown, bound = (f"{value:.0f} {unit}" if unit else duration(value) for value in (ours, limit))
    return Row(work, shown, target=judged(f"under {bound}", ours < limit))


def median_and_worst(ours: Mapping[str, float], peer: Mapping[str, float]) -> tuple[str, str]:
    """The cases with the median and the highest ratio of our time to the peer's."""
    if ours.keys() != peer.keys():
        sys.exit(f"the two sides ran different cases: {ours.keys() ^ peer.keys()}")
    ranked = sorted(ours, key=lambda case: ours[case] / peer[case])
    return ranked[len(ranked) // 2], ranked[-1]
