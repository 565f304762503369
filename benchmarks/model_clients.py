"""Typed clients beside `tf.saved_model.load`: one small call, and the time to a first result."""

import shutil
import sys
from collections.abc import Iterator
from functools import partial

import bindgen
from benchmarks.measure import HOME, Bench, Row, faster

CALLS = 20_000
PROGRAMS = HOME / "models"


def rows(bench: Bench) -> Iterator[Row]:
    model = bench.scratch / "mlp"
    bench.run(sys.executable, PROGRAMS / "export.py", model)
    bindgen.generate(
        models={"mlp": model},
        wrappers=False,
        targets=["go", "python", "swift"],
        out=bench.scratch / "sdk",
    )
    go, swift = (
        shutil.copytree(PROGRAMS / it, bench.scratch / f"{it}-client") for it in ("go", "swift")
    )
    bench.run("go", "build", "-o", "client", cwd=go)
    # SwiftPM passes Clang's flags to whatever CC names, which may be GCC.
    bench.run("env", "-u", "CC", "swift", "build", "-c", "release", cwd=swift)
    script = (sys.executable, PROGRAMS / "client.py")
    commands = {
        "TensorFlow": (*script, "tensorflow"),
        "Python": (*script, "tfsdk"),
        "Go": (go / "client",),
        "Swift": (swift / ".build/release/client",),
    }
    run = partial(bench.run, env={"PYTHONPATH": str(bench.scratch / "sdk/python")})
    languages = list(commands)[1:]

    peer, *ours = bench.compare_cases(
        *(partial(run, *it, model, CALLS) for it in commands.values())
    )
    for language, own, factor in zip(languages, ours, (2, 3, 3), strict=True):
        work = f"{language}: one row through a typed client, arrays in and out"
        yield faster(work, own["call"], "`tf.saved_model.load`", peer["call"], factor)

    first, *starts = bench.compare(*(partial(run, *it, model, 0) for it in commands.values()))
    for language, start in zip(languages, starts, strict=True):
        work = f"{language}: a process that loads the model and calls it once"
        yield faster(work, start.seconds, "with `import tensorflow`", first.seconds, 4)
