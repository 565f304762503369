"""What the tests of each language ask of `bindgen verify`."""

import json
import sys
from importlib.resources import files

import bindgen
from bindgen.testing import verify
from bindgen.testing.behaviour import CASES
from bindgen.testing.case_files import read_cases
from support import run, unavailable

#: The ops that get the four faults which every language plants, with what must be said of each.
FAULTS = {
    "Sub": "the inputs are ['input1.0.float', 'input0.0.float']",
    "TopKV2": "the output values is ['TopKV2:1'], not ['TopKV2:0']",
    "SdcaOptimizer": "the attr adaptative is False, not True",
    "StringToHashBucketFast": "the attr num_buckets is 1, not 9007203549708289",
}
#: Those whose value cases show the fault too.
WRONG_VALUES = {"Sub", "TopKV2", "StringToHashBucketFast"}
BYSTANDERS = ["AddV2", "Split"]

_FILTER = """\
<%!
def plant(text):
    for old, new in {edits}:
        text = text.replace(old, new)
    return text
%><%block filter="plant">\\
{template}</%block>"""


def plant(folder, target, template, edits):
    """Writes a copy of a backend's template that replaces text in what it renders."""
    original = (files(f"bindgen_{target}") / "templates" / template).read_text(encoding="utf-8")
    folder.mkdir(exist_ok=True)
    text = _FILTER.format(edits=list(edits.items()), template=original)
    (folder / template).write_text(text, encoding="utf-8")
    return folder


def verify_command(target, *flags, report, env=None):
    """The finished process, and what it reported for the target."""
    command = [sys.executable, "-m", "bindgen", "verify", target, "--json", report, *flags]
    result = run(*command, env=env, check=False)
    assert report.exists(), result.stderr
    targets = json.loads(report.read_text(encoding="utf-8"))["targets"]
    return result, targets[0]["stages"] if targets else None


def assert_faults_are_caught(target, templates, more=None):
    """`more` has further ops that must fail the wiring stage, with what must be said of each."""
    faults = FAULTS | (more or {})
    result, stages = verify_command(
        target,
        *("--stage", "wiring", "--stage", "values"),
        *("--templates", f"{target}={templates}"),
        *("--include", ",".join([*faults, *BYSTANDERS])),
        report=templates.parent / "report.json",
    )
    assert (result.returncode, result.stderr) == (1, ""), result.stdout
    assert stages["wiring"]["failed"].keys() == faults.keys(), result.stdout
    for op, message in faults.items():
        assert message in stages["wiring"]["failed"][op]
        assert f"{target} wiring: FAILED {op}\n" in result.stdout
    assert stages["values"]["failed"].keys() >= WRONG_VALUES
    assert stages["wiring"]["passed"] == BYSTANDERS
    assert set(stages["values"]["passed"]) >= set(BYSTANDERS)


def assert_conforms(target, sdk):
    """Runs every stage on the shared SDKs of the `sdk` fixture."""
    try:
        result = verify(target, sdk=sdk(target, "bare"), hard_sdk=sdk(target, "hard"))
    except bindgen.BindgenError as problem:
        if problem.diagnostics[0].code in ("missing-tool", "no-tensorflow"):
            unavailable(str(problem))
        raise
    assert result.ok, str(result)
    build, wiring, values = (result.stages[name] for name in ("build", "wiring", "values"))
    assert {subject.partition(":")[0] for subject in build.passed} == {"sdk", "hard cases"}
    assert len(wiring.passed) >= 1500
    assert {*wiring.passed, *wiring.skipped} == {op.name for op in bindgen.load().ops}
    assert set(wiring.skipped.values()) == {
        "it is marked SKIP (see --visibility all)",
        "TensorFlow refuses this deprecated op",
    }
    with_cases = sorted({op for case in read_cases() for op in case.ops})
    assert values.passed == with_cases, {
        it: values.skipped.get(it) for it in with_cases if it not in values.passed
    }
    assert {*values.passed, *values.skipped} == {*wiring.passed, *wiring.skipped}
    assert len(result.stages["gradients"].passed) >= 380
    behaviour = result.stages["behaviour"]
    assert len(behaviour.passed) >= len(CASES)
    assert set(behaviour.skipped.values()) <= {
        "the harness lacks the ability cancel_runs",
        "the op has no value case whose ops are all selected",
    }
