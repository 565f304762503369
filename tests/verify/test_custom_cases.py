"""A custom op library brings its own facts and cases."""

import pytest

import bindgen
from bindgen.testing import verify
from support import REPO, require_tool, run
from verify.conformance import verify_command

pytestmark = pytest.mark.slow

FACTS = """\
format: 1
overlay:
  Cube: {gradient: {x: grad.y * %d * Square(x)}}
  DoubleInPlace: {overwrites: [%s], requires: [size(x) >= %d]}
"""
STAGES = ["wiring", "values", "behaviour", "gradients"]
OPS = ["Cube", "DoubleInPlace"]
DERIVED = ["facts: DoubleInPlace changes no tensor", "facts: DoubleInPlace survives wrong shapes"]


@pytest.fixture(scope="module")
def library(tmp_path_factory, tensorflow_library):
    path, wheel = tmp_path_factory.mktemp("library") / "libcustom.so", tensorflow_library.parent
    linked = [tensorflow_library, wheel / "libtensorflow_framework.so.2", f"-Wl,-rpath,{wheel}"]
    source = REPO / "tests/verify/custom_ops.c"
    run(
        require_tool("gcc"),
        "-shared",
        "-fPIC",
        "-I",
        wheel / "include",
        source,
        "-o",
        path,
        *linked,
    )
    return path


@pytest.fixture
def files(tmp_path):
    def write(facts, more=""):
        texts = {
            "facts.yaml": FACTS % facts,
            "my.cases": "x = random(float, [2, 3])\n(Cube, DoubleInPlace)(x)\n" + more,
            "my.gradients.cases": "Cube(random(float, [2, 3]))\n",
        }
        for name, text in texts.items():
            (tmp_path / name).write_text(text)
        return [tmp_path / name for name in texts]

    return write


def test_each_stage_proves_its_ops(library, files, tmp_path):
    facts, values, gradients = files((3, "x", 1))
    flags = ["--ops", library, "--api-defs", facts, "--cases", values, "--cases", gradients]
    flags += [word for stage in STAGES for word in ("--stage", stage)]
    result, stages = verify_command("python", *flags, report=tmp_path / "report.json")
    assert result.returncode == 0, result.stdout + result.stderr
    assert [stages[it]["passed"] for it in STAGES] == [OPS, OPS, DERIVED, ["Cube"]]


def test_wrong_facts_and_cases_fail(library, files):
    facts, *cases = files((2, "", 0), more="Cube(x, scale=2)\nCube(z)\nCube(x, x)\n")
    result = verify("python", stages=STAGES[1:], ops=library, api_defs=facts, cases=cases)
    failed = result.stages["values"].failed
    assert "afterwards an input has" in failed.pop("DoubleInPlace")
    assert {place: reason.rpartition(": ")[2] for place, reason in failed.items()} == {
        "my.cases:3": 'Cube takes no attr "scale"',
        "my.cases:4": '"z" is not defined',
        "my.cases:5": "Cube takes 1 inputs, not 2",
    }
    assert "the process ended" in result.stages["behaviour"].failed[DERIVED[1]]
    assert list(result.stages["gradients"].failed) == ["Cube"]


def test_a_library_can_hold_the_kernels_of_a_spec(library, tmp_path):
    spec, cases = tmp_path / "ops.yaml", tmp_path / "my.cases"
    spec.write_text("format: 1\nops:\n  Cube: {inputs: {x: float}, outputs: {y: float}}\n")
    cases.write_text("Cube([2.0])\n")
    result = verify("python", stages=["values"], ops=spec, libraries=library, cases=cases)
    assert result.stages["values"].passed == ["Cube"], str(result)


def test_a_case_of_an_unknown_op_is_an_error(tmp_path):
    (tmp_path / "my.cases").write_text("\nSquar([2.0])\n")
    with pytest.raises(bindgen.BindgenError, match=r'my.cases:2.*no op "Squar"\n.*"Square"'):
        verify("python", stages=["values"], include="Square", cases=tmp_path / "my.cases")


def test_a_file_without_cases_and_a_bad_library_are_errors(tmp_path, tensorflow_library):
    junk = tmp_path / "junk"
    junk.write_text("# nothing\n")
    with pytest.raises(bindgen.BindgenError) as failure:
        verify("python", stages=["values"], include="Abs", cases=junk, libraries=junk)
    assert {it.code for it in failure.value.diagnostics} == {"invalid-case", "bad-library"}
