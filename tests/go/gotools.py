"""Building and checking Go code."""

import os
import re
from pathlib import Path

from support import require_tool, run

HERE = Path(__file__).parent


def go(*arguments, cwd, env=None):
    # With -trimpath, all the SDKs of a run share one build of the runtime.
    flags = {"GOFLAGS": os.environ.get("GOFLAGS", "") + " -trimpath", "GOWORK": "off"}
    return run(require_tool("go"), *arguments, cwd=cwd, env={**flags, **(env or {})})


def assert_clean(folder):
    assert run(require_tool("gofmt"), "-d", folder, check=False).stdout[:4000] == ""
    go("vet", "./...", cwd=folder)


def make_module(folder, sdk, sources, module="tfsdk"):
    """A user's module that reaches the SDK through a `replace` line."""
    lines = ["module user", "go 1.21", f"require {module} v0.0.0", f'replace {module} => "{sdk}"']
    for name, text in {"go.mod": "\n".join(lines) + "\n", **sources}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def read_sources(folder):
    paths = sorted(folder.rglob("*.go"))
    return {str(path.relative_to(folder)): path.read_text(encoding="utf-8") for path in paths}


def declared_tests(source):
    return re.findall(r"^func (Test\w+)", source, re.MULTILINE)


def passed_tests(result):
    return re.findall(r"^--- PASS: (\w+)", result.stdout, re.MULTILINE)
