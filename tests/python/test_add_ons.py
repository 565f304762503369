"""Wrappers alone, on an SDK generated earlier or on TensorFlow's own package."""

import json
import os
import re
import sys

import pytest

import bindgen
from python.pytools import assert_clean, run_script
from support import HARD_API_DEFS, HARD_OPS, REPO, run

EXAMPLE = REPO / "examples/custom-op/ops.yaml"


def add_on(out, runtime, package="extra", **settings):
    options = {"python": {"runtime": runtime, "package": package}}
    bindgen.generate(targets=["python"], out=out, options=options, **settings)
    return out / "python"


def joined(*folders):
    return os.pathsep.join(map(str, folders))


@pytest.fixture(scope="module")
def text_add_ons(tmp_path_factory, text_libraries):
    """The ops of tensorflow-text as `sdk_text`, on the SDK, and as `stock_text`."""
    saved = tmp_path_factory.mktemp("text") / "ops.binpb"
    run("bindgen", "snapshot", "--ops", text_libraries, "-o", saved)
    return [
        add_on(saved.parent / package, runtime, package, ops=[saved])
        for runtime, package in (("tfsdk", "sdk_text"), ("tensorflow", "stock_text"))
    ]


@pytest.mark.slow
def test_tensorflow_text_gives_the_same_tokens_three_ways(bare, text_add_ons, text_libraries):
    common = """
        import json, sys
        TEXT = ["Hello,  wörld", "", "日本語 and\\ttabs"]

        def show(tokens, *numbers):
            lists = [it.numpy().tolist() for it in (tokens, *numbers)]
            print(json.dumps(lists, default=bytes.decode))
    """
    reference = """
        import tensorflow_text
        from stock_text import ops

        tokenizer = tensorflow_text.WhitespaceTokenizer()
        tokens, starts, ends = tokenizer.tokenize_with_offsets(TEXT)
        config = tokenizer._config
        print(config.hex())
        show(tokens.values, tokens.row_splits, starts.values, ends.values)
        show(*ops.tf_text_whitespace_tokenize_with_offsets_v2(TEXT, config))
        names = [name for name in ops.__all__ if name.islower()]
        print(len({getattr(ops, it).__globals__[f"_{it.upper()}"]._stock for it in names}))
    """
    ours = """
        import pathlib, tfsdk
        from sdk_text import ops

        libraries = pathlib.Path(sys.argv[1]).glob("python/*/_*.so")
        print(len({name for path in libraries for name in tfsdk.load_op_library(path)}))
        config = bytes.fromhex(sys.argv[2])
        show(*ops.tf_text_whitespace_tokenize_with_offsets_v2(TEXT, config))
        print(sum(name.islower() for name in ops.__all__), "tensorflow" in sys.modules)
    """
    path = joined(bare, *text_add_ons)
    config, expected, stock, stock_count = run_script(path, common + reference).splitlines()
    assert json.loads(expected)[0] == ["Hello,", "wörld", "日本語", "and", "tabs"]
    assert (stock, stock_count) == (expected, "38")
    output = run_script(path, common + ours, text_libraries, config)
    assert output.splitlines() == ["38", expected, "38 False"]


def test_an_add_on_holds_no_runtime_and_never_replaces_it(tmp_path):
    folder = add_on(tmp_path, "tfsdk", "tfsdk", ops=[EXAMPLE], kernels=["*"])
    files = sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*.py"))
    names = ["__init__.py", "kernels.py", "ops/__init__.py", "ops/_r.py"]
    assert files == [f"tfsdk_addon/{name}" for name in names]


@pytest.mark.parametrize("runtime", ["import", "a.b", "x; y"])
def test_bad_runtimes(runtime, tmp_path):
    with pytest.raises(bindgen.BindgenError, match="runtime"):
        add_on(tmp_path, runtime, ops=[EXAMPLE])


@pytest.mark.slow
@pytest.mark.parametrize("runtime", ["tfsdk", "tensorflow"])
def test_checkers_pass(runtime, bare, tmp_path, mypy_cache, monkeypatch):
    monkeypatch.setenv("MYPYPATH", str(bare))
    inputs = {"ops": [HARD_OPS], "api_defs": [HARD_API_DEFS], "kernels": ["*"]}
    assert_clean(add_on(tmp_path, runtime, **inputs), mypy_cache)


@pytest.mark.slow
def test_the_manuals_samples_print_what_they_say(bare, tmp_path):
    """The first runs on the SDK, and the others on TensorFlow."""
    manual = (REPO / "docs/python-custom-ops.md").read_text(encoding="utf-8")
    first, *others = re.findall(r"^```python\n(.*?)^```", manual, re.MULTILINE | re.DOTALL)
    for runtime, package, source in (
        ("tfsdk", "my_ops", first),
        ("tensorflow", "my_tf_ops", "\n".join(others)),
    ):
        folder = add_on(tmp_path / runtime, runtime, package, ops=[EXAMPLE], kernels=["*"])
        expected = re.findall(r"print\(.*\)  # (.*)", source)
        assert expected
        assert run_script(joined(bare, folder), source).splitlines() == expected


@pytest.mark.slow
def test_on_stock_tensorflow(tmp_path, tensorflow_library):
    folder = add_on(tmp_path, "tensorflow")
    assert not (folder / "extra/_library/c.py").exists()
    script = REPO / "tests/python/stock_checks.py"
    result = run(sys.executable, script, env={"PYTHONPATH": folder})
    assert result.stdout == "done\n"
    assert "AutoGraph" not in result.stderr
