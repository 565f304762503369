"""Every other command and the Python API at three sizes, to show that cost grows linearly."""

import sys
from collections.abc import Callable, Iterator
from functools import partial

from benchmarks.generating import SDKS, fresh
from benchmarks.inputs import five_ops, registry
from benchmarks.measure import BINDGEN, Bench, Row, Usage, duration, judged

_LOAD = "import bindgen, sys; bindgen.load(ops=sys.argv[2], api_defs=sys.argv[4:])"
_GENERATE = (
    "import bindgen, sys, tempfile; out = tempfile.TemporaryDirectory(); bindgen.generate("
    "ops=sys.argv[2], api_defs=sys.argv[4:], targets='go,swift,python', out=out.name, cache=False)"
)


def rows(bench: Bench) -> Iterator[Row]:
    sizes = [five_ops(bench), registry(bench), registry(bench, copies=10)]
    works: dict[str, Callable[..., Usage]] = {
        "`generate`, three SDKs": partial(fresh, bench, "--no-cache", *SDKS),
        "`generate`, docs": partial(fresh, bench, "--no-cache", "--target", "docs"),
        "`check`, three SDKs": partial(bench.run, BINDGEN, "check", *SDKS),
        "`ir`": partial(bench.run, BINDGEN, "ir"),
        "`snapshot`": partial(bench.run, BINDGEN, "snapshot", "--force", "-o", "saved.binpb"),
        "`diff`": lambda *inputs: bench.run(BINDGEN, "diff", inputs[1], inputs[1]),
        "`bindgen.load`": partial(bench.run, sys.executable, "-c", _LOAD),
        "`bindgen.generate`, three SDKs": partial(bench.run, sys.executable, "-c", _GENERATE),
    }
    few_rounds = bench._replace(rounds=min(bench.rounds, 3))
    for work, command in works.items():
        small, one, ten = few_rounds.compare(*(partial(command, *inputs) for inputs in sizes))
        time, memory = ten.seconds / one.seconds, ten.peak_mib / one.peak_mib
        yield Row(
            f"{work}: 5; 1,563; 15,630 ops",
            "; ".join(duration(usage.seconds) for usage in (small, one, ten)),
            result=f"ten times the ops: {time:.1f}x the time, {memory:.1f}x the memory",
            target=judged("within 12x", max(time, memory) <= 12),
        )
