import errno
import runpy
import sys
from pathlib import Path

import pytest

import bindgen
from bindgen.cli import new_backend
from bindgen.cli.main import main
from bindgen.testing import verify
from plugins.rusttools import spelled_examples
from support import require_tool, run


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.slow
def test_the_printed_steps_give_a_working_target(scratch_site):
    steps = run("bindgen", "new-backend", "my-lang2").stdout.partition("next: ")[2]
    assert "my-lang2: 1" in run("bash", "-c", steps, env=scratch_site).stdout
    assert "sdk_code op_add_v2(sdk_tensor* x, " in Path("sdk/my-lang2/ops.h").read_text()
    (metadata,) = Path("site").glob("*.dist-info/METADATA")
    assert "Requires-Dist: tfops-bindgen\n" in metadata.read_text()


@pytest.mark.slow
def test_the_scaffold_passes_the_kit_untouched(tensorflow_library):
    require_tool("cc")
    main(["new-backend", "mine", "--out", "."])
    runpy.run_path("tests/test_conformance.py")["test_the_sdk_passes_the_conformance_kit"]()


@pytest.mark.slow
def test_the_scaffolds_examples_compile_and_run(tensorflow_library):
    main(["new-backend", "mine", "--out", "."])
    examples = spelled_examples("mine", backends={"mine": "bindgen_mine"})
    assert len(examples) > 400
    bindgen.generate(targets="mine", backends={"mine": "bindgen_mine"})
    functions = [f"int run{i}(void) {{\n{it}\nreturn 0; }}\n" for i, it in enumerate(examples)]
    calls = "".join(f"if (run{i}()) return puts(sdk_error());\n" for i in range(len(examples)))
    includes = '#include <math.h>\n#include <stdio.h>\n#include "ops.h"\n'
    Path("main.c").write_text(f"{includes}{''.join(functions)}int main(void) {{ {calls} }}")
    run("cc", "-Isdk/mine", "main.c", *Path("sdk/mine").glob("*.c"), "-oexamples")
    assert run("./examples").stdout == ""


@pytest.mark.slow
def test_the_package_passes_the_checkers():
    assert main(["new-backend", "x" * 64, "--out", "."]) == 0
    run(sys.executable, "-m", "ruff", "check", "--extend-select", "B,I,RUF,SIM,UP")
    run(sys.executable, "-m", "ruff", "format", "--check")
    run(sys.executable, "-m", "mypy", "--strict", "bindgen_" + "x" * 64)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        ("syntax.py", "default ", ""),
        ("templates/ops.h.mako", "${view.comment}", "${view.op.summary}"),
    ],
)
def test_its_harness_catches_faults(path, old, new):
    main(["new-backend", "mine", "--out", "."])
    faulty = Path("bindgen_mine", path)
    faulty.write_text(faulty.read_text().replace(old, new))
    result = verify("mine", backends={"mine": "bindgen_mine"}, include="AddV2", stages=["build"])
    assert any("ops.h:" in it for it in result.stages["build"].failed.values())


@pytest.mark.parametrize(
    "name", ["", "Zig", "../up", "a b", "a.b", "1c", "é", "a-", "a\n", "x" * 65, "go", "specs"]
)
def test_a_bad_or_taken_name_is_refused(name, capsys):
    assert main(["new-backend", name]) == 1
    assert "error[invalid-name]" in capsys.readouterr().err
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize("entry", ["README.md", "tests", "bindgen_zig"])
@pytest.mark.parametrize("make", [Path.touch, Path.mkdir, lambda path: path.symlink_to("nowhere")])
def test_nothing_is_overwritten(entry, make, capsys):
    make(Path(entry))
    assert main(["new-backend", "zig", "--out", "."]) == 1
    assert f"{entry}: error[foreign-file]" in capsys.readouterr().err
    assert list(Path().rglob("*")) == [Path(entry)]


def test_a_failed_write_leaves_only_what_was_there(monkeypatch, capsys):
    def open_until_full(path, mode):
        if path.name == "pyproject.toml":
            raise OSError(errno.ENOSPC, "No space left on device")
        return open(path, mode)

    Path("LICENSE").write_text("mine")
    monkeypatch.setattr(new_backend, "open", open_until_full, raising=False)
    assert main(["new-backend", "zig", "--out", "."]) == 1
    assert "error[write-failed]" in capsys.readouterr().err
    assert list(Path().rglob("*")) == [Path("LICENSE")]
