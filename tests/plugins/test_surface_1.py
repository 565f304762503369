"""The Rust backend of the first release stands for all that were written for surface 1."""

import pytest

from bindgen.testing import verify
from support import REPO, require_tool, run, unavailable

RELEASE, FOLDER = "b9aedb7", "examples/rust-backend/bindgen_rust"


@pytest.mark.slow
def test_it_still_passes_the_stages_that_it_declares(tmp_path, tensorflow_library):
    require_tool("cargo")
    archive = tmp_path / "old.tar"
    if run("git", "archive", "-o", archive, RELEASE, FOLDER, cwd=REPO, check=False).returncode:
        unavailable(f"this checkout lacks the commit {RELEASE}")
    run("tar", "xf", archive, cwd=tmp_path)
    result = verify("old", backends={"old": tmp_path / FOLDER})
    assert result.ok, str(result)
    assert list(result.stages) == ["build", "values"]
    assert len(result.stages["values"].passed) >= 560
