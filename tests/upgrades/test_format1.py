"""Files of format 1, as bindgen 0.1.0 read or wrote them, open whole."""

import json
import shutil
from pathlib import Path

import pytest

import bindgen
from bindgen.cli.main import main
from bindgen.model.json import decode_model, encode_model
from upgrades.cases import diff


@pytest.fixture(autouse=True)
def in_a_copy(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(Path(__file__).with_name("format1"), tmp_path / "project"))


def read(path):
    return json.loads(Path(path).read_text())


def holds_the_saved_ops(ops):
    saved, now = read("published.json")["ops"], json.loads(encode_model(ops))["ops"]
    for before, after in zip(saved, now, strict=True):
        # TensorFlow's ops have gained summaries.
        assert before == {key: after[key] for key in before} | (
            {} if before["summary"] else {"summary": ""}
        )
    return len(saved) == 7


def test_the_config_spec_and_overlay_give_the_same_model():
    assert holds_the_saved_ops(bindgen.load(config="bindgen.yaml").ops)


def test_every_field_of_a_saved_model_is_read():
    assert holds_the_saved_ops(decode_model(read("published.json"), "published.json").ops)


def test_the_config_and_lock_give_the_same_names():
    before = read("names.lock.json")
    report = bindgen.generate(config="bindgen.yaml")
    assert [target.folder for target in report.targets] == ["sdk/go", "sdk/python", "sdk/swift"]
    assert "module example.com/tf\n" in Path("sdk/go/go.mod").read_text()
    assert "// Copyright The Authors" in Path("sdk/swift/Package.swift").read_text()
    assert "def register_blend(" in Path("sdk/python/tf_ops/kernels.py").read_text()
    after = read("names.lock.json")
    assert after["aliases"].items() >= before["aliases"].items()
    for target, scopes in before["targets"].items():
        for scope, pins in scopes.items():
            assert after["targets"][target][scope].items() >= pins.items()


def test_the_lock_keeps_a_name_from_a_newcomer():
    Path("more.yaml").write_text("ops: {FooBar: {}}")
    ops = ["ops.yaml", "tensorflow.pbtxt", "more.yaml"]
    bindgen.generate(config="bindgen.yaml", ops=ops, targets="go")
    names = read("names.lock.json")["targets"]["go"]["package"]
    assert (names["Foo_Bar"], names["FooBar"]) == ("FooBar", "FooBarOp")


def test_the_manifest_still_tells_which_files_are_bindgens():
    settings = {"ops": "ops.yaml", "include": "Blend", "targets": "docs", "out": "site"}
    page = Path("site/docs/ops/Foo_Bar.md")
    written = page.read_text()
    page.write_text("An edit.")
    with pytest.raises(bindgen.BindgenError, match="edited-file"):
        bindgen.generate(**settings)
    page.write_text(written)
    assert bindgen.generate(**settings).warnings == ()
    assert not page.exists()


def test_new_facts_and_summaries_are_no_change(capsys):
    status, targets = diff(capsys, "published.json", "bindgen.yaml")
    assert status == 0
    assert targets == {
        name: {"breaking": [], "behaviour": [], "added": []} for name in ("go", "python", "swift")
    }


def test_an_op_that_the_config_has_dropped_since_is_a_break(capsys):
    config = Path("bindgen.yaml")
    config.write_text(config.read_text().replace("[Abs]", "[Abs, Mul]"))
    assert main(["diff", "published.json", "bindgen.yaml"]) == 1
    assert "Mul: the op is gone" in capsys.readouterr().out
