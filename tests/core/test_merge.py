import pytest

import bindgen
from bindgen.model.ops import Deprecation, Endpoint, Length, LengthKind, Role, Visibility
from bindgen.model.values import DType, Shape, TensorValue
from core.helpers import SCALE, TOY_TARGET, errors_of, load_op, only_error, op_list, write
from support import HARD_API_DEFS, HARD_OPS


@pytest.fixture(scope="module")
def hard():
    return bindgen.load(ops=HARD_OPS, api_defs=HARD_API_DEFS)


def scale_layer(body):
    return f'op {{\n  graph_op_name: "Scale"\n  {body}\n}}\n'


def test_roles_and_sources(hard):
    attrs = {attr.name: attr for attr in hard.op("SharedCount").attrs}
    assert {attr.role for attr in attrs.values()} == {Role.INFERRED}
    assert attrs["N"].inferred_from == ("keys", "values")
    assert attrs["T"].inferred_from == ("values", "extra")
    assert [attr.role for attr in hard.op("Reordered").attrs] == [Role.OPTIONAL, Role.REQUIRED]


def test_output_lengths():
    model = bindgen.load(include="Split,IdentityN,DecodeProtoV2")
    assert model.op("Split").outputs[0].length == Length(LengthKind.COUNT, "num_split")
    assert model.op("IdentityN").outputs[0].length == Length(LengthKind.INPUT, "input")
    lengths = [output.length for output in model.op("DecodeProtoV2").outputs]
    assert lengths == [None, Length(LengthKind.TYPES, "output_types")]


def test_only_ops_that_create_a_resource_name_one():
    model = bindgen.load()
    for name in ("VarHandleOp", "VariableV2", "MutableHashTableV2", "FIFOQueueV2"):
        assert model.op(name).resource_name_attr == "shared_name"
    assert model.op("OneShotIterator").resource_name_attr == "container"
    assert model.op("MapStage").resource_name_attr is None


def test_defaults_are_typed_and_exact(hard):
    defaults = {attr.name: attr.default for attr in hard.op("EdgeDefaults").attrs}
    assert repr(defaults.pop("not_a_number")) == "nan"
    assert defaults == {
        "tiny": 1e-7,
        "tenth": 0.1,
        "pos_inf": float("inf"),
        "neg_inf": float("-inf"),
        "biggest": 2**63 - 1,
        "smallest": -(2**63),
        "wide": (2**40, -1),
        "quoted": b'a"b\\c\n\t',
        "raw_bytes": b"\xff\0z",
        "unknown": Shape(None),
        "scalar": Shape(()),
        "partial": Shape((-1, 2)),
        "pixel": TensorValue(DType.UINT8, (2,), b"\xff\0"),
    }
    assert {attr.default for attr in hard.op("EmptyListDefaults").attrs} == {()}


def test_a_layers_default_must_be_sent(hard):
    found = [(a.default, a.sends_default, a.role) for a in hard.op("NewDefault").attrs]
    assert found == [(True, True, Role.OPTIONAL), (3, True, Role.OPTIONAL)]
    restated = load_op(scale_layer('attr { name: "times" default_value { i: 2 } }'))
    assert not restated.attr("times").sends_default


def test_call_order_is_apart_from_wire_order(hard):
    op = hard.op("Reordered")
    assert [arg.name for arg in op.inputs] == ["a", "b", "c"]
    assert [arg.api_name for arg in op.call_inputs] == ["first", "a", "b"]


def test_a_swap_keeps_docs_right(hard):
    assert hard.op("SwappedNames").summary == "Computes `b` minus `a`."


def test_both_kinds_of_deprecation_name_the_live_replacement(hard):
    old, newer = hard.op("Smooth"), hard.op("SmoothV2")
    assert (old.removal, old.deprecation) == (Deprecation("Use SmoothV2 instead", 9), None)
    assert newer.deprecation == Deprecation("Use SmoothV3, which handles edges.", 2)
    assert old.replacement == newer.replacement == "SmoothV3"


def test_a_later_layer_undoes_skip_and_is_the_origin():
    first = write("a.pbtxt", scale_layer("visibility: SKIP"))
    second = write("b.pbtxt", "\n" + scale_layer("visibility: VISIBLE"))
    (op,) = bindgen.load(ops=write("ops.pbtxt", SCALE), api_defs=[first, second]).ops
    assert op.visibility is Visibility.VISIBLE
    assert str(dict(op.origins)["visibility"]) == "b.pbtxt:4:3"
    assert str(op.location) == "ops.pbtxt:1:1"


def test_the_model_is_immutable(hard):
    assert hash(hard.ops) == hash(hard.ops)
    with pytest.raises(AttributeError):
        hard.ops[0].inputs[0].name = "other"


def test_aliases_never_take_a_name_that_another_op_has():
    layer = """
      op { graph_op_name: "B" endpoint { name: "A" } endpoint { name: "Shared" } }
      op { graph_op_name: "C" endpoint { name: "Shared" } endpoint { name: "ns.C" } }
      op { graph_op_name: "D" endpoint { name: "Secret" } visibility: HIDDEN }
    """
    model = bindgen.load(ops=write("o.pbtxt", op_list(*"ABCD")), api_defs=write("l.pbtxt", layer))
    assert [op.aliases for op in model.ops] == [(), (Endpoint("Shared"),), (Endpoint("ns.C"),), ()]
    (warning,) = model.warnings
    assert warning.code == "endpoint-taken"
    assert "A (for B), Shared (for C)" in warning.message


@pytest.mark.parametrize(
    ("body", "code", "words"),
    [
        ('attr { name: "time" rename_to: "t" }', "unknown-attr", 'did you mean "times"'),
        ('in_arg { name: "y" rename_to: "z" }', "unknown-arg", 'no input "y"'),
        ('out_arg { name: "x" rename_to: "z" }', "unknown-arg", 'no output "x"'),
        ('arg_order: "x"', "invalid-arg-order", "x, by"),
        ('arg_order: ["x", "x"]', "invalid-arg-order", "each input once"),
        ('in_arg { name: "x" rename_to: "a b" }', "invalid-name", "'a b'"),
        ('in_arg { name: "x" rename_to: "by" }', "duplicate-name", '"by" and "x"'),
        ('attr { name: "mode" rename_to: "x" }', "duplicate-name", '"x" and "mode"'),
        ('endpoint { name: "../Up" }', "invalid-name", "'../Up'"),
        ('endpoint { name: "A" } endpoint { name: "A" }', "duplicate-name", "twice"),
        ('attr { name: "times" default_value { f: 2 } }', "invalid-default", "type int"),
        ('attr { name: "times" default_value { i: 0 } }', "invalid-default", "minimum of 1"),
        ('attr { name: "mode" default_value { s: "slow" } }', "invalid-default", '"fast", "exact"'),
        ('attr { name: "T" default_value { type: DT_FLAOT } }', "invalid-value", "DT_FLOAT"),
        ("visibility: HIDEN", "invalid-value", 'did you mean "HIDDEN"'),
        ("visibility: 7", "invalid-value", "VISIBLE"),
        ('sumary: "x"', "unknown-field", 'did you mean "summary"'),
        ('desc: "x"', "unknown-field", 'did you mean "description"'),
        ("visible: false", "unknown-field", 'did you mean "visibility"'),
        ("deprecated: true", "unknown-field", 'did you mean "deprecation_'),
        ('attr { name: "times" default { i: 3 } }', "unknown-field", 'mean "default_value"'),
        ('summary: "a" summary: "b"', "duplicate-field", "twice"),
    ],
)
def test_a_faulty_layer_is_an_error_at_its_line(body, code, words):
    found = only_error(load_op, scale_layer(body))
    assert (found.code, found.location.file, found.location.line) == (code, "layer.pbtxt", 3)
    assert words in str(found)


def test_every_fault_is_reported_in_one_run():
    layer = scale_layer('attr { name: "a" rename_to: "b" }\nvisibility: 7\narg_order: "c"')
    assert sorted(found.location.line for found in errors_of(load_op, layer)) == [3, 4, 5]


@pytest.mark.parametrize("include", ["Scale", "Other"])
@pytest.mark.parametrize(
    ("entry", "changes_code"),
    [
        ('in_arg { name: "old" description: "Text." }', False),
        ('attr { name: "old" }', False),
        ('in_arg { name: "old" rename_to: "new" }', True),
        ('attr { name: "old" default_value { i: 1 } }', True),
        ('attr { name: "times" default_value { s: "a" } }', True),
        ('arg_order: "old"', True),
    ],
)
def test_a_stale_entry_is_an_error_only_if_it_shapes_a_selected_op(entry, changes_code, include):
    ops, layer = write("o.pbtxt", SCALE + op_list("Other")), write("l.pbtxt", scale_layer(entry))
    (found,) = bindgen.check(ops=ops, api_defs=layer, include=include, **TOY_TARGET)
    assert found.severity == ("error" if changes_code and include == "Scale" else "warning")
    assert found.location.line == 3


def test_api_defs_of_unknown_ops_give_one_warning():
    layer = "".join(f'op {{ graph_op_name: "Gone{i}" }}\n' for i in range(8))
    model = bindgen.load(ops=write("ops.pbtxt", SCALE), api_defs=write("l.pbtxt", layer))
    (warning,) = model.warnings
    assert warning.code == "unknown-op"
    assert "Gone0, Gone1, Gone2, Gone3, Gone4 and 3 more" in warning.message
