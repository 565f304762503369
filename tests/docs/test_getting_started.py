"""Follows docs/getting-started.md. tests/project/test_install.py covers its first block."""

import re

import pytest

from support import REPO, require_tool, run

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("tensorflow_library")]

_BLOCK = re.compile(r"(?:Save this as `(.+)`:\n\n)?```(\w+)\n((?:.*\n)*?)```")


def blocks(heading):
    page = (REPO / "docs/getting-started.md").read_text(encoding="utf-8")
    return _BLOCK.findall(page.partition(f"\n## {heading}\n")[2].partition("\n## ")[0])


@pytest.mark.parametrize("language", ["Go", "Swift", "Python"])
def test_the_steps_print_the_shown_result(tmp_path, language):
    require_tool(language.lower())
    *steps, (_, _, expected) = blocks("Install bindgen and TensorFlow")[1:] + blocks(language)
    script = ["set -e", "unset CC TENSORFLOW_LIBRARY"]
    for path, _, text in steps:
        saving = f"mkdir -p $(dirname {path}) && cat > {path} <<'END'\n{text}END"
        script.append(saving if path else text)
    # pip installs beside the test, and takes nothing from the network. Go reuses earlier builds.
    environment = {
        **dict.fromkeys(("PIP_TARGET", "PYTHONPATH"), tmp_path / "installed"),
        "PIP_NO_DEPS": 1,
        "PIP_NO_BUILD_ISOLATION": 0,
        "GOFLAGS": "-trimpath",
        "GOWORK": "off",
    }
    output = run("bash", "-c", "\n".join(script), cwd=tmp_path, env=environment).stdout
    assert output.endswith("\n" + expected)
