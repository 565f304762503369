import re
import sys

import pytest

from support import REPO, run


def test_ruff_passes_on_all_code():
    run(sys.executable, "-m", "ruff", "check", cwd=REPO)
    run(sys.executable, "-m", "ruff", "format", "--check", cwd=REPO)


@pytest.mark.slow
def test_strict_mypy_passes_on_the_source():
    assert "Success" in run(sys.executable, "-m", "mypy", cwd=REPO).stdout


def test_the_docs_list_every_diagnostic_code():
    raised = re.compile(r'(?:error|warn|report)\(\s*"([a-z-]+)"')
    sources = "".join(path.read_text() for path in (REPO / "bindgen").rglob("*.py"))
    listed = re.findall(r"^\| `([a-z-]+)` \|", (REPO / "docs/diagnostics.md").read_text(), re.M)
    assert set(raised.findall(sources)) - set(listed) == set()
    assert [code for code in listed if f'"{code}"' not in sources] == []


def test_links_between_docs_lead_somewhere():
    pages = [*REPO.glob("*.md"), *REPO.glob("docs/*.md"), *REPO.glob("examples/*/README.md")]
    link = re.compile(r"\]\((?!https?:)([\w./-]+)(?:#[\w-]+)?\)")
    prose = {page: re.sub(r"(?s)```.*?```|`.*?`", "", page.read_text()) for page in pages}
    targets = [page.parent / target for page in pages for target in link.findall(prose[page])]
    assert targets
    assert [target for target in targets if not target.exists()] == []
