import json

import pytest

import bindgen
from bindgen.model.lineage import Link, families
from bindgen.syntax.schema import message_class
from core.helpers import only_error, op_list, write


def load(names, deprecated, **arguments):
    layer = {"overlay": {name: {"deprecated": text} for name, text in deprecated.items()}}
    ops, layer_path = write("o.pbtxt", op_list(*names.split())), write("l.yaml", json.dumps(layer))
    return bindgen.load(ops=ops, api_defs=layer_path, **arguments)


@pytest.mark.parametrize(
    ("message", "replacement"),
    [
        ("Use New instead.", "New"),
        ("Please use the op `New`", "New"),
        ("Replaced by New", "New"),
        ("New now does the same as Old.", "New"),
        ("If New is faster, nobody measured it.", None),
        ("Use Python instead.", None),
    ],
)
def test_a_replacement_is_read_from_the_message(message, replacement):
    assert load("If New Old", {"Old": message}).op("Old").replacement == replacement


def test_a_cycle_is_reported_and_names_no_replacement():
    model = load("A B C D", {"A": "Use B", "B": "Use A", "C": "Use A"})
    assert [op.replacement for op in model.ops] == [None] * 4
    assert [(w.code, w.message[-4:]) for w in model.warnings] == [("replacement-cycle", "A, B")]


def test_families_tell_guesses_from_stated_links():
    found = families(
        load("Conv ConvV2 ConvV3 Old Solo", {"Old": "Use Conv", "Conv": "Use ConvV2"}).ops
    )
    assert "Solo" not in found
    assert found["ConvV3"].links == (
        Link("Conv", "ConvV2", is_guess=False),
        Link("ConvV2", "ConvV3", is_guess=True),
        Link("Old", "Conv", is_guess=False),
    )


def test_latest_only_keeps_what_has_no_live_successor():
    deprecated = {"Old": "Use A", "BV2": "Use B", "Dead": "Gone."}
    model = load("A AV2 AV3 B BV2 Dead Old", deprecated, latest_only=True)
    assert [op.name for op in model.ops] == ["AV3", "B", "Dead"]


def test_v1_is_older_than_the_plain_name():
    model = bindgen.load(include=["BiasAdd", "BiasAddV1"], latest_only=True)
    assert [op.name for op in model.ops] == ["BiasAdd"]


def test_a_successor_that_is_not_written_displaces_no_op():
    layer = write("l.yaml", "overlay: {AV2: {visibility: skip}}")
    inputs = {"ops": write("o.pbtxt", op_list("A", "AV2")), "api_defs": layer, "latest_only": True}
    assert [op.name for op in bindgen.load(**inputs).ops] == ["A", "AV2"]
    assert [op.name for op in bindgen.load(**inputs, visibility="all").ops] == ["AV2"]


GRAPH = """
node { name: "a" op: "Const" attr { key: "dtype" value { type: DT_FLOAT } } }
node { name: "b" op: "body" input: "a" }
node { name: "c" op: "Custom" }
library { function { signature { name: "body" } node_def { name: "d" op: "Sqrt" } } }
versions { producer: 1 }
"""


def test_ops_used_by_a_graph_include_those_in_its_functions():
    model = bindgen.load(ops_used_by=write("graph.pbtxt", GRAPH))
    assert [op.name for op in model.ops] == ["Const", "Sqrt"]
    assert "lack: Custom" in model.warnings[0].message
    binary = message_class("GraphDef")(node=[{"name": "a", "op": "Abs"}]).SerializeToString()
    assert [op.name for op in bindgen.load(ops_used_by=write("g.pb", binary)).ops] == ["Abs"]


def test_a_saved_model_in_both_forms_is_read_as_tensorflow_reads_it():
    write("m/saved_model.pbtxt", 'meta_graphs { graph_def { node { name: "a" op: "Neg" } } }')
    assert [op.name for op in bindgen.load(ops_used_by="m").ops] == ["Neg"]
    graph = {"graph_def": {"node": [{"name": "a", "op": "Abs"}]}}
    saved = message_class("SavedModel")(meta_graphs=[graph])
    write("m/saved_model.pb", b"\x08\x01" + saved.SerializeToString())
    assert [op.name for op in bindgen.load(ops_used_by="m").ops] == ["Abs"]


@pytest.mark.slow
def test_ops_used_by_a_saved_model(saved_model):
    model = bindgen.load(ops_used_by=saved_model)
    names = {op.name for op in model.ops}
    assert {"MatMul", "ArgMax", "VarHandleOp", "StatefulPartitionedCall"} < names
    assert (len(names) < 30, model.warnings) == (True, ())


def test_a_file_without_a_graph_is_refused():
    assert only_error(bindgen.load, ops_used_by=write("o.pbtxt", op_list("A"))).code == "wrong-kind"
