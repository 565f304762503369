"""What the layers of TensorFlow and of other bindings need: free names, and known warnings."""

import json

import pytest

import bindgen
from bindgen.diagnostics import Problems
from bindgen.diff.release import load_languages, publish
from bindgen.run.arguments import make_settings
from core.helpers import TOY_TARGET, op_list, write

SPELLINGS = {"go": "op.Join", "python": "tfsdk.ops.join", "swift": "Ops.join"}


def inputs(endpoint="Join", visibility="skip"):
    overlay = {"Join": {"visibility": visibility}, "JoinV2": {"endpoints": endpoint}}
    layer = write("layer.yaml", json.dumps({"overlay": overlay}))
    return {"ops": write("ops.pbtxt", op_list("Join", "JoinV2")), "api_defs": layer}


def owners(**arguments):
    """The ops that have the name Join, in any language."""
    run = load_languages(make_settings(Problems(), **arguments), Problems())
    return [
        op
        for name, target in publish(run, Problems()).targets.items()
        for op, symbols in target.symbols.items()
        if SPELLINGS[name] in [symbol.name for symbol in symbols]
    ]


@pytest.mark.parametrize("endpoint", ["Join", "join"])
def test_a_skipped_op_frees_its_name_unless_it_is_written(endpoint):
    assert owners(**inputs(endpoint)) == ["JoinV2"] * 3
    assert owners(**inputs(endpoint), visibility="all") == ["Join"] * 3
    assert owners(**inputs(endpoint, "hidden"), exclude="Join") == []


def test_the_lock_keeps_a_name_for_an_op_that_is_skipped_later():
    bindgen.generate(**inputs(visibility="visible"), lock="lock", targets=list(SPELLINGS))
    bindgen.generate(**inputs(), lock="lock", targets=list(SPELLINGS))
    assert owners(**inputs(), lock="lock") == []
    assert owners(**inputs(visibility="visible"), lock="lock") == ["Join"] * 3


def test_the_lock_keeps_a_freed_name_for_its_alias():
    bindgen.generate(**inputs(), lock="lock", targets=list(SPELLINGS))
    assert owners(**inputs(), lock="lock", visibility="all") == ["JoinV2"] * 3


def test_an_op_does_not_collide_with_itself():
    report = bindgen.generate(**inputs(["joinV2", "a.b", "a.B"]), targets=list(SPELLINGS))
    assert [target.collisions for target in report.targets] == [[], [], []]


@pytest.mark.parametrize(
    ("accept", "left"),
    [
        ("[]", ["empty-layer", "no-match", "no-match"]),
        ("[no-match, empty-layer]", []),
        ("[no-match: Gone]", ["empty-layer", "no-match"]),
        ("['no-match:*.yaml', empty-layer: [other, lay*r]]", []),
    ],
)
def test_warnings_can_be_accepted_by_code_file_or_message(accept, left):
    write("layer/BUILD", "")
    config = write("bindgen.yaml", f"api_defs: layer\nexclude: [Gone, Lost]\naccept: {accept}")
    found = bindgen.check(config=config, ops=write("o.pbtxt", op_list("A")), **TOY_TARGET)
    assert [it.code for it in found] == left


def test_an_accepted_op_does_not_hide_another_in_the_same_warning():
    layer = write("layer.yaml", "overlay: {Known: {}, Surprise: {}}")
    ops = write("o.pbtxt", op_list("A"))
    (found,) = bindgen.load(ops=ops, api_defs=layer, accept="unknown-op:Known").warnings
    assert found.message.endswith("lack: Surprise")


def test_an_error_cannot_be_accepted():
    (found,) = bindgen.check(include="Gone", accept="no-match", **TOY_TARGET)
    assert found.severity == "error"


@pytest.mark.slow
def test_a_strict_check_can_pass_on_tensorflows_own_layer(tf_data, cli):
    flags = ["--ops", tf_data / "ops.pbtxt", "--api-defs", tf_data / "base_api", "--target", "go"]
    assert cli("check", "--strict", *flags).status == 1
    known = "[endpoint-taken, misplaced-heredoc-end: RaggedCountSparse, unknown-op: DecodeJxl]"
    write("bindgen.yaml", f"accept: {known}")
    assert cli("check", "--strict", *flags)[:2] == (0, "0 errors, 0 warnings\n")
