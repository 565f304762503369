"""Swift reads each literal back as exactly the value that it was made from."""

import math
import struct

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bindgen
from bindgen.backend import format_value
from bindgen_swift.literals import literal, string
from random_ops import quoted
from support import run
from swift.swifttools import add_target, build, swift

EDGE_FLOATS = [0.0, -0.0, 1e-45, -1e-40, 1.1754944e-38, 3.4028235e38, 7.038531e-26, 0.1, 1e16]


def samples(strategy, count=150):
    drawn = []
    settings(max_examples=count)(given(strategy)(lambda value: drawn.append(value)))()
    return drawn


def bits(value):
    return struct.unpack("I", struct.pack("f", value))[0]


def shortest(value):
    """As the model holds a float."""
    candidates = (float(f"{value:.{digits}g}") for digits in range(1, 10))
    limit = 3.4028235e38
    return next((c for c in candidates if abs(c) <= limit and bits(c) == bits(value)), value)


@given(st.text())
def test_a_string_literal_is_printable_ascii(text):
    spelled = string(text)
    assert spelled.isascii()
    assert spelled.isprintable()


@pytest.mark.slow
def test_literals_keep_their_values(tmp_path):
    floats = EDGE_FLOATS + [shortest(x) for x in samples(st.floats(width=32, allow_nan=False))]
    integers = [-(2**63), 2**63 - 1, 999_999, *samples(st.integers(-(2**63), 2**63 - 1))]
    texts = ["\\(x)", '"""', "e\u0301", "\u2028<#x#>", *samples(st.text())]
    checks = [
        *[(f"({literal(x)} as Float).bitPattern", bits(x)) for x in floats],
        (f"({literal(math.nan)} as Float).isNaN", "true"),
        *[(f"{literal(n)} as Int", n) for n in integers],
        *[(f"Array({literal(text.encode())}.utf8)", list(text.encode())) for text in texts],
    ]
    source = tmp_path / "main.swift"
    source.write_text("".join(f"print({expression})\n" for expression, _ in checks))
    swift("swiftc", "-warnings-as-errors", source, "-o", tmp_path / "main")
    assert run(tmp_path / "main").stdout.splitlines() == [str(value) for _, value in checks]


@pytest.mark.slow
def test_enum_cases_send_their_exact_bytes(tmp_path):
    text = [b"", "\u00e9".encode(), "e\u0301".encode(), b"a\0", b"none"]
    binary = sorted({b"\xff", "\u00ff".encode(), *samples(st.binary(max_size=4), 40)})
    attrs = "".join(
        f'attr {{ name: "{name}" type: "string" allowed_values {{ list {{ '
        f"{' '.join(f's: {quoted(value)}' for value in values)} }} }} }}"
        for name, values in [("text", text), ("binary", binary)]
    )
    ops = tmp_path / "ops.pbtxt"
    ops.write_text(f'op {{ name: "Pick" {attrs} }}')
    bindgen.generate(ops=[ops], targets=["swift"], out=tmp_path / "out")
    program = "import TFSDK\n" + "".join(
        f"for value in Options.Pick.{name}.allCases {{ print(value.byteString.bytes) }}\n"
        for name in ("Text", "Binary")
    )
    add_target(tmp_path / "out/swift", "executableTarget", "App", program)
    printed = run(build(tmp_path / "out/swift") / "App").stdout.splitlines()
    assert printed == [format_value(tuple(value)) for value in text + binary]
