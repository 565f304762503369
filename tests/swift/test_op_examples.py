"""The examples that the site shows, compiled against the SDK that the other tests have built."""

import pytest

from examples.printed import assert_printed, spell_all
from examples.programs import swift_program
from support import run
from swift.swifttools import swift

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("tensorflow_library")]


def test_every_example_prints_what_it_shows(products, tmp_path):
    program, spelled = spell_all("swift")
    (tmp_path / "main.swift").write_text(swift_program(program, spelled), encoding="utf-8")
    objects = [*products.glob("TFSDK.build/*.o"), *products.glob("CTFSDK.build/**/*.o")]
    swift(
        "swiftc",
        *("-swift-version", "6", "-warnings-as-errors", "-Onone", "-o", "examples"),
        *("-I", products / "Modules", "-I", products / "CTFSDK.build", "main.swift", *objects),
        cwd=tmp_path,
    )
    assert_printed(run(tmp_path / "examples", cwd=tmp_path).stdout, spelled)
