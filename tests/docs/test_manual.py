import re

import pytest

from support import REPO


@pytest.mark.slow
@pytest.mark.parametrize(("column", "target"), [(2, "go"), (3, "swift"), (4, "python")])
def test_the_table_of_sdks_names_only_what_they_declare(site, column, target):
    table = (REPO / "docs/sdks.md").read_text(encoding="utf-8")
    rows = [row.split("|") for row in table.splitlines() if row.startswith("|")]
    pattern = r"`[@*]?((?:tf|tfsdk)\.[\w]+|op\.(?!AddV2)\w+|[a-z]+[A-Z]\w+|[A-Z]\w+(?=`))"
    names = {name for row in rows for name in re.findall(pattern, row[column])}
    page = (site / f"sdk-{target}.html").read_text(encoding="utf-8")
    assert len(names) > 5
    missing = {name for name in names if not re.search(rf'id="(\w+\.)*{name}"', page)}
    # A run makes these only for its models.
    assert missing - {"Models", "tfsdk.models"} == set()
