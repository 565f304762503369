"""The Swift SDK beside C and TensorFlow's Python, and its builds."""

import shutil
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import bindgen
from benchmarks.c_peer import build_c
from benchmarks.measure import HOME, Bench, Row, Usage, faster, median_and_worst, under, within
from bindgen.backend import Visibility
from bindgen_specs import OVERLAY, SNAPSHOT

CALLS = 5_000
KERNEL_CALLS = 100_000
COPIES = 10
#: Cases of python/steps.py, and how many times as fast as TensorFlow each should be.
STEPS = {
    **dict.fromkeys(("mlp", "cnn", "attention"), ("`tf.GradientTape`", 5)),
    **dict.fromkeys(("mlp_traced", "cnn_traced", "attention_traced"), ("`tf.function`", 2)),
    "small_loop": ("`tf.raw_ops`", 1),
}
TEN_OPERATORS = "x * 2 + 1 - y / 3 + 4 * x - 0.5 * y + x / 2"
STEP_OPS = """Relu Softmax Mean Transpose Conv2D SparseSoftmaxCrossEntropyWithLogits While
ResourceApplyGradientDescent ResourceScatterSub""".split()


def rows(bench: Bench) -> Iterator[Row]:
    programs = _build_programs(bench)
    ours, peer = _beside_c(bench, programs, "calls", CALLS)
    for rank, case in zip(("median", "worst"), median_and_worst(ours, peer), strict=True):
        work = f"Swift eager call, {rank} of {len(ours)} ops ({case})"
        yield within(work, ours[case], "C", peer[case], 1.15)

    ours, peer = _beside_c(bench, programs, "kernel", KERNEL_CALLS)
    yield within("A trivial Swift kernel", ours["CopyFirst"], "C", peer["CopyFirst"], 1.5)

    yield from _steps(bench, programs / "steps")
    yield from _copies(bench, programs / "copies")

    yield _type_checking(bench, programs)

    whole = _cold_build(bench, "whole", [])
    yield under("Cold `swift build` of the whole SDK", whole.seconds, 30)
    yield under("Its memory: two jobs as large as its largest", 2 * whole.peak_mib, 3072, "MiB")
    public = [op.name for op in bindgen.load().ops if op.visibility is not Visibility.SKIP]
    fifty = _cold_build(bench, "fifty", public[:: len(public) // 50][:50])
    yield under("Cold `swift build` of 50 ops", fifty.seconds, 15)


def _steps(bench: Bench, program: Path) -> Iterator[Row]:
    stock = partial(bench.run, sys.executable, HOME / "python/steps.py", "tensorflow")
    ours, peer = bench.compare_cases(partial(bench.run, program, *STEPS), partial(stock, *STEPS))
    for case, (name, factor) in STEPS.items():
        yield faster(f"Swift: {case.replace('_', ' ')}", ours[case], name, peer[case], factor)

    # Each has a process of its own, so that the peak is that of one case.
    for case in ("wide_mlp", "embedding"):
        work, sides = f"Swift: {case.replace('_', ' ')}", (bench.run(program, case), stock(case))
        seconds, peer_seconds = (float(side.output.split()[1]) / 1e9 for side in sides)
        yield faster(work, seconds, "`tf.GradientTape`", peer_seconds, 1)
        limit = 1.2 * sides[1].peak_mib
        yield under("Its memory, against 1.2x TensorFlow's", sides[0].peak_mib, limit, "MiB")

    short, long = (float(bench.run(program, f"tape_1e{n}").output.split()[1]) for n in (4, 6))
    yield within("Swift: an op on a tape of a million", long / 1e15, "of 10,000", short / 1e13, 1.5)


def _copies(bench: Bench, program: Path) -> Iterator[Row]:
    bindgen.generate(include=["Lgamma"], targets=["python"], out=bench.scratch)
    environment = {"PYTHONPATH": str(bench.scratch / "python")}
    ours, python = bench.compare_cases(
        partial(bench.run, program, COPIES),
        partial(bench.run, sys.executable, HOME / "python/bulk.py", env=environment),
    )
    for case, way in (("into", "into"), ("out", "out of")):
        work = f"Swift: 64 MiB {way} a tensor"
        yield within(work, ours[case], "Python, into one", python["into"], 1.5)
    yield under("Swift: reading it with no copy", ours["view"], 1e-4)


def _type_checking(bench: Bench, programs: Path) -> Row:
    def check(name: str, expression: str) -> Callable[[], Usage]:
        source = bench.scratch / f"{name}.swift"
        head = "import TFSDK\nfunc f(x: Tensor<Float>, y: Tensor<Float>) throws"
        source.write_text(f"{head} {{ _ = try {expression} }}\n")
        paths = ("-I", programs / "Modules", "-I", programs / "CTFSDK.build")
        return partial(bench.run, "swiftc", "-typecheck", *paths, source)

    long, short = bench.compare(check("long", TEN_OPERATORS), check("short", "x + y"))
    return under("Swift: type-checking ten operators", long.seconds - short.seconds, 1)


def _beside_c(bench: Bench, programs: Path, name: str, calls: int) -> list[dict[str, float]]:
    sides = programs / name, build_c(bench, name)
    return bench.compare_cases(*(partial(bench.run, side, calls) for side in sides))


def _build_programs(bench: Bench) -> Path:
    cases = bench.run(build_c(bench, "calls"), 1).output.split()[::2]
    bindgen.generate(
        ops=[SNAPSHOT, HOME / "swift/ops.yaml"],
        api_defs=[OVERLAY],
        include=[*cases, *STEP_OPS, "CopyFirst"],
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
