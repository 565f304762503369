import os
import shutil
import sys
from pathlib import Path

import pytest

import bindgen
from bindgen.run import load, render, unchanged
from core.helpers import SCALE, TOY, only_error, op_list, tree, write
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
    "deleted licence": lambda: os.remove("sdk/python/LICENSE"),
    "deleted output": lambda: os.remove("sdk/python/README.md"),
}


@pytest.fixture
def generate(monkeypatch):
    monkeypatch.setenv("BINDGEN_CACHE_DIR", "cache")
    write("ops.pbtxt", SCALE + op_list("Other"))
    write("api/a.pbtxt", 'op { graph_op_name: "Scale" summary: "First." }')
    write("header.txt", "Mine")
    config = """{ops: ops.pbtxt, api_defs: api, header: header.txt, lock: names.lock,
      targets: python, exclude: [Gone*], options: {python.package: hey}}"""
    write("bindgen.yaml", config)

    def run(**arguments):
        return bindgen.generate(config="bindgen.yaml", **arguments)

    run()
    run()
    return run


def renders(generate, monkeypatch, **arguments):
    calls, render_all = [], render.render_all
    with monkeypatch.context() as patch:
        patch.setattr(render, "render_all", lambda *given: calls.append(1) or render_all(*given))
        generate(**arguments)
    return bool(calls)


def test_accepted_warnings_and_own_folders_are_seen(generate):
    assert generate(accept="no-match").warnings == ()
    assert generate().warnings
    generate(out={"python": "own"})
    assert tree("own") == tree("sdk/python")


def test_a_repeated_run_renders_nothing_and_reports_the_same(generate, monkeypatch):
    expected = generate(cache=False)
    assert expected.warnings
    assert generate() == expected
    assert not renders(generate, monkeypatch)


@pytest.mark.parametrize(
    "arguments",
    [{"check": True}, {"cache": False}, {"templates": {"python": "api"}}, {"backends": {"t": TOY}}],
)
def test_a_check_and_a_run_with_users_code_always_render(generate, monkeypatch, arguments):
    generate(**arguments)
    assert renders(generate, monkeypatch, **arguments)


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_a_change_is_seen(generate, change):
    change()
    assert not generate().up_to_date
    generate(out="uncached", cache=False)
    assert tree("sdk") == tree("uncached")


def test_an_edit_during_a_run_is_not_taken_for_the_file_before_it(generate, monkeypatch):
    before, load_model = SCALE + op_list("Second"), load.load_model
    write("ops.pbtxt", before)
    with monkeypatch.context() as patch:
        patch.setattr(load, "load_model", lambda *it: write("ops.pbtxt", SCALE) and load_model(*it))
        generate()
    write("ops.pbtxt", before)
    assert generate().targets[0].op_count == 2


def test_a_process_that_outlives_its_code_uses_no_record(generate, monkeypatch):
    monkeypatch.setitem(unchanged._first_seen, bindgen.__path__[0], [])
    assert renders(generate, monkeypatch)


@pytest.mark.parametrize("damage", [lambda _: b"", lambda old: old.replace(b"Gone", b"Here")])
def test_a_damaged_record_is_ignored(generate, monkeypatch, damage):
    (entry,) = Path("cache").iterdir()
    assert entry.stat().st_mode & 0o077 == 0
    write(entry, damage(entry.read_bytes()))
    assert renders(generate, monkeypatch)


def test_only_the_newest_records_are_kept(generate, monkeypatch):
    mine = write("cache/notes.txt", "not a record")
    os.utime(mine, (0, 0))
    monkeypatch.setattr(unchanged, "MOST_ENTRIES", 1)
    generate(out="another")
    assert mine.exists()
    assert len(os.listdir("cache")) == 2


FAULTS = {
    "a dangling layer file": lambda: os.symlink("gone", "api/b.pbtxt"),
    "a folder as a layer file": lambda: os.mkdir("api/b.pbtxt"),
    "an output link": lambda: (os.rename("sdk/python", "t"), os.symlink("../t", "sdk/python")),
}


@pytest.mark.parametrize("fault", FAULTS.values(), ids=FAULTS)
def test_cached_and_uncached_runs_give_the_same_error(generate, fault):
    fault()
    assert only_error(generate) == only_error(generate, cache=False)


def test_a_deleted_working_folder_is_an_error(cli, tmp_path):
    ops = write(tmp_path / "ops.pbtxt", SCALE)
    os.mkdir("gone")
    os.chdir("gone")
    os.rmdir("../gone")
    assert "write-failed" in cli("generate", "--ops", ops, "--target", "python").err


def test_a_run_without_the_cache_leaves_none(generate):
    shutil.rmtree("cache")
    generate(cache=False)
    assert not os.path.exists("cache")


def test_an_unwritable_cache_is_no_error(generate, monkeypatch):
    monkeypatch.setenv("BINDGEN_CACHE_DIR", "header.txt/cache")
    assert generate().up_to_date


def test_the_profiler_can_write_its_file():
    flags = "--ops", write("ops.pbtxt", SCALE), "--target", "python"
    run(sys.executable, "-m", "cProfile", "-o", "run.prof", "-m", "bindgen", "generate", *flags)
    assert Path("run.prof").stat().st_size
