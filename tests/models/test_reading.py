"""The core reads signatures, names clients and compares exports without TensorFlow."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bindgen
from bindgen.backend import ClientRules, DType, Export, Port, Rules, Shape, Signature, name_clients
from bindgen.diagnostics import Location, Problems
from bindgen.emit.casing import pascal, snake
from bindgen.emit.naming import Namer
from bindgen.syntax.schema import message_class
from bindgen.tensorflow.exports import read_export
from bindgen.tensorflow.graphs import ops_used_by
from models.handwritten import meta_graph, port, simple, write_model

X_TO_Y = port("inputs", "x") + port("outputs", "y")
LANGUAGES = ["go", "python", "swift"]


def read(folder):
    return read_export("m", str(folder), Problems())


def described(ports):
    return {it.key: it.describe() + "=" * it.has_default for it in ports}


@pytest.mark.slow
def test_real_exports_are_read(exports):
    signatures = {it.key: it for it in read(exports / "odd").signatures}
    assert described(signatures["serving_default"].inputs) == {
        "class": "string [?]",
        "input:0": "float [?, 2]",
        "scale": "float []=",
    }
    assert described(signatures["sparse"].inputs) == {"x": "sparse float [?, 3]"}
    assert described(signatures["close"].inputs) == {"self": "double of any shape"}
    assert signatures["ragged"].inputs[0].ragged_rank == 1
    (stored,) = read(exports / "stored_default").signatures
    assert described(stored.inputs) == {"scale": "float []=", "x": "float []"}
    assert described(stored.outputs) == {"words": "ragged string [2, ?]", "y": "float []"}
    assert read(exports / "legacy").tags == ()
    image = read(exports / "image")
    assert [it.key for it in image.signatures] == ["serve", "serving_default"]
    assert "Conv2D" in image.ops


def test_of_several_graphs_the_served_one_is_read(tmp_path):
    graphs = [meta_graph({key: X_TO_Y}, tags) for key, tags in (("a", ["train"]), ("b", ["serve"]))]
    assert read(write_model(tmp_path, *graphs)).signatures[0].key == "b"


@pytest.mark.parametrize(
    ("graphs", "code", "words"),
    [
        ([], "wrong-kind", "no signature"),
        ([meta_graph({"__saved_model_init_op": X_TO_Y})], "wrong-kind", "no signature"),
        ([meta_graph({"a": X_TO_Y}, [tag]) for tag in "ab"], "wrong-kind", "['a'], ['b']"),
        ([meta_graph({"a": port("inputs", "x" * 201)})], "limit", "length of a key"),
        ([meta_graph({str(n): "" for n in range(1001)})], "limit", "number of signatures"),
        (["signature_def {"], "syntax", "never closed"),
    ],
)
def test_a_bad_model_is_an_error_at_its_file(tmp_path, graphs, code, words):
    (found,) = bindgen.check(models={"m": write_model(tmp_path, *graphs)}, wrappers=False)
    assert (found.code, found.location.file) == (code, str(tmp_path / "saved_model.pbtxt"))
    assert words in found.message


def test_a_missing_model_and_a_bad_name_are_both_reported(tmp_path):
    found = bindgen.check(models={"m": tmp_path, "a.b": tmp_path}, wrappers=False)
    assert {it.code for it in found} == {"missing-file", "invalid-name"}


def test_a_signature_that_no_client_can_call_is_left_out(tmp_path):
    graph = meta_graph({"good": X_TO_Y, "bad": port("outputs", "h", "DT_RESOURCE")})
    model = bindgen.load(models={"m": write_model(tmp_path, graph)}, wrappers=False)
    assert [it.key for it in model.exports[0].signatures] == ["good"]
    assert [it.code for it in model.warnings] == ["unsupported-signature"]
    assert model.ops == ()


@pytest.mark.parametrize("with_info", [False, True])
def test_a_meta_graph_gives_its_ops(tmp_path, with_info):
    (tmp_path / "m.pbtxt").write_text("# a comment\n" + meta_graph({}))
    meta = message_class("MetaGraphDef")(graph_def={"node": [{"name": "x", "op": "Neg"}]})
    meta.meta_info_def.tags.extend(["serve"] if with_info else [])
    (tmp_path / "m.meta").write_bytes(meta.SerializeToString())
    (tmp_path / "g.pb").write_bytes(meta.graph_def.SerializeToString())
    used = [ops_used_by(str(tmp_path / it), Problems()) for it in ("m.pbtxt", "m.meta", "g.pb")]
    assert used == [{"Placeholder", "PlaceholderWithDefault"}, {"Neg"}, {"Neg"}]


@settings(max_examples=60)
@given(st.lists(st.text("aA_1/:é ", max_size=3) | st.just("class"), unique=True, max_size=6))
def test_any_keys_get_distinct_valid_names_whatever_their_order(keys):
    members = Rules(snake, frozenset(["class"]), digit_prefix="n")
    types = Rules(pascal, digit_prefix="N")
    rules = ClientRules(types, members, members, members, {"result": "{model} {signature}"})

    def names(order):
        ports = tuple(Port(key, DType.FLOAT, Shape(())) for key in order)
        export = Export("m", (), tuple(Signature(k, ports, ()) for k in order), (), Location(""))
        client = name_clients([export], Namer(), rules)["m"]
        groups = [{it.signature.key: it.name for it in client.methods}]
        groups += [{it.signature.key: it.types["result"] for it in client.methods}]
        return groups + [{p.port.key: p.name for p in it.inputs} for it in client.methods]

    assert names(keys) == names(keys[::-1])
    for group in names(keys):
        assert len(set(group.values()) - {"class", "M"}) == len(keys)
        assert all(re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII) for name in group.values())


def test_the_lock_keeps_a_name_when_a_rival_key_appears(tmp_path):
    def generate(*keys):
        model = simple(tmp_path / "model", "".join(port("inputs", key) for key in keys))
        settings = {"lock": tmp_path / "lock.json", "out": tmp_path / "sdk", "targets": LANGUAGES}
        bindgen.generate(models={"Mul": model}, wrappers=False, **settings)
        pins = json.loads((tmp_path / "lock.json").read_text())["targets"]
        return [pins[it]["model Mul: inputs of serving_default"] for it in LANGUAGES]

    assert [it["model Mul.a/b"] for it in generate("a/b")] == ["AB", "a_b", "aB"]
    after = generate("a/b", "a_b")
    assert [it["model Mul.a/b"] for it in after] == ["AB", "a_b", "aB"]
    assert [it["model Mul.a_b"] for it in after] == ["AB2", "a_b2", "aB2"]
    assert '{"a/b": a_b, "a_b": a_b2}' in (tmp_path / "sdk/python/tfsdk/models.py").read_text()


def test_an_edited_model_is_generated_anew(tmp_path):
    for key in ("first", "second"):
        model = simple(tmp_path / "model", port("inputs", key))
        bindgen.generate(
            models={"m": model}, wrappers=False, targets="python", out=tmp_path / "sdk"
        )
        assert key in (tmp_path / "sdk/python/tfsdk/models.py").read_text()


def test_the_config_names_models(tmp_path):
    simple(tmp_path / "export", X_TO_Y)
    (tmp_path / "bindgen.yaml").write_text("models: {classifier: export}\nwrappers: false\n")
    model = bindgen.load(config=tmp_path / "bindgen.yaml")
    assert ([it.name for it in model.exports], model.ops) == (["classifier"], ())


@pytest.mark.parametrize(
    ("ports", "status", "words"),
    [
        (X_TO_Y, 0, "no changes"),
        (X_TO_Y + port("outputs", "z"), 0, "`z`"),
        (X_TO_Y + port("inputs", "z", node="d"), 0, "`z`"),
        (X_TO_Y + port("inputs", "z"), 1, "new and required"),
        (port("inputs", "x", dims=(-1, -1)) + port("outputs", "y"), 0, "float [?, ?]"),
        (port("inputs", "x", dims=(1, 2)) + port("outputs", "y"), 1, "float [1, 2]"),
        (port("inputs", "x") + port("outputs", "y", "DT_DOUBLE"), 1, "double [?, 2]"),
        (port("inputs", "x") + port("outputs", "y", dims=(-1, 3)), 1, "float [?, 3]"),
    ],
)
def test_diff_says_whether_a_new_export_breaks_callers(cli, tmp_path, ports, status, words):
    old, new = simple(tmp_path / "old", X_TO_Y), simple(tmp_path / "new", ports)
    result = cli("diff", old, new)
    assert (result.status, result.err) == (status, "")
    assert words in result.out


def test_explain_shows_a_model_in_each_language(cli, tmp_path):
    model = simple(tmp_path / "m", port("inputs", "class") + port("outputs", "dense/kernel"))
    out = cli("explain", "classifier", "--model", f"classifier={model}").out
    for text in ("float [?, 2]", "DenseKernel [][]float32", "class_: TensorLike", "denseKernel"):
        assert text in out


@pytest.mark.parametrize(
    "options",
    [{"python": {"runtime": "tensorflow"}}, {"go": {"runtime": "x/tf", "api": "official"}}],
)
def test_a_runtime_that_is_not_ours_refuses_clients(tmp_path, options):
    models = {"m": simple(tmp_path, X_TO_Y)}
    (found,) = bindgen.check(models=models, wrappers=False, targets=list(options), options=options)
    assert "client" in found.message
