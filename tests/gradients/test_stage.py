"""The gradients stage passes right rules, and fails wrong ones."""

import pytest

from bindgen.testing import verify

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("tensorflow_library")]

PLANTED = """\
format: 1
overlay:
  Sin: {gradient: {x: grad.y * Cos(x) * 1.000001}}
  Cos: {gradient: none}
  LeakyRelu: {gradient: {features: "LeakyReluGrad(grad.activations, features)", ignores: [alpha]}}
  Sub: {gradient: {x: grad.z, y: -grad.z}}
  Reshape:
    gradient: {tensor: "Reshape(grad.output, [-1] if dims(tensor) is none else dims(tensor))"}
  Tanh: {gradient: {x: 'fail("not today")'}}
"""
FAULTS = {
    "Sin": "on a tape, gradient 1 of 1 has ",
    "Cos": "on a tape, gradient 1 of 1 has none at 0",
    "LeakyRelu": "on a tape, gradient 1 of 1 has ",
    "Sub": "on a tape, gradient 1 of 2 is double[2, 2, 3]",
    "Reshape": "in a graph with unknown ranks, gradient 1 of 1 is double[24]",
    "Tanh": "not today",
}


def gradients(**arguments):
    return verify("python", stages=["gradients"], **arguments).stages["gradients"]


def test_wrong_rules_fail(tmp_path):
    (tmp_path / "planted.yaml").write_text(PLANTED)
    report = gradients(api_defs=[tmp_path / "planted.yaml"], include=[*FAULTS, "Exp"])
    assert report.failed.keys() == FAULTS.keys()
    for op, message in FAULTS.items():
        assert message in report.failed[op]
    assert report.passed == ["Exp"]


def test_users_bring_their_own_rules_and_cases(tmp_path):
    (tmp_path / "rules.yaml").write_text(
        "format: 1\noverlay:\n"
        "  RaggedRange:\n"
        "    gradient: {starts: total(grad.rt_dense_values), limits: none, deltas: none}\n"
        "  Bitcast: {gradient: {input: grad.output * 2}}\n"
    )
    (tmp_path / "gradients.cases").write_text(
        "differences(RaggedRange(double(0.5), double(3), fixed(double(1))))\n"
        "Bitcast(double([1, 2]), type=double)\n"
        "Bitcast([1, 2], type=float)\n"
    )
    report = gradients(
        api_defs=[tmp_path / "rules.yaml"],
        cases=tmp_path / "gradients.cases",
        include=["RaggedRange", "Bitcast"],
    )
    assert report.passed == ["RaggedRange"]
    assert report.failed.keys() == {"Bitcast", "gradients.cases:3"}
    assert "no float or complex result depends on" in report.failed["gradients.cases:3"]
