"""A `tf.custom_gradient` inside a loaded model counts, or else the gradient is refused."""

import subprocess

import pytest

from support import run

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("language", ("go", "python", "swift"))]
SAVED = ("clipped", "stable", "argument", "through", "branch", "off_the_path")
REFUSED = (("custom", "reads_variable"), ("custom", "overridden"), ("unsaved", "clipped"))


def test_a_saved_gradient_gives_what_it_does_in_tensorflow(language, tool, exports, expected):
    for signature in SAVED:
        slopes = run(*tool(language), "slope", exports / "custom", signature).stdout.split()
        wanted = pytest.approx([expected["custom"][signature]] * 2, rel=1e-5)
        assert list(map(float, slopes)) == wanted, signature


def test_a_gradient_that_cannot_be_followed_is_refused(language, tool, exports):
    for model, signature in REFUSED:
        command = [*tool(language), "slope", exports / model, signature]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
        assert result.returncode != 0, signature
        assert "a custom gradient that it did not save" in result.stderr
