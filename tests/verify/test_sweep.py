"""The sweep finds a kernel that ends the process, and finds nothing once the op has its guard."""

import pytest

from bindgen.run.settings import Settings
from bindgen.testing.sweep import sweep

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("tensorflow_library")]

OPS = ("Abs", "FusedPadConv2D")


def test_a_missing_guard_is_found(tmp_path):
    layer = tmp_path / "layer.yaml"
    layer.write_text("format: 1\noverlay:\n  FusedPadConv2D: {requires: []}\n")
    settings = Settings(targets=("python",), include=OPS, api_defs=(str(layer),))
    crash = next(sweep(["*"], settings, tmp_path))
    assert (crash.op, crash.shapes) == ("FusedPadConv2D", {"input": ()})
    assert "Check failed" in crash.last_words


def test_a_guarded_op_survives(tmp_path):
    assert list(sweep(["*"], Settings(targets=("python",), include=OPS), tmp_path)) == []
