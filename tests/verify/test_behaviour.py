"""The behaviour stage finds the faults that are planted in the Python SDK."""

import pytest

import bindgen
from bindgen.testing import sdk, verify
from bindgen.testing.behaviour import CASES, demands
from bindgen.testing.behaviour.script import Script
from bindgen.testing.child import ErrorAnswer
from bindgen.testing.driver import Driver
from bindgen.testing.stages import behaviour
from bindgen_python.harness import PythonHarness

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("tensorflow_library")]


@pytest.fixture
def run_cases(monkeypatch, tmp_path):
    """Runs the named cases on an SDK that has only their ops."""

    def run(names, overlay="{}"):
        script = Script(bindgen.load())
        for name in names:
            CASES[name](script)
        monkeypatch.setattr(behaviour, "CASES", {name: CASES[name] for name in names})
        monkeypatch.setattr(demands, "_PATIENCE_SECONDS", 0.2)
        (tmp_path / "faults.yaml").write_text(f"format: 1\noverlay: {overlay}\n")
        settings = {"include": script.ops, "api_defs": tmp_path / "faults.yaml"}
        return verify("python", stages=["behaviour"], **settings).stages["behaviour"]

    return run


def assert_fails(report, faults):
    assert report.failed.keys() >= faults.keys(), report
    for name, message in faults.items():
        assert message in report.failed[name]


def test_an_sdk_that_ignores_the_facts_fails(run_cases):
    overlay = """
      InplaceAdd: {overwrites: []}
      LookupTableExportV2: {lends: []}
      VariableShape: {needs_value: []}
      LSTMBlockCell: {requires: []}
    """
    faults = {
        "tensors: an op that works in place leaves its input": "the input has 4.0 at 0, not -1.0",
        "tensors: a table changes neither an export nor an import": "an export has 5",
        "graphs: an op that works in place leaves a constant": "has 2.0 at 0, not 1.0",
        "errors: an unassigned variable has no value and no shape": "it gives no error",
        "errors: a wrong rank that only a run shows is an invalid argument": "the process ended",
    }
    report = run_cases([*faults, "resources: two variables are distinct"], overlay)
    assert_fails(report, faults)
    assert "resources: two variables are distinct" in report.passed


@pytest.mark.parametrize(
    ("right", "wrong", "name"),
    [
        (
            b"add(self.effects())",
            b"add([])",
            "functions: effects without results run in the order written",
        ),
        (
            b"hashlib.sha256(data)",
            b"hashlib.sha256()",
            "functions: bodies that differ in one constant are two functions",
        ),
    ],
    ids=["effects", "identity"],
)
def test_a_fault_in_the_runtime_is_found(run_cases, monkeypatch, right, wrong, name):
    write = sdk.write_files

    def write_with_fault(folder, files):
        assert any(right in text for text in files.values())
        write(folder, {path: text.replace(right, wrong) for path, text in files.items()})

    monkeypatch.setattr(sdk, "write_files", write_with_fault)
    assert_fails(run_cases([name]), {name: "the result has"})


def test_an_sdk_that_frees_nothing_fails(run_cases, monkeypatch):
    monkeypatch.setattr(Driver, "drop", lambda *_: None)
    names = [
        "resources: queues that passed through an op are freed",
        "resources: iterators end their threads",
        "functions: functions that a dataset ran are freed",
    ]
    assert_fails(run_cases(names), dict.fromkeys(names, "the process grew"))


def test_an_sdk_that_loses_error_codes_fails(run_cases, monkeypatch):
    monkeypatch.setattr(ErrorAnswer, "code", property(lambda _: 2, lambda *_: None), raising=False)
    name = "errors: a missing file is not found"
    assert_fails(run_cases([name]), {name: "should have the code 5 (NOT_FOUND)"})


def test_a_case_is_skipped_for_the_ability_that_it_needs(run_cases, monkeypatch):
    monkeypatch.setattr(PythonHarness, "abilities", ())
    skipped = {
        "resources: queues are freed": "drop",
        "graphs: two queues are distinct": "sessions",
        "functions: equal closures keep their own captures": "functions",
        "stopping: a cancelled dequeue takes nothing": "cancel",
    }
    report = run_cases([*skipped, "resources: two queues are distinct"])
    assert report.skipped == {k: f"the harness lacks the ability {v}" for k, v in skipped.items()}
    assert report.passed == ["resources: two queues are distinct"]
