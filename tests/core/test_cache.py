import os
import shutil
import sys
from collections import defaultdict
from pathlib import Path

import pytest

import bindgen
from bindgen import generation, render
from bindgen.build import Build
from bindgen.cache import code, store
from bindgen.frontend import layers, load
from core.helpers import SCALE, TOY, TOY_FLAGS, only_error, op_list, tree, write
from support import run


def replace(path, old, new):
    """An edit that keeps the file's size and time, so that only its content shows it."""
    before, text = os.stat(path), Path(path).read_text()
    assert old in text
    assert len(old) == len(new)
    write(path, text.replace(old, new))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


CHANGES = {
    "ops": lambda: replace("ops.pbtxt", "Other", "Third"),
    "api def": lambda: replace("api/a.pbtxt", "First", "Later"),
    "new api def": lambda: write("api/b.yaml", "overlay: {Other: {summary: New.}}"),
    "removed api def": lambda: os.remove("api/a.pbtxt"),
    "header": lambda: replace("header.txt", "Mine", "Ours"),
    "option": lambda: replace("bindgen.yaml", "hey", "bye"),
    "selection": lambda: replace("bindgen.yaml", "Gone*", "Scal*"),
    "lock": lambda: replace("names.lock", '"other"', '"taken"'),
    "new override": lambda: write("mine/index.mako", "overridden"),
    "template": lambda: replace("toy/templates/index.mako", "${loud} ", " ${loud}"),
    "backend": lambda: write(
        "toy/__init__.py", (TOY / "__init__.py").read_text().replace("80", "7")
    ),
    "deleted output": lambda: os.remove("sdk/toy/index.txt"),
}


@pytest.fixture
def generate(monkeypatch):
    monkeypatch.setenv("BINDGEN_CACHE_DIR", "cache")
    shutil.copytree(TOY, "toy")
    os.mkdir("mine")
    write("ops.pbtxt", SCALE + op_list("Other"))
    write("api/a.pbtxt", 'op { graph_op_name: "Scale" summary: "First." }')
    write("header.txt", "Mine")
    config = """{ops: ops.pbtxt, api_defs: api, header: header.txt, lock: names.lock, targets: toy,
      backends: {toy: toy}, templates: {toy: mine}, exclude: [Gone*],
      options: {toy.greeting: hey}}"""
    write("bindgen.yaml", config)

    def run(**arguments):
        return bindgen.generate(config="bindgen.yaml", **arguments)

    run()
    run()
    return run


def test_a_repeated_run_renders_nothing_and_reports_the_same(generate, monkeypatch):
    expected = generate(cache=False)
    assert expected.warnings
    monkeypatch.setattr(generation, "generate", None)
    assert generate() == generate(check=True) == expected
    with pytest.raises(TypeError):
        generate(cache=False)


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_cached_and_uncached_runs_agree_after_a_change(generate, change):
    change()
    assert not generate(check=True).up_to_date
    assert not generate(check=True).up_to_date
    generate()
    generate(out="uncached", cache=False)
    assert tree("sdk") == tree("uncached")


@pytest.fixture
def calls(monkeypatch):
    """What a run parses, lowers, views and compiles."""
    seen = defaultdict(list)

    def spy(owner, name, subject):
        original = getattr(owner, name)

        def record(*arguments, **keywords):
            seen[name].append(subject(*arguments))
            return original(*arguments, **keywords)

        monkeypatch.setattr(owner, name, record)

    spy(layers, "_parse", lambda path, *_: path)
    spy(load, "lower", lambda definition, _: definition.message.name)
    spy(Build, "_view", lambda _, op: op.name)
    spy(render, "Template", lambda text: text)
    return seen


def test_an_edit_redoes_only_the_op_that_it_touches(generate, calls):
    write("api/b.pbtxt", 'op { graph_op_name: "Other" summary: "New." }')
    generate()
    assert calls == {"_parse": ["api/b.pbtxt"], "lower": ["Other"], "_view": ["Other"]}


def test_many_edits_in_a_row_are_all_kept(generate, calls):
    names = [f"Op{number}" for number in range(40)]
    write("ops.pbtxt", SCALE + op_list(*names))
    generate()
    for name in names[:12]:
        calls.clear()
        write(f"api/{name}.pbtxt", f'op {{ graph_op_name: "{name}" summary: "New." }}')
        generate()
        assert calls["lower"] == calls["_view"] == [name]
    generate(out="uncached", cache=False)
    assert tree("sdk") == tree("uncached")


def test_a_subclass_does_not_inherit_the_promise_of_pure_views(generate):
    counting = """
class Counting(ToyBackend):
    def view(self, op):
        return super().view(op)._replace(summary=str(len(self.context.model.ops)))
"""
    write("toy/__init__.py", (TOY / "__init__.py").read_text() + counting)
    generate()
    write("ops.pbtxt", SCALE + op_list("Other", "Third"))
    generate()
    assert Path("sdk/toy/ops/scale.txt").read_text().endswith("3\n")


def test_views_follow_a_name_that_belongs_to_no_op(generate):
    source = (TOY / "__init__.py").read_text()
    claim = 'ops[".count"] = f"n{len(ops)}"\n        self.names = '
    source = source.replace("self.names = ", claim).replace(
        ".summary)", '.summary + self.names[".count"])'
    )
    write("toy/__init__.py", source)
    generate(lock="")
    write("ops.pbtxt", SCALE + op_list("Other", "Third"))
    generate(lock="")
    assert Path("sdk/toy/ops/scale.txt").read_text().endswith("n3\n")


def test_explain_follows_an_op_to_another_line(cli):
    for line in (1, 2):
        write("ops.pbtxt", "\n" * (line - 1) + SCALE)
        assert f"defined at ops.pbtxt:{line}:" in cli("explain", "Scale", "--ops", "ops.pbtxt").out


@pytest.mark.parametrize("value", ["lambda: op", "Fragile()"])
def test_views_that_do_not_pickle_or_unpickle_are_no_error(generate, value):
    source = (TOY / "__init__.py").read_text().replace("View(op, self", f"View({value}, self")
    fragile = "class Fragile:\n    def __reduce__(self):\n        return int, ('x',)\n"
    write("toy/__init__.py", source + fragile)
    write("toy/templates/index.mako", "")
    for out in "ab":
        assert generate(out=out).targets[0].op_count == 2


def test_a_warning_that_is_given_once_outlives_its_first_file(generate):
    for name in "bc":
        write(f"api/{name}.pbtxt", 'op { graph_op_name: "Other" later_field: 1 }')
    generate()
    os.remove("api/b.pbtxt")
    warnings = generate().warnings
    assert "api/c.pbtxt" in [found.location.file for found in warnings]
    assert warnings == generate(cache=False).warnings


def test_an_op_with_a_warning_gives_it_in_every_run(generate):
    attr = 'attr { name: "T" type: "type" allowed_values { list { type: [1, 77] } } }'
    future = f'op {{ name: "%s" {attr} }}'
    write("ops.pbtxt", SCALE + future % "Early" + future % "Late")
    generate()
    write("ops.pbtxt", SCALE + (future % "Early").replace("77", " 2") + future % "Late")
    assert "future-feature" in [found.code for found in generate().warnings]


def test_a_kept_template_reports_an_error_at_its_line(generate):
    write("mine/index.mako", "first\n${1 // (len(views) - 1)}")
    generate()
    write("ops.pbtxt", SCALE)
    assert only_error(generate) == only_error(generate, cache=False)
    assert only_error(generate).location[:2] == ("mine/index.mako", 2)


@pytest.mark.parametrize("path", ["api/a.pbtxt", "ops.pbtxt"])
def test_an_edit_during_a_run_is_not_taken_for_the_file_before_it(generate, monkeypatch, path):
    before = Path(path).read_text() + "\n"
    write(path, before)
    read = load.read_definitions

    def edit_first(*arguments):
        write(path, before.replace("First", "Later").replace("Other", "Third"))
        return read(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(load, "read_definitions", edit_first)
        generate()
    write(path, before)
    generate()
    generate(out="uncached", cache=False)
    assert tree("sdk") == tree("uncached")


def test_a_process_that_outlives_its_code_uses_no_cache(generate, calls, monkeypatch):
    monkeypatch.setitem(code._first_seen, bindgen.__path__[0], {})
    generate()
    assert calls["lower"] == ["Other", "Scale"]


@pytest.mark.parametrize(
    "damage", [lambda _: b"", lambda old: old[:-9], lambda old: old.replace(b"First", b"Wrong")]
)
def test_a_damaged_cache_is_ignored(generate, damage):
    expected = tree("sdk")
    for entry in Path("cache").iterdir():
        write(entry, damage(entry.read_bytes()))
    shutil.rmtree("sdk")
    generate()
    assert tree("sdk") == expected


def test_entries_are_private_and_another_users_are_ignored(generate, calls, monkeypatch):
    assert {entry.stat().st_mode & 0o077 for entry in Path("cache").iterdir()} == {0}
    monkeypatch.setattr(os, "geteuid", lambda: os.getuid() + 1)
    generate()
    assert calls["lower"] == ["Other", "Scale"]
    assert calls["Template"]


@pytest.mark.parametrize(("limit", "size", "left"), [("MOST_ENTRIES", 3, 3), ("MOST_BYTES", 0, 0)])
def test_the_cache_stays_within_its_limits(generate, monkeypatch, limit, size, left):
    mine = write("cache/notes.bindgen", "not an entry")
    os.utime(mine, (0, 0))
    monkeypatch.setattr(store, limit, size)
    generate(out="another")
    assert mine.exists()
    assert len(os.listdir("cache")) == left + 1


@pytest.mark.parametrize(
    "arguments",
    [("explain", "Scale"), ("explain", "Missing"), ("generate", "--templates", "toy=bad")],
)
def test_the_limits_hold_after_explain_and_after_a_failed_run(
    generate, cli, monkeypatch, arguments
):
    write("bad/index.mako", "${1 // 0}")
    replace("ops.pbtxt", "Other", "Third")
    monkeypatch.setattr(store, "MOST_ENTRIES", 1)
    cli(*arguments, "--config", "bindgen.yaml")
    assert len(os.listdir("cache")) == 1


FAULTS = {
    "a dangling layer file": lambda: os.symlink("gone", "api/b.pbtxt"),
    "a folder as a layer file": lambda: os.mkdir("api/b.pbtxt"),
    "an oddly named layer file": lambda: write("api/__pycache__.pbtxt", "op {"),
    "a link as the output": lambda: (os.rename("sdk/toy", "t"), os.symlink("../t", "sdk/toy")),
    "a hidden template": lambda: (
        write("mine/.part.mako", ""),
        write("mine/index.mako", '<%include file=".part.mako"/>'),
    ),
}


@pytest.mark.parametrize("fault", FAULTS.values(), ids=FAULTS)
def test_cached_and_uncached_runs_give_the_same_error(generate, fault):
    fault()
    assert only_error(generate) == only_error(generate, cache=False)


def command(*arguments, **variables):
    return run(sys.executable, "-m", "bindgen", *arguments, env=variables)


def test_a_backends_helper_module_counts_as_its_code():
    source = (TOY / "__init__.py").read_text().replace(".summary)", ".summary + helper.WORD)")
    shutil.copytree(TOY, "toy")
    write("toy/__init__.py", "import atexit, helper\natexit.register(print, 'done')\n" + source)
    flags = "--ops", write("ops.pbtxt", SCALE), "--backend", "toy=toy", "--target", "toy"
    for word in ("one", "another"):
        write("lib/helper.py", f"WORD = {word!r}")
        assert command("generate", *flags, PYTHONPATH="lib").stdout.endswith("done\n")
        assert Path("sdk/toy/ops/scale.txt").read_text().endswith(f"{word}\n")


def test_a_templates_warning_comes_once_in_each_run():
    write("mine/index.mako", '${greeting is "hello"}')
    flags = "--ops", write("ops.pbtxt", SCALE), *TOY_FLAGS, "--templates", "toy=mine"
    for out in "ab":
        assert command("generate", *flags, "--out", out).stderr.count("SyntaxWarning") == 1


def test_a_deleted_working_folder_costs_only_the_cache(cli, tmp_path):
    ops = write(tmp_path / "ops.pbtxt", SCALE)
    os.mkdir("gone")
    os.chdir("gone")
    os.rmdir("../gone")
    assert cli("explain", "Scale", "--ops", ops).status == 0
    assert "write-failed" in cli("generate", "--ops", ops, *TOY_FLAGS).err


def test_a_run_without_the_cache_leaves_none(generate):
    shutil.rmtree("cache")
    generate(cache=False)
    assert not os.path.exists("cache")


def test_an_unwritable_cache_is_no_error(generate, monkeypatch):
    monkeypatch.setenv("BINDGEN_CACHE_DIR", "header.txt/cache")
    assert generate().up_to_date
