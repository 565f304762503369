import re

import pytest

from support import REPO

_PAGES = sorted([*REPO.glob("*.md"), *REPO.glob("docs/*.md")])


def prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text(encoding="utf-8"))


@pytest.mark.parametrize("page", _PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    broken = []
    for path, anchor in re.findall(r"\]\((?!\w+:)([\w./-]*)(?:#([\w-]+))?\)", prose(page)):
        target = page.parent / path if path else page
        headings = re.findall(r"(?m)^#+ (.*)", prose(target)) if anchor and target.is_file() else []
        anchors = [re.sub(r"[^\w -]", "", it.lower()).replace(" ", "-") for it in headings]
        if not target.exists() or (anchor and anchor not in anchors):
            broken.append(f"{path}#{anchor}")
    assert broken == []


@pytest.mark.slow
@pytest.mark.parametrize(("column", "target"), [(2, "go"), (3, "swift"), (4, "python")])
def test_the_table_of_sdks_names_only_what_they_declare(site, column, target):
    rows = [row.split("|") for row in prose(REPO / "docs/sdks.md").splitlines() if row[:1] == "|"]
    pattern = r"`[@*]?((?:tf|tfsdk)\.[\w]+|op\.(?!AddV2)\w+|[a-z]+[A-Z]\w+|[A-Z]\w+(?=`))"
    names = {name for row in rows for name in re.findall(pattern, row[column])}
    page = (site / f"sdk-{target}.html").read_text(encoding="utf-8")
    assert len(names) > 5
    missing = {name for name in names if not re.search(rf'id="(\w+\.)*{name}"', page)}
    # A run makes these only for its models.
    assert missing - {"Models", "tfsdk.models"} == set()
