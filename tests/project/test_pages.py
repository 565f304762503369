import re
import sys

import pytest

from support import REPO, run


@pytest.mark.slow
def test_the_training_page_prints_what_it_says(sdk, tensorflow_library):
    source = re.search(r"(?s)```python\n(.*?)```", (REPO / "docs/training.md").read_text())[1]
    printed = run(sys.executable, "-c", source, env={"PYTHONPATH": sdk("python", "bare")}).stdout
    assert printed.split() == re.findall(r"  # (.*)", source) == ["3.00"]


def test_the_readmes_programs_are_those_that_the_first_page_runs():
    programs = re.findall(r"(?s)```(?:go|python|swift)\n.*?```", (REPO / "README.md").read_text())
    page = (REPO / "docs/getting-started.md").read_text()
    assert [it in page for it in programs] == [True] * 3
