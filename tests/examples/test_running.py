"""Swift's examples run in tests/swift/test_op_examples.py, which has the SDK built already."""

import sys

import pytest

from examples.printed import assert_printed, spell_all
from examples.programs import go_sources, python_program
from go.gotools import go, make_module
from support import run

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
