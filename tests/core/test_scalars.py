"""YAML and protobuf text mean what their libraries say they mean."""

import pytest
import yaml
from google.protobuf import text_format
from hypothesis import given
from hypothesis import strategies as st

import bindgen
from bindgen.diagnostics import Problems
from bindgen.model.values import DType
from bindgen.syntax.schema import message_class
from bindgen.syntax.textproto import parse_text
from bindgen.syntax.yaml_nodes import parse_yaml
from core.helpers import write


def node(text):
    return parse_yaml(text, "a.yaml", Problems())


@given(
    st.from_regex(r"[-+]?(0[xb]?)?[0-9][0-9_]{0,3}(:[0-5]9)?(\.[0-9]*(e[-+]1)?)?", fullmatch=True)
)
def test_yaml_numbers(text):
    expected = yaml.safe_load(text)
    if isinstance(expected, int):
        assert node(text).integer() == expected
    if not isinstance(expected, str):
        assert node(text).real() == expected


@given(st.binary(max_size=20) | st.text(max_size=20), st.sampled_from([None, "'", '"', "|"]))
def test_yaml_strings(value, style):
    text = yaml.safe_dump({"key": value}, default_style=style)
    assert node(text).mapping()["key"].content() == (
        value if isinstance(value, bytes) else value.encode()
    )


@pytest.mark.parametrize(
    ("written", "allowed"),
    [
        ("{'it''s', \"a\\tb\", '\\n'}", (b"it's", b"a\tb", b"\\n")),
        ("{!!binary aGk=}", (b"hi",)),
        ("&t {float, int32}", (DType.FLOAT, DType.INT32)),
        ("!!set {float}", (DType.FLOAT,)),
        ("{float, # half, }\n          int32}", (DType.FLOAT, DType.INT32)),
    ],
)
def test_yaml_sets(written, allowed):
    spec = write("s.yaml", f"ops:\n  A:\n    attrs:\n      - a: {written}\n")
    assert bindgen.load(ops=spec).ops[0].attrs[0].allowed == allowed


def test_a_formula_in_brackets_keeps_its_meaning():
    written = '&a [f(xs, lambda a: g(a)), # note\n  "b", -1]'
    assert node(written).flow_text == '[f(xs, lambda a: g(a)), "b", -1]'


@pytest.mark.parametrize(
    "text",
    [
        *("type: 0x1", "type: 3", "i: -0x10", "i: 017", "b: True", "b: t", "b: 0"),
        *("f: 1e39", "f: -1e39", "f: 1.5f", "f: -infinity", "f: 1e-50", "f: 16777217"),
        *(r's: "\u00e9\101\x4"', "s: 'a' \"b\""),
    ],
)
def test_protobuf_scalars(text):
    problems, message = Problems(), message_class("AttrValue")
    ours = message(**parse_text(text, "AttrValue", "a.pbtxt", problems))
    assert (ours, problems.found) == (text_format.Parse(text, message()), [])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("g.pbtxt", 'meta_info_def { tags: "train" } graph_def { node { name: "n" op: "NoOp" } }'),
        (
            "saved_model.pbtxt",
            """meta_graphs { collection_def { key: "assets" value { any_list { value {
              [type.googleapis.com/tensorflow.AssetFileDef] { filename: "words.txt" } } } } }
              graph_def { node { name: "n" op: "NoOp" } } }""",
        ),
    ],
)
def test_the_ops_of_a_meta_graph_and_of_a_model_with_an_any_field(name, text):
    assert [op.name for op in bindgen.load(ops_used_by=write(name, text)).ops] == ["NoOp"]
