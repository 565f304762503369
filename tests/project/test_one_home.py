"""What is true of an op stands in specs alone. The kit proves that each SDK then acts on it."""

import re

import pytest

import bindgen
from support import REPO

RUST = REPO / "examples/rust-backend/bindgen_rust"
RUNTIMES = [*REPO.glob("backends/*/*/runtime"), RUST / "runtime"]
SPEC = """ops:
  Scale: {inputs: [x: float], outputs: [y: float]}
  Visit: {inputs: [rest: T], outputs: [y: float], attrs: [f: func, "T: list(type) >= 0"]}
"""


def sources(folder, overlay):
    folder.mkdir()
    (folder / "ops.yaml").write_text(SPEC)
    (folder / "facts.yaml").write_text(f"overlay: {{{overlay}}}")
    targets = ["go", "python", "rust", "swift"]
    inputs = {"ops": folder / "ops.yaml", "api_defs": folder / "facts.yaml"}
    bindgen.generate(**inputs, targets=targets, backends={"rust": RUST}, out=folder)
    return {
        target: [it.read_bytes() for it in sorted((folder / target).rglob("[!.]*.*"))]
        for target in targets
    }


@pytest.mark.parametrize(
    ("fact", "reached"),
    [
        ("Scale: {overwrites: [x]}", "go python rust swift"),
        ("Scale: {requires: [rank(x) == 2]}", "go python rust swift"),
        ("Visit: {functions: {f: {captures: rest}}}", "go python swift"),  # Rust has no functions
    ],
)
def test_one_edit_reaches_every_language(tmp_path, fact, reached):
    before, after = sources(tmp_path / "before", ""), sources(tmp_path / "after", fact)
    assert [target for target in before if before[target] != after[target]] == reached.split()


@pytest.mark.parametrize("runtime", RUNTIMES, ids=lambda path: path.parent.name)
def test_a_runtime_names_only_the_few_ops_that_it_calls(runtime):
    files = [it for it in runtime.rglob("*") if it.suffix in (".go", ".py", ".rs", ".swift")]
    words = {word for it in files for word in re.findall(r'"(\w+)"', it.read_text())}
    named = words & {op.name for op in bindgen.load().ops}
    assert 0 < len(named) <= 34, sorted(named)
