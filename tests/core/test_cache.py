import os
import shutil
from pathlib import Path

import pytest

import bindgen
from bindgen import generation
from core.helpers import SCALE, TOY, op_list, tree, write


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
def generate():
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


@pytest.mark.parametrize("damage", ["", "[]", '{"key": 1}'])
def test_a_damaged_cache_is_ignored(generate, damage):
    for entry in Path(os.environ["BINDGEN_CACHE_DIR"]).glob("*.json"):
        write(entry, damage)
    assert generate().up_to_date


def test_an_unwritable_cache_is_no_error(generate, monkeypatch):
    monkeypatch.setenv("BINDGEN_CACHE_DIR", "header.txt/cache")
    assert generate().up_to_date
