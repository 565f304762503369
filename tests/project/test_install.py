"""bindgen works once installed, away from its checkout and without TensorFlow."""

import sys

import pytest

from support import REPO, require_tool, run, unavailable

pytestmark = pytest.mark.slow


def wheel(folder):
    """Built from the sdist, so that both are proved whole."""
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, REPO)
    (path,) = folder.glob("*.whl")
    return path


def git_url(folder):
    require_tool("git")
    if not (REPO / ".git").exists():
        unavailable("this is not a Git checkout")
    return f"git+{REPO.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_bindgen_runs_the_main_job(tmp_path, source):
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv")
    programs = tmp_path / "venv/bin"
    pip = [sys.executable, "-m", "pip", "--python", programs / "python"]
    run(*pip, "install", "--no-compile", source(tmp_path / "dist"))

    printed = run(programs / "bindgen", "generate", cwd=tmp_path).stdout
    for target in ("docs", "go", "python", "swift"):
        assert f"{target}: 1562 ops written to sdk/{target} (" in printed
    if source is wheel:
        run(sys.executable, "-m", "bindgen", "generate", "--check", cwd=tmp_path)
