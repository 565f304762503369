"""The samples of docs/models.md run, and the site shows a model."""

import re
import shutil
import sys

import pytest

import bindgen
from go.gotools import go
from models.handwritten import port, simple
from models.pages import samples
from support import run


@pytest.fixture
def folder(saved_model, tmp_path):
    shutil.copytree(saved_model, tmp_path / "affine")
    return tmp_path


def promised(code):
    """What a short sample's last comment says that it prints."""
    assert len(code.splitlines()) <= 10
    return re.search(r"(?:#|//) (.*\n)$", code)[1]


@pytest.mark.slow
def test_python(folder, python_sdk):
    program = "\n".join(samples("python"))
    result = run(sys.executable, "-c", program, cwd=folder, env={"PYTHONPATH": python_sdk})
    assert result.stdout == promised(samples("python")[0])
    assert (folder / "scaled/saved_model.pb").exists()
    assert (folder / "tuned/saved_model.pb").exists()


@pytest.mark.slow
def test_go(folder, go_module):
    client, untyped = samples("go")[:2]
    (go_module / "samples").mkdir()
    (go_module / "samples/main.go").write_text(
        'package main\nimport ("context"; "fmt"; "log"; "tfsdk/tensorflow/models")\n'
        'import tf "tfsdk/tensorflow"\nfunc main() {\nctx := context.Background()\n'
        f"{{\n{client}}}\n{untyped}fmt.Println(y.Value(), err)\n}}\n"
    )
    go("build", "-o", folder / "samples", "./samples", cwd=go_module)
    assert run(folder / "samples", cwd=folder).stdout == promised(client) * 2


@pytest.mark.slow
def test_swift(folder, swift_package):
    result = run(swift_package / ".build/debug/samples", cwd=folder)
    assert result.stdout == promised(samples("swift")[0]) * 2


def test_the_site_shows_a_model_with_its_keys_as_text(tmp_path):
    model = simple(tmp_path / "m", port("inputs", "<b>x") + port("outputs", "y"))
    bindgen.generate(models={"classifier": model}, wrappers=False, targets="docs", out=tmp_path)
    (page,) = (it.read_text() for it in (tmp_path / "docs").rglob("model-classifier.html"))
    for text in ("&lt;b&gt;x", "float [?, 2]", "LoadClassifier", "servingDefault"):
        assert text in page
    assert "<b>x" not in page
