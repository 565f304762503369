import ast
import os
import re
import sys
from pathlib import Path

import pytest

import bindgen
from core.helpers import TOY, TOY_TARGET, only_error, op_list, write
from support import REPO


def generate(**arguments):
    return bindgen.generate(ops=write("ops.pbtxt", op_list("Add", "Mul")), **arguments)


@pytest.fixture
def install(monkeypatch, tmp_path):
    """Makes a distribution with one entry point visible."""

    def register(name, source):
        write(f"site/plug_{name}.py", source)
        write(f"site/plug_{name}-1.dist-info/METADATA", f"Name: plug-{name}\nVersion: 1\n")
        entry = f"[bindgen.backends]\n{name} = plug_{name}:ToyBackend\n"
        write(f"site/plug_{name}-1.dist-info/entry_points.txt", entry)
        write("site/templates/index.mako", "installed")
        monkeypatch.syspath_prepend(tmp_path / "site")

    yield register
    for name in [name for name in sys.modules if name.startswith("plug_")]:
        del sys.modules[name]


def test_the_cache_sees_an_entry_point_change_in_place(install):
    install("good", (TOY / "__init__.py").read_text())
    generate(targets="good")
    entries = Path("site/plug_good-1.dist-info/entry_points.txt")
    write(entries, entries.read_text().replace("good =", "fine ="))
    assert generate(targets="fine").targets[0].op_count == 2


def test_a_broken_plug_in_does_not_stop_the_others(cli, install):
    install("good", (TOY / "__init__.py").read_text())
    install("bad", "\nraise RuntimeError('no licence')")
    listed = cli("backends")
    assert listed.status == 0
    assert "bad: broken" in listed.out
    assert "good: One text file for each op\n  good.greeting=hello" in listed.out
    assert "plug_bad.py:2: warning[backend-error]" in listed.err
    assert generate(targets="good").targets[0].op_count == 2
    assert "no licence" in only_error(generate, targets="bad").message


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("surface = 1", "surface = 0", "declares surface 0"),
        ("def view(", "def look(", "0 complete Backend classes"),
        ("class View(", "class View(,", "SyntaxError"),
        ("self.names[op.name]", "self.names[op]", "failed on the op Add: KeyError"),
    ],
)
def test_a_faulty_backend_gives_a_message(old, new, words):
    path = write("mine.py", (TOY / "__init__.py").read_text().replace(old, new))
    found = only_error(generate, backends={"mine": path}, targets="mine")
    assert (found.code, Path(found.location.file).name) == ("backend-error", "mine.py")
    assert words in found.message


@pytest.mark.parametrize("path", [".", "gone.py"])
def test_a_path_that_holds_no_backend(path):
    assert only_error(generate, backends={"mine": path}, targets="mine").code == "missing-file"


def test_the_config_is_not_blamed_for_an_argument():
    config = write("bindgen.yaml", "options: {toy: {width: 7}}")
    found = only_error(generate, **TOY_TARGET, config=config, options={"toy": {"width": "x"}})
    assert found.location.file == "<arguments>"


def test_a_target_name_is_no_path():
    assert only_error(generate, backends={"../up": TOY}, targets="go").code == "invalid-name"


def test_one_template_can_be_overridden():
    write("mine/index.mako", "\ufeffé ${len(views)}\r\n")
    write("mine/index", "")
    report = generate(**TOY_TARGET, templates={"toy": "mine"})
    assert Path("sdk/toy/index.txt").read_bytes().endswith("\n\né 2\n".encode())
    assert [w.code for w in report.warnings if "index.mako" in w.hint] == ["unknown-template"]


def test_a_slip_in_a_templates_name_adds_no_file():
    write("mine/indx.mako", "")
    (warning,) = generate(**TOY_TARGET, templates={"toy": "mine"}).warnings
    assert (warning.code, warning.hint) == ("unknown-template", 'did you mean "index.mako"?')
    assert not Path("sdk/toy/indx").exists()


def test_a_template_folder_adds_files():
    write("mine/ci/ops.txt.mako", '<%include file="../part.mako"/> ${[op.name for op in ops]}')
    write("mine/part.mako", "${options['greeting']}")
    write("mine/private.txt", "")
    assert generate(**TOY_TARGET, templates={"toy": "mine"}).warnings == ()
    assert Path("sdk/toy/ci/ops.txt").read_text().endswith("EDIT.\n\nhello ['Add', 'Mul']")
    assert sorted(os.listdir("sdk/toy")) == [".bindgen-manifest.json", "ci", "index.txt", "ops"]
    generate(**TOY_TARGET)
    assert not Path("sdk/toy/ci").exists()


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("${view.missing if view.name == 'mul' else ''}", "for the op Mul: AttributeError"),
        ("${None}", "for the op Add: ValueError"),
        ("${title}", "'title' is not defined"),
        ("${view.name +}", "SyntaxError"),
    ],
)
def test_a_template_error_names_the_template_the_line_and_the_op(line, words):
    write("mine/index.mako", f"title\n% for view in views:\n{line}\n% endfor\n")
    found = only_error(generate, **TOY_TARGET, templates={"toy": "mine"})
    assert (found.code, *found.location[:2]) == ("template-error", "mine/index.mako", 3)
    assert words in found.message


def test_backends_import_only_the_public_surface():
    imported = set()
    for path in (REPO / "backends").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.ImportFrom):
                imported.add(node.module or "")
            elif isinstance(node, ast.Import):
                imported.update(alias.name for alias in node.names)
    core = {name for name in imported if name.partition(".")[0] in ("bindgen", "bindgen_specs")}
    assert core == {"bindgen.backend", "bindgen.testing"}


def test_the_core_names_no_target_language():
    mention = re.compile(r"(?i:swift|golang|gofmt)|\bGo\b|[\"']go[\"']|bindgen_(go|python)")
    paths = list((REPO / "bindgen").rglob("*.py"))
    assert paths
    assert [path for path in paths if mention.search(path.read_text())] == []
