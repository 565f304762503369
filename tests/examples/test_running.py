"""Swift's examples run in tests/swift/test_op_examples.py, which has the SDK built already."""

import sys

import pytest

import bindgen
from examples.printed import assert_printed, spell_all
from examples.programs import go_sources, python_program
from go.gotools import go, make_module
from support import REPO, run

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("tensorflow_library")]


def test_python(sdk, tmp_path):
    program, spelled = spell_all("python")
    (tmp_path / "main.py").write_text(python_program(program, spelled), encoding="utf-8")
    environment = {"PYTHONPATH": sdk("python", "bare")}
    assert_printed(run(sys.executable, "main.py", cwd=tmp_path, env=environment).stdout, spelled)


def test_go(sdk, tmp_path):
    program, spelled = spell_all("go")
    make_module(tmp_path, sdk("go", "bare"), go_sources(program, spelled))
    assert_printed(go("run", "-gcflags=-N -l -e", ".", cwd=tmp_path).stdout, spelled)


_SOME_OPS = ["Cast", "Reshape", "SparseToDense", "StringJoin", "TopKV2"]


@pytest.mark.parametrize("runtime", ["tfsdk", "tensorflow"])
def test_a_python_add_on(sdk, tmp_path, runtime):
    settings = {
        "include": _SOME_OPS,
        "options": {"python": {"package": "more", "runtime": runtime}},
    }
    bindgen.generate(targets="python", out=tmp_path, **settings)
    program, spelled = spell_all("python", **settings)
    environment = {"PYTHONPATH": f"{sdk('python', 'bare')}:{tmp_path / 'python'}"}
    output = run(sys.executable, "-c", python_program(program, spelled), env=environment).stdout
    assert_printed(output, spelled)


def test_a_go_add_on(sdk, tmp_path):
    settings = {"include": _SOME_OPS, "options": {"go": {"runtime": "tfsdk/tensorflow"}}}
    bindgen.generate(targets="go", out=tmp_path, **settings)
    program, spelled = spell_all("go", **settings)
    module = make_module(tmp_path / "user", sdk("go", "bare"), go_sources(program, spelled))
    go("mod", "edit", "-require=tfaddon@v0.0.0", "-replace=tfaddon=../go", cwd=module)
    assert_printed(go("run", ".", cwd=module).stdout, spelled)


def test_the_custom_op_of_the_manual(tmp_path):
    page = (REPO / "docs/custom-ops.md").read_text(encoding="utf-8")
    (tmp_path / "ops.yaml").write_text(page.partition("```yaml\n")[2].partition("```")[0])
    bindgen.generate(ops=tmp_path / "ops.yaml", kernels="Cube", targets="python", out=tmp_path)
    program, spelled = spell_all("python", ops=tmp_path / "ops.yaml")
    kernel = "from tfsdk import kernels\nkernels.register_cube(lambda context, x: x**3)\n"
    source = kernel + python_program(program, spelled)
    assert_printed(run(sys.executable, "-c", source, cwd=tmp_path / "python").stdout, spelled)
