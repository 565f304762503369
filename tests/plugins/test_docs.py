import re
import shlex

import pytest

from bindgen import backend
from support import REPO, require_tool, run

BLOCK = re.compile(r"(?:`([^`\s]+)`:\n\n)?^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
SEPARATOR = "--- the next step ---"


def steps_of(page):
    """The page as one shell script, and the lines that each `sh` block must print."""
    script, expected = ["set -euo pipefail"], []
    for path, language, text in BLOCK.findall(page):
        if language == "sh":
            script.append(f"echo {SEPARATOR}\n{text}")
            expected.append([])
        elif language == "text":
            expected[-1] += text.splitlines()
        else:
            assert path, f"no file is named for this block:\n{text}"
            script.append(f'mkdir -p "$(dirname {path})"\nprintf %s {shlex.quote(text)} >{path}')
    return "\n".join(script), expected


@pytest.mark.slow
def test_the_tutorial_leads_to_a_working_backend(tmp_path, tensorflow_library):
    require_tool("c++")
    script, expected = steps_of((REPO / "docs/tutorial.md").read_text())
    assert ["proved"] in expected
    printed = run("bash", "-c", script, cwd=tmp_path).stdout
    for output, lines in zip(printed.split(SEPARATOR)[1:], expected, strict=True):
        assert [line for line in lines if line not in output] == [], output

    # The page also says how to make the kit fail.
    template = tmp_path / "bindgen-cpp/bindgen_cpp/templates/ops.hpp.mako"
    template.write_text(template.read_text().replace("view.name", "view.op.name"))
    result = run("bindgen", "verify", "cpp", "--stage=build", cwd=template.parents[2], check=False)
    assert (result.returncode, "FAILED hard cases" in result.stdout) == (1, True)


def spans(text):
    return {re.match(r"\w*", span)[0] for span in re.findall(r"`([^`\n]+)`", text)}


def test_the_reference_has_every_exported_name_and_its_fields():
    rows = (REPO / "docs/surface.md").read_text().splitlines()
    described = {name: spans(row) for row in rows for name in spans(row.partition(" | ")[0])}
    described |= dict.fromkeys(("Op", "Arg", "Attr"), spans((REPO / "docs/model.md").read_text()))
    assert set(backend.__all__) - described.keys() == set()
    for name in backend.__all__:
        kind = getattr(backend, name)
        if isinstance(kind, type):
            fields = getattr(kind, "_fields", getattr(kind, "__dataclass_fields__", ()))
            assert (name, set(fields) - described[name]) == (name, set())
    assert f"`SURFACE` is {backend.SURFACE}." in (REPO / "docs/backends.md").read_text()
