import json
import os
from pathlib import Path

import pytest

import bindgen
from bindgen.diagnostics import Problems
from bindgen.run.arguments import make_settings
from bindgen.run.load import load_run
from bindgen.run.render import render_all
from bindgen.run.write import write_all
from core.helpers import TOY, TOY_TARGET, only_error, op_list, write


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


def test_runs_at_once_keep_each_others_names():
    inputs = {"ops": write("o.pbtxt", op_list("A")), "backends": {"one": TOY, "two": TOY}}
    settings = make_settings(Problems(), **inputs, lock="names.lock")
    runs = [load_run(settings._replace(targets=(name,)), Problems()) for name in ("one", "two")]
    for run in runs:
        write_all(run, render_all(run, Problems()), Problems(), check=False, force=False)
    assert list(json.loads(Path("names.lock").read_text())["targets"]) == ["one", "two"]
