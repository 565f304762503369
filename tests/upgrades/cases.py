"""Ops before and after one change each, with a call of the old version in each language."""

import json
from typing import NamedTuple

import yaml

from bindgen.cli.main import main

X, Y, OUT = "x: float", "y: float", ["z: float"]


def op(inputs=(X,), attrs=(), outputs=OUT):
    return {"inputs": list(inputs), "attrs": list(attrs), "outputs": list(outputs)}


class Case(NamedTuple):
    old: dict
    new: dict | None
    breaks: str  # the languages whose old call no longer compiles
    go: str = "_ = op.NAME(s, x)"
    swift: str = "_ = try Ops.NAME(x)"
    python: str = "ops.NAME(x=x)"


ALL = "go python swift"
WITH_K = {
    "go": "_ = op.NAME(s, x, op.NAMEK(1))",
    "swift": "_ = try Ops.NAME(x, k: 1)",
    "python": "ops.NAME(x, k=1)",
}
K = "k: int = 1"
CASES = {
    "Same": Case(op(), op(), ""),
    "Gone": Case(op(), None, ALL),
    "Relabelled": Case(
        op([X, "mask: bool"]),
        op([X, "keep: bool"]),
        "python swift",
        "_ = op.NAME(s, x, x)",
        "_ = try Ops.NAME(x, mask: flags)",
        "ops.NAME(x, mask=x)",
    ),
    "First": Case(op(), op(["a: float"]), "python"),
    "Longer": Case(op(), op([X, Y]), ALL),
    "Listed": Case(op(), op(["x: N * float"], ["N: int"]), ALL),
    "Demanding": Case(op(), op(attrs=["k: int"]), ALL),
    "Extended": Case(op(attrs=[K]), op(attrs=["j: int = 0", K]), "", **WITH_K),
    "Redefaulted": Case(op(attrs=[K]), op(attrs=["k: int = 2"]), "", **WITH_K),
    "Shortened": Case(op(attrs=[K]), op(), ALL, **WITH_K),
    "Rekeyed": Case(op(attrs=[K]), op(attrs=["j: int = 1"]), ALL, **WITH_K),
    "Retyped": Case(op(attrs=[K]), op(attrs=["k: string = 'a'"]), ALL, **WITH_K),
    "Undefaulted": Case(op(attrs=[K]), op(attrs=["k: int"]), ALL),
    "Reordered": Case(
        op(attrs=[K, "j: int = 0"]),
        op(attrs=["j: int = 0", K]),
        "swift",
        "_ = op.NAME(s, x, op.NAMEK(1), op.NAMEJ(1))",
        "_ = try Ops.NAME(x, k: 1, j: 1)",
        "ops.NAME(x, k=1, j=1)",
    ),
    "Narrowed": Case(
        op(attrs=["mode: {'up', 'down'}"]),
        op(attrs=["mode: {'up', 'left'}"]),
        ALL,
        "_ = op.NAME(s, x, op.NAMEModeDown)",
        "_ = try Ops.NAME(x, mode: .down)",
        "ops.NAME(x, 'down')",
    ),
    "Generic": Case(op(), op(["x: T"], ["T: {float, double}"]), ""),
    "Doubled": Case(
        op(),
        op(outputs=[*OUT, "w: float"]),
        ALL,
        swift="let _: Tensor<Float> = try Ops.NAME(x)",
        python="ops.NAME(x).numpy()",
    ),
    "Field": Case(
        op(outputs=[*OUT, "w: float"]),
        op(outputs=[*OUT, "v: float"]),
        "python swift",
        "_, _ = op.NAME(s, x)",
        "_ = try Ops.NAME(x).w",
        "ops.NAME(x).w",
    ),
}


def write_spec(path, ops):
    path.write_text(yaml.safe_dump({"ops": {name: spec for name, spec in ops.items() if spec}}))
    return path


def diff(capsys, *arguments):
    """The exit code, and each target's changes."""
    status = main(["diff", *map(str, arguments), "--format", "json"])
    return status, json.loads(capsys.readouterr().out)["targets"]
