import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

import bindgen
from bindgen.backend import clean, document, snake
from core.helpers import load_op
from random_ops import TEXTS

NAMES = {"x": "x", "by": "`in`", "y": "y", "times": "count", "mode": "mode"}


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_an_op_without_docs_gets_text_from_its_types():
    doc = document(load_op(), NAMES, snake)
    assert doc.summary == "Runs the TensorFlow op `Scale`."
    assert doc.members == {
        "x": "A tensor of type T (float or int32).",
        "by": "A tensor of type float.",
        "y": "A tensor of type T (float or int32).",
        "times": "An integer, at least 1.",
        "mode": 'A string ("fast" or "exact").',
    }


def test_docs_use_the_emitted_names():
    layer = """op { graph_op_name: "Scale" summary: "Scales `by`,\\n`times` over."
                    in_arg { name: "x" description: "= See `times`." } }"""
    doc = document(load_op(layer), NAMES, snake)
    assert (doc.summary, doc.members["x"]) == ("Scales `in`, `count` over.", "See `count`.")


def test_a_deprecation_names_the_replacement_as_emitted():
    doc = document(bindgen.load(include="TopK").ops[0], {}, snake)
    assert doc.deprecation == (
        "Use top_kv2 instead. TensorFlow refuses this op since GraphDef version 7."
    )


@pytest.mark.parametrize(
    ("message", "notice"),
    [
        ("Use AddV2 instead.", "Use add_v2 instead."),
        ("Deprecated. Please use `AddV2`", "Use add_v2 instead."),
        ("It is slow. Use AddV2.", "Use add_v2 instead. It is slow."),
        ("Use AddV2 for numbers.", "Use add_v2 for numbers."),
        ("This op is deprecated; it is slow", "It is slow."),
    ],
)
def test_a_deprecation_is_said_once(tmp_path, message, notice):
    (tmp_path / "layer.yaml").write_text(f"overlay: {{Add: {{deprecated: '{message}'}}}}")
    op = bindgen.load(api_defs=tmp_path / "layer.yaml").op("Add")
    doc = document(op, {}, snake)
    assert doc.deprecation == notice
    assert f"{doc.description} {doc.deprecation}".count("add_v2") == 1


def test_docs_tell_of_the_gradient_and_of_a_later_version():
    model = bindgen.load()
    expected = {
        "BatchMatMul": "This op has a gradient. A later version of it is batch_mat_mul_v3.",
        "BatchMatMulV3": "This op has a gradient.",
        "StopGradient": "This op has no gradient, and its results count as constants.",
        "ReadFile": "This op has no gradient.",
    }
    assert {op: document(model.op(op), {}, snake).description for op in expected} == expected


def test_fences_are_closed_and_compatibility_blocks_become_prose():
    assert clean("```python\nf()") == "```python\nf()\n```"
    text = "@compatibility(numpy)\nLike np.f\n@end_compatibility"
    assert clean(text) == "Compatibility with numpy:\nLike np.f"


@given(st.lists(st.sampled_from(TEXTS) | st.text(max_size=3)).map("".join))
def test_clean_text_is_safe_in_line_comments(text):
    cleaned = clean(text)
    lines = cleaned.split("\n") if cleaned else []
    assert cleaned.splitlines() == lines
    assert all(line == line.rstrip() for line in lines)
    assert not any(unicodedata.category(character) == "Cc" for character in "".join(lines))
