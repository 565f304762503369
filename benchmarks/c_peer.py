"""Builds the C programs that SDK calls are compared with."""

from pathlib import Path

from benchmarks.measure import HOME, Bench
from bindgen.backend import c_shim


def build_c(bench: Bench, name: str) -> Path:
    """Compiles `c/<name>.c`, which includes "c_api.h" and calls `bench_open()` first."""
    source = HOME / "c" / f"{name}.c"
    texts = [path.read_text() for path in (source, *source.parent.glob("*.h"))]
    shim = c_shim(texts, prefix="bench", header_name="c_api.h")
    (bench.scratch / "c_api.h").write_text(shim.header)
    (bench.scratch / "c_api.c").write_text(shim.source)
    program = bench.scratch / f"{name}_in_c"
    bench.run("gcc", "-O2", "-I.", "-o", program, source, "c_api.c", "-ldl", "-pthread")
    return program
