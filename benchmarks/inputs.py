"""Op sources of three sizes."""

import re
from pathlib import Path

from benchmarks.measure import BINDGEN, Bench

FIVE_OPS = """\
ops:
  Blend:
    summary: Mixes layers by weight.
    inputs: ["layers: N * T", "weights: float"]
    outputs: ["blended: T"]
    attrs: ["N: int >= 2", "T: {float, int32}", "mode: {'sum', 'mean'} = 'sum'"]
  Clip: {inputs: ["x: T"], outputs: ["y: T"], attrs: ["T: realnumbertype", "limit: float = 1"]}
  Count: {outputs: ["next: int64"], stateful: true}
  Shard: {inputs: ["x: string"], outputs: ["parts: n * string", "sizes: int32"], attrs: ["n: int"]}
  Log: {inputs: ["values: T"], attrs: ["T: list(type)", "prefix: string = ''"]}
"""


def five_ops(bench: Bench) -> list[object]:
    (bench.scratch / "five.yaml").write_text(FIVE_OPS)
    return ["--ops", "five.yaml"]


def registry(bench: Bench, copies: int = 1) -> list[object]:
    """A binary OpList and a folder of ApiDefs, with every op there `copies` times."""
    folder = bench.scratch / f"registry{copies}"
    (folder / "api").mkdir(parents=True)
    prefixes = ["", *(f"Copy{number}" for number in range(1, copies))]
    ops = (bench.data / "ops.pbtxt").read_text()
    text = "".join(re.sub(r'(?m)^  name: "', rf"\g<0>{prefix}", ops) for prefix in prefixes)
    (folder / "ops.pbtxt").write_text(text)
    bench.run(BINDGEN, "snapshot", "--ops", folder / "ops.pbtxt", "-o", folder / "ops.binpb")
    for path in (bench.data / "base_api").glob("*.pbtxt"):
        for prefix in prefixes:
            _copy_api_def(path, folder / "api", prefix)
    return ["--ops", folder / "ops.binpb", "--api-defs", folder / "api"]


def _copy_api_def(path: Path, folder: Path, prefix: str) -> None:
    names = r'graph_op_name: *"|endpoint \{\s*name: *"'
    text = re.sub(names, rf"\g<0>{prefix}", path.read_text(encoding="utf-8"))
    (folder / f"{prefix}{path.name}").write_text(text, encoding="utf-8")
