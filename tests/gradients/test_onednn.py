"""With oneDNN, a CPU runs layouts and dilations that the stage's plain kernels refuse."""

import pytest

from bindgen.testing import child, verify

pytestmark = pytest.mark.slow

CASES = """\
planes = random(float, [1, 2, 4, 4])
kernel = random(float, [2, 2, 2, 2])
first = attrs(data_format="NCHW", padding="SAME")
along_rows = attrs(strides=[1, 1, 1, 1], dilations=[1, 1, 2, 1])
last = attrs(strides=[1, 1, 1, 1], dilations=[1, 2, 3, 1], padding="SAME")
solid = attrs(strides=[1, 1, 1, 1, 1], dilations=[1, 2, 2, 1, 1], padding="SAME")
differences(Conv2D(planes, kernel, **first, **along_rows))
differences(DepthwiseConv2dNative(planes, kernel, **first, **along_rows))
differences(DepthwiseConv2dNative(random(float, [1, 4, 4, 2]), kernel, **last))
differences(Conv3D(random(float, [1, 3, 3, 3, 1]), random(float, [2, 2, 2, 1, 1]), **solid))
differences(AvgPool(planes, ksize=[1, 1, 2, 2], strides=[1, 1, 2, 2], **first))
"""
OPS = ["AvgPool", "Conv2D", "Conv3D", "DepthwiseConv2dNative"]


def test_layouts_and_dilations(tmp_path, monkeypatch, tensorflow_library):
    monkeypatch.setitem(child._TENSORFLOW_SETTINGS, "TF_ENABLE_ONEDNN_OPTS", "1")
    monkeypatch.setattr("bindgen.testing.sdk.read_cases", lambda folder: ())
    (tmp_path / "gradients.cases").write_text(CASES)
    result = verify("python", stages=["gradients"], include=OPS, cases=tmp_path / "gradients.cases")
    report = result.stages["gradients"]
    if any(fault.startswith("TensorFlow fails") for fault in report.failed.values()):
        pytest.skip("this build of TensorFlow has no oneDNN kernels for these calls")
    assert report.passed == OPS, str(result)
