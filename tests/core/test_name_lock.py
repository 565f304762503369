import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import bindgen
from bindgen.output import writer
from bindgen.run import render
from core.helpers import TOY, TOY_FLAGS, TOY_TARGET, only_error, op_list, tree, write


def test_a_lock_keeps_a_published_name_from_a_new_op():
    def index(*names, **arguments):
        bindgen.generate(ops=write("o.pbtxt", op_list(*names)), **TOY_TARGET, **arguments)
        return Path("sdk/toy/index.txt").read_text().splitlines()[3:]

    assert index("FooBar", lock="names.lock") == ["foo_bar"]
    assert index("Foo>Bar", "FooBar") == ["foo_bar", "foo_bar2"]
    assert index("Foo>Bar", "FooBar", lock="names.lock") == ["foo_bar2", "foo_bar"]
    assert index("Foo>Bar", lock="names.lock") == ["foo_bar2"]
    assert json.loads(Path("names.lock").read_text()) == {
        "format": 1,
        "aliases": {},
        "targets": {"toy": {"ops": {"Foo>Bar": "foo_bar2", "FooBar": "foo_bar"}}},
    }


@pytest.mark.parametrize(
    ("content", "code"),
    [
        ("<<<<<<<", "syntax"),
        ('{"format": 2, "targets": {}}', "unknown-format"),
        ('{"format": 1, "targets": {"toy": {"ops": {"A": "x(); y"}}}}', "invalid-lock"),
        ('{"format": 1, "targets": {"toy": {"ops": {"A": "x", "B": "x"}}}}', "invalid-lock"),
        ('{"format": 1, "targets": {}, "aliases": []}', "invalid-lock"),
        ('{"name": "another program"}', "wrong-kind"),
    ],
)
def test_a_damaged_lock_is_refused_and_kept(content, code):
    lock = write("names.lock", content)
    assert only_error(bindgen.generate, **TOY_TARGET, lock=lock).code == code
    assert (lock.read_text(), os.path.exists("sdk")) == (content, False)


def test_a_lock_keeps_a_published_alias_from_a_new_op(cli):
    write("old.pbtxt", op_list("Max", "Sum"))
    write("new.pbtxt", op_list("Amax", "Max", "ReduceSum", "Sum"))
    claims = {"Sum": "ReduceSum", "Max": "math.Biggest", "Amax": "math.Biggest"}
    write("l.yaml", json.dumps({"overlay": {op: {"endpoints": e} for op, e in claims.items()}}))
    flags = ["--api-defs", "l.yaml", "--lock", "names.lock"]
    assert cli("diff", "old.pbtxt", "new.pbtxt", *flags).status == 1
    assert cli("generate", "--ops", "old.pbtxt", *flags).status == 0
    assert cli("diff", "old.pbtxt", "new.pbtxt", *flags).status == 0
    shown = cli("explain", "Sum", "--ops", "new.pbtxt", *flags).out
    assert "op.ReduceSum (alias)" in shown


@pytest.mark.parametrize("other_target", ["one", "two"])
def test_a_run_that_is_overtaken_keeps_the_others_names(other_target, monkeypatch):
    shared = {"backends": {"one": TOY, "two": TOY}, "lock": "names.lock"}
    render_all = render.render_all

    def overtaken(*given):
        monkeypatch.setattr(render, "render_all", render_all)
        ops = write("b.pbtxt", op_list("Foo_Bar"))
        bindgen.generate(ops=ops, targets=other_target, out="b", **shared)
        return render_all(*given)

    monkeypatch.setattr(render, "render_all", overtaken)
    bindgen.generate(ops=write("a.pbtxt", op_list("FooBar")), targets="one", out="a", **shared)
    locked = json.loads(Path("names.lock").read_text())["targets"]
    name = "foo_bar2" if other_target == "one" else "foo_bar"
    assert locked[other_target]["ops"]["Foo_Bar"] == "foo_bar"
    assert locked["one"]["ops"]["FooBar"] == name
    assert os.listdir("a/one/ops") == [f"{name}.txt"]


@pytest.mark.slow
def test_processes_that_share_a_lock_lose_no_name():
    command = [sys.executable, "-m", "bindgen", "generate", *TOY_FLAGS, "--lock", "locks/names"]
    runs = [
        subprocess.Popen([*command, "--out", name, "--ops", write(f"{name}.pbtxt", op_list(name))])
        for name in "ABCD"
    ]
    assert [run.wait() for run in runs] == [0] * 4
    assert list(json.loads(Path("locks/names").read_text())["targets"]["toy"]["ops"]) == [*"ABCD"]


def test_a_failed_write_leaves_the_lock_as_it_was(monkeypatch):
    def generate(*names):
        bindgen.generate(ops=write("o.pbtxt", op_list(*names)), **TOY_TARGET, lock="locks/names")

    def fail(*_):
        raise OSError(errno.EIO, os.strerror(errno.EIO))

    generate("A")
    before = tree("locks")
    monkeypatch.setattr(writer, "_move", fail)
    assert only_error(generate, "A", "B").code == "write-failed"
    assert tree("locks") == before
