"""Text stays text: comments under gofmt, and literals under the compiler."""

import math
import random
import struct

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bindgen.backend import AttrKind, DType, clean, one_line
from bindgen_go import comments
from bindgen_go.literals import literal
from go.gotools import go, make_module
from support import require_tool, run

PIECES = [
    *("\n", "\n\n", " ", "  ", "\n    ", "\n\t", "\xa0", "\u3000", "\n```\n", "\n~~~\n", "`", "'"),
    *("- ", "* ", "+ ", "• ", "-", "1. ", "2) ", "#", "# ", "{", "}", "\\", "[a]", "]: ", ":"),
    *("[a]: http://a.b", "[fmt]", "Title", "Été", "ǅ", "word", "s", ".", "+build x", "go:build x"),
    *("<div>", "<br>", "<li>", "&nbsp;", '<img src="http://a.b">'),
]
TEXT = st.lists(st.sampled_from(PIECES), max_size=12).map("".join).map(clean)


def declaration(summary, description, member):
    doc = comments.join(
        [
            comments.opening("F", one_line(summary) or "x"),
            comments.markdown(description),
            comments.definitions("Arguments", [("x", member or "x")]),
            comments.paragraph("Deprecated: " + (one_line(member) or "x")),
        ]
    )
    return f"\n{doc}\nfunc F()\n"


@settings(max_examples=60)
@given(st.lists(st.tuples(TEXT, TEXT, TEXT), min_size=10, max_size=10))
def test_gofmt_leaves_any_comment_alone(tmp_path_factory, docs):
    path = tmp_path_factory.getbasetemp() / "comments.go"
    path.write_text("package p\n" + "".join(declaration(*doc) for doc in docs), encoding="utf-8")
    assert run(require_tool("gofmt"), "-d", path, check=False).stdout == ""


def test_markdown_becomes_go_blocks():
    text = "## Use\n\nLike so:\n* one\n  more\n* two\n\nOr\n\n```python\n  if x:\n    y\n```"
    assert comments.markdown(text).split("\n//\n") == [
        "// # Use",
        "// Like so:",
        "//   - one\n//     more\n//   - two",
        "// Or.",
        "//\tif x:\n//\t  y",
    ]


def test_a_list_and_a_code_block_stay_apart():
    assert comments.markdown("```\nx\n```\n* one\n* two\n\n```\ny\n```").split("\n//\n") == [
        "//\tx",
        "// Notes:",
        "//   - one\n//   - two",
        "// For example:",
        "//\ty",
    ]


def test_html_does_not_reach_a_comment():
    text = (
        'A list<T> &amp; <b>x<sub>i</sub></b> but `<b>`,<br>y:\n\n<div style="width:70%">\n'
        '<img style="width:100%" src="https://a.example/p.png" alt>\n</div>'
    )
    assert comments.markdown(text).split("\n//\n") == [
        "// A list<T> & x_i but `<b>`, y:",
        "// See https://a.example/p.png",
    ]


PRINTER = """package main
import ("fmt"; "math"; tf "tfsdk/tensorflow")
func main() {
    for _, value := range []any{%s} {
        switch value := value.(type) {
        case string: fmt.Printf("s%%x\\n", value)
        case int64: fmt.Println(value)
        case float32: fmt.Println(math.Float32bits(value))
        case tf.DataType: fmt.Println(uint32(value), value.Name())
        }
    }
}
"""


@pytest.mark.slow
def test_literals_hold_exactly_their_values(tmp_path, sdk):
    rng = random.Random(0)
    strings = [bytes(range(256)), *(rng.randbytes(rng.randrange(9)) for _ in range(100))]
    floats = [0.0, -0.0, math.inf, -math.inf, 1e-45, 3.4028235e38, 0.1, 1e16]
    floats += [x for (x,) in struct.iter_unpack("f", rng.randbytes(800)) if not math.isnan(x)]
    cases = [
        *((AttrKind.STRING, value, "s" + value.hex()) for value in strings),
        *((AttrKind.INT, value, str(value)) for value in (0, -(2**63), 2**63 - 1)),
        *((AttrKind.FLOAT, x, str(*struct.unpack("I", struct.pack("f", x)))) for x in floats),
        *((AttrKind.TYPE, dtype, f"{dtype.value} {dtype.label}") for dtype in DType),
    ]
    source = PRINTER % ", ".join(literal(kind, value) for kind, value, _ in cases)
    folder = make_module(tmp_path, sdk("go", "hard"), {"main.go": source})
    assert go("run", ".", cwd=folder).stdout.splitlines() == [text for *_, text in cases]
