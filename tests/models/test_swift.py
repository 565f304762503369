"""Clients, calls and saving in Swift."""

import pytest

from support import run
from swift.swifttools import lint

pytestmark = pytest.mark.slow


def test_the_checks_pass(tool, exports, tmp_path):
    assert run(*tool("swift"), "check", exports, tmp_path).stdout == "done\n"


def test_the_clients_are_formatted(swift_package):
    lint(swift_package / "Sources/TFSDK/Generated/Models.swift")
