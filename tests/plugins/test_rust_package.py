"""The Rust backend as a plug-in. These tests need no Rust."""

import re
import sys

import pytest

import bindgen
from bindgen.diagnostics import Problems
from bindgen.run.arguments import make_settings
from bindgen.run.build import Build
from bindgen.run.load import load_run
from plugins.rusttools import BACKEND, PACKAGE
from support import HARD_API_DEFS, HARD_OPS, REPO, run


@pytest.mark.slow
def test_it_installs_as_a_package_of_its_own(tmp_path, scratch_site):
    run(sys.executable, "-m", "pip", "install", PACKAGE.parent, env=scratch_site)
    flags = ["--target", "rust", "--include", "AddV2"]
    run("bindgen", "generate", *flags, cwd=tmp_path, env=scratch_site)
    assert "pub fn add_v2(" in (tmp_path / "sdk/rust/src/wrappers/a.rs").read_text()
    assert "dependencies" not in (tmp_path / "sdk/rust/Cargo.toml").read_text()
    run("bindgen", "generate", *flags, "--check", f"--backend=rust={PACKAGE}", cwd=tmp_path)


@pytest.mark.slow
def test_strict_mypy_passes():
    run(sys.executable, "-m", "mypy", PACKAGE, cwd=REPO, env={"MYPYPATH": PACKAGE.parent})


def test_it_is_small_and_uses_only_the_surface():
    texts = [path.read_text() for kind in ("*.py", "*.mako") for path in PACKAGE.rglob(kind)]
    assert 0 < sum(text.count("\n") for text in texts) < 400
    imports = {found for text in texts for found in re.findall(r"from bindgen\b\S* \S+ \w+", text)}
    allowed = ("from bindgen.backend ", "from bindgen.testing ", "from bindgen import backend")
    assert [line for line in imports if not line.startswith(allowed)] == []


def test_only_ops_with_refs_or_functions_are_left_out(tmp_path):
    (report,) = bindgen.generate(**BACKEND, targets="rust", out=tmp_path, visibility="all").targets
    ops = bindgen.load().ops
    functional = {op.name for op in ops if any(attr.kind.value == "func" for attr in op.attrs)}
    assert report.omissions.keys() == functional | {op.name for op in ops if op.has_refs}
    assert report.op_count == len(ops) - len(report.omissions)


def test_symbols_are_as_emitted():
    inputs = {"ops": [HARD_OPS], "api_defs": [HARD_API_DEFS], "targets": ["rust"]}
    pipeline = load_run(make_settings(Problems(), **BACKEND, **inputs), Problems())
    build = Build(pipeline, pipeline.targets["rust"])
    source = b"".join(build.files().values()).decode()
    symbols = build.peer().symbols
    assert all(f"{it.declaration} {{\n" in source for each in symbols.values() for it in each)
    plain, with_options = symbols["Reordered"]
    assert [it.name for it in plain.parameters] == ["first", "a", "b", "needed"]
    assert with_options.name == "ops::reordered_with"
    assert with_options.parameters[-1][:6] == ("late", "r#type", "i64", True, False, "1")
    names = [it.name for it in symbols["SwiftKeywordArgs"][0].parameters]
    assert names[:2] == ["r#in", "self_"]
