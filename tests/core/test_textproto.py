import random
import struct

import pytest
from google.protobuf import text_format
from hypothesis import given
from hypothesis import strategies as st

from bindgen.diagnostics import Problems
from bindgen.syntax.literals import parse_float, shortest_float32, unescape
from bindgen.syntax.schema import message_class
from bindgen.syntax.textproto import parse_text
from core.helpers import only_error
from random_ops import quoted, random_ops


def parse(text, kind="ApiDef"):
    problems = Problems()
    fields = parse_text(text, kind, "f.pbtxt", problems)
    problems.raise_errors()
    return fields


def assert_agrees_with_protobuf(text):
    expected = text_format.Parse(text, message_class("OpList")())
    found = message_class("OpList")(**parse(text, "OpList"))
    assert str(found) == str(expected)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(
    "style",
    [{}, {"as_one_line": True}, {"pointy_brackets": True}, {"use_short_repeated_primitives": True}],
)
def test_agrees_with_protobufs_parser_on_random_ops(seed, style):
    rng = random.Random(seed)
    text = "".join(op.definition(rng) for op in random_ops(rng, 15))
    message = text_format.Parse(text, message_class("OpList")())
    assert_agrees_with_protobuf(text)
    assert_agrees_with_protobuf(text_format.MessageToString(message, **style))


@pytest.mark.slow
def test_agrees_with_protobufs_parser_on_the_registry(tf_data):
    assert_agrees_with_protobuf((tf_data / "ops.pbtxt").read_text())


@pytest.mark.parametrize(
    "text",
    [
        "op: < name: 'A' >",
        'op [{ name: "A" }, < name: "B" >] op: []',
        'op { name: "A" \'B\' # c\n "C", summary: "";}',
        'op\t{\tname\n:\n"A"}#end',
        "op { attr { default_value { list { i: [0x1F, -017, 0] f: [1f, .5, 1e3, -Infinity] } } } }",
        "op { is_stateful: True is_aggregate: t is_commutative: 0 input_arg { type: 3 } }",
        r'op { summary: "é \303\251 \u00e9 \x41\101 \" \\ # no comment" }',
    ],
)
def test_agrees_with_protobufs_parser_on_other_spellings(text):
    assert_agrees_with_protobuf(text)


@pytest.mark.parametrize(
    ("text", "description"),
    [
        ('description: <<END\na "b" \\n # c\n\n  d\nEND\n', 'a "b" \\n # c\n\n  d'),
        ("description:<<END \t\nbody\nEND \n", "body"),
        ("description: <<END # why\nbody\nEND", "body"),
        ("description: <<X\nEND\nX summary: 's'", "END"),
        ("description: <<END\nEND\n", ""),
        ("# summary: <<END\ndescription: 'plain'", "plain"),
        ("description: 'a: <<END'", "a: <<END"),
    ],
)
def test_heredocs(text, description):
    assert parse(text)["description"] == description


def test_lines_after_a_heredoc_keep_their_numbers():
    found = only_error(parse, "description: <<END\na\nb\nEND\n  sumary: 's'")
    assert str(found.location) == "f.pbtxt:5:3"


def test_locations_are_right_deep_in_a_long_file():
    found = only_error(parse, "# filler\n" * 5000 + " sumary: 's'")
    assert str(found.location) == "f.pbtxt:5001:2"


def test_an_indented_end_tag_is_a_warning():
    problems = Problems()
    parse_text("description: <<END\na\n  END\nb\nEND", "ApiDef", "f", problems)
    assert [(d.code, d.location.line) for d in problems.found] == [("misplaced-heredoc-end", 3)]


@pytest.mark.parametrize(
    ("text", "code", "place"),
    [
        ("\ndescription: <<END\nbody\n", "unterminated-heredoc", "2:1"),
        ('summary: "open\n', "syntax", "1:10"),
        ("\nin_arg {\n name: 'x'\n", "syntax", "2:1"),
        ("in_arg { name: 'x' >", "syntax", "1:20"),
        ("}", "syntax", "1:1"),
        ("summary 's'", "syntax", "1:1"),
        ("summary:", "syntax", "1:9"),
        ("arg_order: ['a' 'b'", "syntax", "1:20"),
        ("summary: word", "invalid-value", "1:1"),
        ("summary { }", "invalid-value", "1:1"),
        (r"summary: '\377'", "invalid-value", "1:1"),
        (r"summary: '\q'", "invalid-value", "1:1"),
        ("deprecation_version: 99999999999", "invalid-value", "1:1"),
        ("attr { default_value { f: 1e3x } }", "invalid-value", "1:24"),
        ("attr { default_value { i: 1 f: 1 } }", "duplicate-field", "1:8"),
    ],
)
def test_faults_are_located(text, code, place):
    found = only_error(parse, text)
    assert (found.code, str(found.location)) == (code, f"f.pbtxt:{place}")


@given(st.binary())
def test_any_bytes_survive_quoting(content):
    assert unescape(quoted(content)[1:-1]) == content


@given(st.floats(width=32, allow_nan=False))
def test_the_shortest_float_reads_back_exactly(value):
    assert struct.pack("<f", parse_float(repr(shortest_float32(value)))) == struct.pack("<f", value)


@given(st.text().filter(lambda body: "END" not in body))
def test_a_heredoc_holds_any_text(body):
    assert parse(f"summary: <<END\n{body}\nEND\n")["summary"] == body
