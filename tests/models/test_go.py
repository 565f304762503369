"""Clients, calls and saving in Go, and the HTTP server example."""

import json
import os
import re
import shutil
import subprocess
from http.client import HTTPConnection
from pathlib import Path

import pytest

import bindgen
from go.gotools import assert_clean, declared_tests, go, passed_tests, read_sources
from support import REPO, require_tool, run

pytestmark = pytest.mark.slow
HERE = Path(__file__).parent


def test_the_suite_passes(go_module, exports):
    result = go("test", "-v", "-count=1", ".", cwd=go_module, env={"EXPORTS": exports})
    declared = declared_tests("".join(read_sources(HERE / "go").values()))
    assert sorted(passed_tests(result)) == sorted(declared)


def test_the_sdk_is_clean(go_module):
    assert_clean(go_module.with_name("go"))


def test_without_cgo_the_only_error_says_so(go_module):
    env = {"CGO_ENABLED": "0", "GOWORK": "off"}
    command = require_tool("go"), "build", "-o", os.devnull, "./tool"
    result = run(*command, cwd=go_module, env=env, check=False)
    (error,) = re.findall(r"\.go:\d+.*", result.stderr)
    assert "needs cgo: set CGO_ENABLED=1" in error


def test_the_server_answers_on_loopback(saved_model, tmp_path):
    example = REPO / "examples/model-server"
    folder = shutil.copytree(example, tmp_path / "server", ignore=shutil.ignore_patterns("sdk"))
    bindgen.generate(
        models={"affine": saved_model}, wrappers=False, targets="go", out=folder / "sdk"
    )
    go("build", cwd=folder)
    go("vet", cwd=folder)
    command = [folder / "model-server", "-model", saved_model, "-listen", "127.0.0.1:0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            port = int(re.fullmatch(r"listening on 127.0.0.1:(\d+)\n", server.stdout.readline())[1])

            def post(body):
                connection = HTTPConnection("127.0.0.1", port, timeout=60)
                connection.request("POST", "/predict", json.dumps(body))
                with connection.getresponse() as response:
                    return response.status, response.read().decode().strip()

            shown = (example / "README.md").read_text().split("/predict\n")[1].split("\n")[0]
            assert post({"x": [[1, 1]]}) == (200, shown)
            for body, words in (({"x": [[1]]}, "[?, 2]"), ({}, '"x"'), ({"z": 1}, '"z"')):
                status, text = post(body)
                assert (status, words in text) == (400, True), text
        finally:
            server.kill()
