import os
import re

import pytest

import bindgen
from bindgen.model.values import DType
from bindgen.syntax.schema import message_class
from bindgen_specs import SNAPSHOT
from core.helpers import SCALE, load_op, model_text, only_error, op_list, write
from support import HARD_API_DEFS, HARD_OPS

ORDINARY = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "bom": lambda text: "\ufeff" + text,
    "tabs": lambda text: re.sub(r"(?m)^(  )+", "\t", text),
    "trailing spaces": lambda text: re.sub(
        r"(?m)([{}\"]|END)$(?<!\$\{and_an_expression\})", r"\1  ", text
    ),
    "comments": lambda text: text.replace("op {\n", "# a: <<END\nop { # é\n"),
    "no final newline": str.rstrip,
}


@pytest.mark.parametrize("change", ORDINARY.values(), ids=ORDINARY)
def test_ordinary_files_give_the_same_model(change):
    ops = write("mes données/Ops.TextProto", change(HARD_OPS.read_text()))
    layer = write("mes données/layer.TXTPB", change(HARD_API_DEFS.read_text()))
    assert model_text(ops=ops, api_defs=layer) == model_text(ops=HARD_OPS, api_defs=HARD_API_DEFS)


def test_a_layer_folder_may_hold_other_files():
    write("api/a.pbtxt", 'op { graph_op_name: "Scale" summary: "Real." }')
    write("api/empty.pbtxt", "")
    write("api/empty.yaml", "# nothing yet\n")
    for name in ("BUILD", "a.pbtxt~", "a.pbtxt.bak", "#a.pbtxt#", ".a.pbtxt.swp", "._a.pbtxt"):
        write(f"api/{name}", b"\xff junk")
    os.symlink("nowhere", "api/.#a.pbtxt")
    model = bindgen.load(ops=write("ops.pbtxt", SCALE), api_defs="api")
    assert (model.ops[0].summary, model.warnings) == ("Real.", ())


def test_a_binary_layer():
    entry = {"name": "times", "rename_to": "n", "default_value": {"i": 5}}
    layer = message_class("ApiDefs")(op=[{"graph_op_name": "Scale", "attr": [entry]}])
    attr = load_op(layer.SerializeToString(), layer_name="layer.PB").attr("times")
    assert (attr.api_name, attr.default) == ("n", 5)


def test_sources_combine_and_private_ops_stay_out():
    write("defs/a.pbtxt", op_list("B", "_Private") + SCALE)
    write("defs/b.pbtxt", SCALE + op_list("A"))
    for source in ("defs", "defs/*.pbtxt", ["defs/b.pbtxt", "defs/a.pbtxt"]):
        assert [op.name for op in bindgen.load(ops=source).ops] == ["A", "B", "Scale"]


def test_a_folder_with_specs_and_libraries_is_ambiguous():
    write("defs/a.pbtxt", SCALE)
    write("defs/.venv/unrelated.so", "")
    assert [op.name for op in bindgen.load(ops="defs").ops] == ["Scale"]
    write("defs/build/kernels.so", "")
    assert only_error(bindgen.load, ops="defs").code == "conflict"


def test_duplicate_ops_that_disagree_name_both_places():
    other = write("b.pbtxt", "\n" + SCALE.replace("i: 2", "i: 3"))
    found = only_error(bindgen.load, ops=[write("a.pbtxt", SCALE), other])
    assert (found.code, str(found.location)) == ("duplicate-op", "b.pbtxt:2:1")
    assert "a.pbtxt:1:1" in found.message


@pytest.mark.parametrize(
    ("old", "new", "code", "line"),
    [
        ('"Scale"', '"../x"', "invalid-name", 2),
        ('"Scale"', '"Scale\\n"', "invalid-name", 2),
        ('"x" type_attr: "T"', '"x" type_attr: "U"', "unknown-attr", 3),
        ('"x" type_attr: "T"', '"x" type_attr: "mode"', "invalid-arg", 3),
        ('"x" type_attr: "T"', '"x"', "invalid-arg", 3),
        ('"x" type_attr', '"x" type_atr', "unknown-field", 3),
        ('input_arg { name: "by"', 'inputs { name: "by"', "unknown-field", 4),
        ("default_value { i: 2 }", "default { i: 2 }", "unknown-field", 7),
        ('"by" type: DT_FLOAT', '"by" type: DT_FLOAT_REF', "invalid-arg", 4),
        ('"by"', '"x"', "duplicate-name", 4),
        ('"by"', '"b y"', "invalid-name", 4),
        ("{ i: 2 }", "{ i: 0 }", "invalid-default", 7),
        ("{ i: 2 }", "{ list { i: 2 } }", "invalid-default", 7),
        ('s: "fast" s: "exact"', "i: 1", "invalid-attr", 8),
    ],
)
def test_a_faulty_op_def_is_an_error_at_its_line(old, new, code, line):
    found = only_error(load_op, ops=SCALE.replace(old, new))
    assert (found.code, found.location.line) == (code, line)


@pytest.mark.parametrize(
    ("setting", "name", "content", "code"),
    [
        ("ops", "f.pbtxt", 'op { graph_op_name: "A" }', "wrong-kind"),
        ("ops", "f.pbtxt", 'node { name: "a" op: "Const" }', "wrong-kind"),
        ("ops", "f.pb", SCALE, "wrong-kind"),
        ("ops", "f.pb", SNAPSHOT.read_bytes()[:1001], "wrong-kind"),
        ("ops", "f.pb", b"\x0a\x05\x0a\x01A\x10\x03", "wrong-kind"),
        ("ops", "f.json", "{}", "wrong-kind"),
        ("ops", "f.yaml", "overlay: {}", "wrong-kind"),
        ("ops", "f.pbtxt", SCALE.encode("utf-16"), "encoding"),
        ("api_defs", "f.pbtxt", SCALE, "wrong-kind"),
        ("api_defs", "f.pb", SNAPSHOT.read_bytes(), "wrong-kind"),
        ("api_defs", "f.yaml", "ops: {}", "wrong-kind"),
        ("api_defs", "f.pbtxt", 'op { summary: "s" }', "missing-field"),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_a_file_of_the_wrong_kind(setting, name, content, code):
    found = only_error(bindgen.load, **{setting: write(name, content)})
    assert (found.code, found.location.file) == (code, name)


def test_latin1_text_names_the_line():
    found = only_error(load_op, ops=b"\n\n# caf\xe9\n")
    assert (found.code, found.location.line) == ("encoding", 3)


@pytest.mark.parametrize(
    ("body", "is_kept"),
    [
        ("is_pure: true", True),
        ("is_stateless: true", True),
        ('cost { flops: [1, 2] unit: "x" nested { a: B } }', True),
        ('input_arg { name: "x" type: DT_FLOAT6 }', False),
        ('input_arg { name: "x" type: 77 }', False),
        ('input_arg { name: "x" layout_of: "L" }', False),
        ('attr { name: "a" type: "map(int)" }', False),
        ('attr { name: "a" type: "type" default_value { type: DT_FLOAT6 } }', False),
        ('attr { name: "a" type: "type" allowed_values { list { type: [DT_FLOAT6, 1] } } }', True),
    ],
)
def test_a_future_feature_warns_once_and_affects_only_its_ops(body, is_kept):
    text = "".join(f'op {{ name: "{name}" {body} }}\n' for name in "AB") + SCALE
    model = bindgen.load(ops=write("ops.pbtxt", text))
    assert [warning.code for warning in model.warnings] == ["future-feature"]
    assert [op.name for op in model.ops] == (["A", "B", "Scale"] if is_kept else ["Scale"])
    assert [omission.op for omission in model.omissions] == ([] if is_kept else ["A", "B"])


def test_future_features_in_a_binary_op_list():
    choices = {"list": {"type": [1, 77]}}
    op = message_class("OpDef")(
        name="A", attr=[{"name": "T", "type": "type", "allowed_values": choices}]
    )
    op.MergeFromString(b"\xc0\x02\x01")
    model = bindgen.load(ops=write("o.binpb", message_class("OpList")(op=[op]).SerializeToString()))
    assert model.ops[0].attrs[0].allowed == (DType.FLOAT,)
    assert [warning.code for warning in model.warnings] == ["future-feature"] * 2
