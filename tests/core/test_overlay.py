import pytest

import bindgen
from bindgen.model.values import DType, FuncValue, Shape, TensorValue
from core.helpers import SCALE, load_op, model_text, only_error, write

OVERLAY = """\
format: 1
overlay:
  Scale:
    visibility: hidden
    endpoints: [math.Scale, {name: Grow, deprecated: true}]
    arg_order: [by, x]
    summary: Scales `x`.
    description: |
      Two
      lines.
    deprecated: Too slow.
    inputs:
      x: {rename: on, description: The input.}
    attrs:
      mode: {default: exact}
"""
API_DEF = """op {
  graph_op_name: "Scale" visibility: HIDDEN arg_order: ["by", "x"] summary: "Scales `x`."
  endpoint { name: "math.Scale" } endpoint { name: "Grow" deprecated: true }
  description: "Two\\nlines." deprecation_message: "Too slow."
  in_arg { name: "x" rename_to: "on" description: "The input." }
  attr { name: "mode" default_value { s: "exact" } }
}"""


def test_an_overlay_equals_the_api_def():
    ops = write("ops.pbtxt", SCALE)
    from_yaml = model_text(ops=ops, api_defs=write("l.yaml", OVERLAY))
    assert from_yaml == model_text(ops=ops, api_defs=write("l.pbtxt", API_DEF))
    assert "Scales `on`." in from_yaml


def default_of(kind, written):
    ops = f'op {{ name: "A" attr {{ name: "no" type: "{kind}" }} }}'
    layer = f"overlay:\n  A:\n    attrs:\n      no:\n        default: {written}\n"
    return load_op(layer, ops, "layer.yml").attr("no").default


@pytest.mark.parametrize(
    ("kind", "written", "value"),
    [
        ("float", "1e-7", 1e-7),
        ("float", "-.inf", float("-inf")),
        ("int", "010", 8),
        ("int", "0x10", 16),
        ("int", "-1_000", -1000),
        ("int", "!!int '3'", 3),
        ("float", "0x10", 16.0),
        ("float", "1_0.5", 10.5),
        ("string", "!!binary aGk=", b"hi"),
        ("string", "!!binary /w==", b"\xff"),
        ("string", "!!str null", b"null"),
        (
            "tensor",
            "&t {dtype: DT_UINT8, # one\n        int_val: [7]}",
            TensorValue(DType.UINT8, (), b"\7"),
        ),
        ("string", "no", b"no"),
        ("string", "1.10", b"1.10"),
        ("string", "''", b""),
        ("bool", "off", False),
        ("type", "float32", DType.FLOAT),
        ("list(type)", "[DT_INT32, bool]", (DType.INT32, DType.BOOL)),
        ("list(int)", "[]", ()),
        ("shape", "[-1, 2]", Shape((-1, 2))),
        ("list(shape)", "[unknown, []]", (Shape(None), Shape(()))),
        ("func", "body", FuncValue("body")),
        ("tensor", "'{dtype: DT_UINT8 int_val: 7}'", TensorValue(DType.UINT8, (), b"\7")),
    ],
)
def test_a_default_is_read_as_its_attrs_type(kind, written, value):
    assert repr(default_of(kind, written)) == repr(value)


@pytest.mark.parametrize(
    ("kind", "written"),
    [
        ("int", "1.5"),
        ("int", "9" * 19),
        ("float", "1,5"),
        ("bool", "2"),
        ("type", "flaot"),
        ("float", "1e39"),
        ("int", "''"),
        ("string", "!foo a"),
        ("string", "!!binary a"),
    ],
)
def test_a_default_of_the_wrong_type_is_located(kind, written):
    assert only_error(default_of, kind, written).location[:2] == ("layer.yml", 5)


def test_a_later_overlay_takes_a_deprecation_back():
    layer = write("l.yaml", "overlay: {BoostedTreesBucketize: {deprecated: false}}")
    assert bindgen.load().op("BoostedTreesBucketize").is_deprecated
    assert not bindgen.load(api_defs=layer).op("BoostedTreesBucketize").is_deprecated


def test_an_empty_list_of_endpoints_removes_the_aliases():
    assert bindgen.load(include="Sum").ops[0].aliases
    layer = write("l.yaml", "overlay: {Sum: {endpoints: []}}")
    assert bindgen.load(include="Sum", api_defs=layer).ops[0].aliases == ()
