from pathlib import Path

from bindgen.testing import verify

TARGET = "${name}"
PACKAGE = "${package}"


def test_the_sdk_passes_the_conformance_kit():
    # The path makes this test the working copy, whatever is installed.
    result = verify(TARGET, backends={TARGET: Path(__file__).parent.parent / PACKAGE})
    assert result.ok, str(result)
    assert all(stage.passed for stage in result.stages.values())
