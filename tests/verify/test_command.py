"""`bindgen verify` and the function behind it, on the Python SDK and on small local backends."""

import re
import sys

import pytest

import bindgen
from bindgen.testing import verify
from support import REPO, run
from verify.conformance import plant, verify_command

BACKEND = """
from bindgen.backend import Backend, File

class Text(Backend):
    surface = 1

    def view(self, op):
        return op

    def files(self, views):
        return [File("ops.txt", "".join(op.name + "\\n" for op in views))]
"""
HARNESS = """
    def harness(self):
        import sys
        from bindgen.testing import Command, Harness, Program

        class TextHarness(Harness):
            stages = {stages}
            install_hint = "get it from its makers"

            def checks(self):
                return [{check}]

            def spell(self, view, call):
                return view.name

            def program(self, calls, sdk):
                build = Command([sys.executable, "-c", "exit('no linker')"])
                return Program([File("calls.txt", calls[0])], [build], Command(["./driver"]))

        return TextHarness(self.context)
"""
LAYER = """
format: 1
overlay:
  MatMul: {attrs: {transpose_b: {default: true, rename: flip}}}
  Split: {attrs: {num_split: {default: 3}}}
  Sub: {arg_order: [y, x]}
"""


def local_backend(folder, check="", stages=("build",)):
    path = folder / "text.py"
    path.write_text(BACKEND + (HARNESS.format(check=check, stages=stages) if check else ""))
    return path


def code_of(failure):
    return failure.value.diagnostics[0].code


def test_a_backend_without_a_harness_is_refused(tmp_path):
    with pytest.raises(bindgen.BindgenError) as failure:
        verify("text", backends={"text": local_backend(tmp_path)})
    assert code_of(failure) == "no-harness"


def test_a_missing_tool_is_named(tmp_path):
    backend = local_backend(tmp_path, 'Command(["no-such-compiler"])')
    result, _ = verify_command("text", "--backend", f"text={backend}", report=tmp_path / "r.json")
    assert result.returncode == 1
    assert result.stderr == (
        "text: error[missing-tool]: verifying text needs `no-such-compiler`, which is not on PATH\n"
        "  get it from its makers\n"
    )


def test_a_build_only_harness_sees_both_sdks(tmp_path):
    check = 'Command(["grep", "", "ops.txt"], fails_on="GoKeywordArgs")'
    result = verify("text", backends={"text": local_backend(tmp_path, check)}, include="Abs")
    assert not result.ok
    assert result.unsupported == ("wiring", "values", "behaviour", "gradients")
    assert result.stages["build"].passed == ["sdk: grep '' ops.txt"]
    assert list(result.stages["build"].failed) == ["hard cases: grep '' ops.txt"]
    assert re.search(r"^build \(checks\) +1 +1 +0 +-$", str(result), re.MULTILINE)


def test_asking_only_for_a_stage_that_the_harness_lacks_is_an_error(tmp_path):
    backend = local_backend(tmp_path, 'Command(["true"])')
    with pytest.raises(bindgen.BindgenError, match="choose from: build"):
        verify("text", backends={"text": backend}, stages=["wiring"])


def test_a_ready_sdk_must_match_and_is_never_written(tmp_path):
    backends = {"text": local_backend(tmp_path, 'Command(["true"])')}
    bindgen.generate(backends=backends, targets="text", include="Abs", out=tmp_path)
    assert verify("text", backends=backends, include="Abs", sdk=tmp_path / "text").ok
    with pytest.raises(bindgen.BindgenError) as failure:
        verify("text", backends=backends, include="Neg", sdk=tmp_path / "text")
    assert code_of(failure) == "stale-sdk"
    assert (tmp_path / "text/ops.txt").read_text() == "Abs\n"


def test_generating_loads_none_of_the_kit(tmp_path):
    script = (
        "import sys, bindgen\n"
        "for target in ('go', 'swift', 'python'):\n"
        "    bindgen.generate(targets=target, include='Abs', out=sys.argv[1], cache=False)\n"
        "print([name for name in sys.modules if 'harness' in name or 'bindgen.testing' in name])"
    )
    assert run(sys.executable, "-c", script, tmp_path).stdout == "[]\n"


@pytest.mark.slow
@pytest.mark.usefixtures("tensorflow_library")
class TestWithTensorFlow:
    def test_a_program_that_does_not_build_fails_its_stages(self, tmp_path):
        backend = local_backend(tmp_path, 'Command(["true"])', ("values",))
        result = verify("text", backends={"text": backend}, include="Abs")
        assert result.stages["values"].failed == {"the program": "it does not build:\nno linker"}
        assert result.stages["values"].passed == []

    def test_a_run_that_passes_prints_a_table_and_the_reasons(self, tmp_path):
        flags = ["--stage", "wiring", "--stage", "values", "--work", tmp_path / "work"]
        flags += ["--include", "Abs,TopK,Rev*,LookupTableFindV2", "--option", "python.package=mine"]
        result, stages = verify_command("python", *flags, report=tmp_path / "report.json")
        assert result.returncode == 0, result.stdout + result.stderr
        assert stages["wiring"]["skipped"] == {
            "Reverse": "it is marked SKIP (see --visibility all)",
            "TopK": "TensorFlow refuses this deprecated op",
        }
        assert stages["values"]["passed"] == ["Abs", "ReverseSequence", "ReverseV2"]
        assert stages["values"]["skipped"]["LookupTableFindV2"].startswith("its case also needs")
        assert "skipped 1: TensorFlow refuses this deprecated op\n    TopK\n" in result.stdout
        assert re.search(r"^wiring \(ops\) +4 +0 +2 ", result.stdout, re.MULTILINE)
        assert (tmp_path / "work/python/sdk/mine").is_dir()

    def test_the_defaults_and_order_of_a_users_layer_are_checked(self, tmp_path):
        (tmp_path / "layer.yaml").write_text(LAYER)
        settings = {"api_defs": tmp_path / "layer.yaml", "include": "MatMul,Split,Sub"}
        result = verify("python", stages=["wiring"], **settings)
        assert result.stages["wiring"].passed == ["MatMul", "Split", "Sub"], str(result)

        edits = {"flip: bool = True": "flip: bool = False", "split: int = 3": "split: int = 2"}
        templates = {"python": plant(tmp_path / "faulty", "python", "wrappers.py.mako", edits)}
        result = verify("python", stages=["wiring"], templates=templates, **settings)
        failed = result.stages["wiring"].failed
        assert "the attr transpose_b is False, not True" in failed["MatMul"]
        assert "the output output has 2 tensors, not 3" in failed["Split"]

    def test_ops_of_another_tensorflow_are_skipped(self, tmp_path):
        ops = tmp_path / "ops.pbtxt"
        ops.write_text('op { name: "Abs" } op { name: "Novel" } op { name: "NoOp" }')
        wiring = verify("python", stages=["wiring"], ops=ops).stages["wiring"]
        assert wiring.passed == ["NoOp"]
        assert wiring.skipped == {
            "Abs": "the installed TensorFlow defines it differently",
            "Novel": "the installed TensorFlow does not have it",
        }

    def test_without_base_api_the_op_defs_default_is_expected(self, tf_data):
        result = verify(
            "python", stages=["wiring"], ops=tf_data / "ops.pbtxt", include="SdcaOptimizer"
        )
        assert result.stages["wiring"].passed == ["SdcaOptimizer"], str(result)

    def test_a_missing_tensorflow_is_named(self, tmp_path):
        (tmp_path / "tensorflow.py").write_text("raise ImportError('not installed')")
        flags = ["--stage", "wiring", "--include", "Abs"]
        env = {"PYTHONPATH": tmp_path}
        result, _ = verify_command("python", *flags, report=tmp_path / "report.json", env=env)
        assert result.returncode == 1
        assert "error[no-tensorflow]: TensorFlow's Python does not start" in result.stderr

    def test_the_manuals_example_passes(self):
        manual = (REPO / "docs/verify.md").read_text(encoding="utf-8")
        example = re.search(r"```python\n(from bindgen.testing.*?)```", manual, re.DOTALL)[1]
        run(sys.executable, "-c", example + "test_conformance()")
