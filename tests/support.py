"""What tests of every backend share."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

REPO = Path(__file__).parent.parent
HARD_OPS = REPO / "bindgen/testing/cases/hard_ops.pbtxt"
HARD_API_DEFS = REPO / "bindgen/testing/cases/hard_api_defs.pbtxt"


def unavailable(reason):
    """A visible skip for users, and a failure in CI."""
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


def require_tool(name):
    return shutil.which(name) or unavailable(f"{name} is not on PATH")


def run(*command, cwd=None, env=None, check=True, timeout=900):
    """Runs a command with `env` added to the environment; a failure shows its output."""
    result = subprocess.run(
        [str(part) for part in command],
        cwd=cwd,
        env={**os.environ, **{key: str(value) for key, value in (env or {}).items()}},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=timeout,
    )
    if check:
        output = (result.stdout + result.stderr)[-8000:]
        assert result.returncode == 0, f"{command} exited with {result.returncode}:\n{output}"
    return result
