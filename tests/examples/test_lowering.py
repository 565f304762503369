import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import bindgen
from bindgen.backend import (
    Constant,
    DType,
    ExampleCall,
    Formula,
    Shown,
    Visibility,
    format_constant,
    snake,
    variable_names,
)
from bindgen.model.examples import lower_example


@pytest.fixture(scope="module")
def model():
    return bindgen.load(visibility="all")


def lower(model, text, op=None):
    name = op or re.search(r"[A-Z]\w+", text)[0]
    return lower_example(model.op(name), Formula(name, text), model.rules.find)


def results(example):
    return [step.value for step in example.steps if isinstance(step, Shown)]


def test_enough_ops_have_an_example_that_a_bare_run_can_show(model):
    with_examples = [op for op in model.ops if op.examples]
    assert len(with_examples) >= 500
    called = {
        name
        for op in with_examples
        for it in op.examples
        for name in lower(model, it.text, op.name).ops
    }
    assert [name for name in called if model.op(name).visibility is Visibility.SKIP] == []


@pytest.mark.parametrize(
    ("text", "dtypes"),
    [
        ("AddV2(1, 2.5) == 3.5", [DType.FLOAT]),
        ("AddV2(1, int64(2)) == 3", [DType.INT64]),
        ("AddV2(1,\n\tint64(2))\n\t== 3", [DType.INT64]),
        ("Sin(0) == 0", [DType.FLOAT]),
        ("Conj(1-2j) == 1+2j", [DType.COMPLEX64]),
        ("TopKV2([1., 2.], 1, index_type=int64) == ([2], [1])", [DType.FLOAT, DType.INT64]),
        ('IdentityN([1, "a"]) == [1, "a"]', [DType.INT32, DType.STRING]),
        (
            "parts = Split(0, [1, 2], num_split=2)\n# Swap them.\n"
            "ConcatV2([parts[1], parts[0]], 0)\n  == [2, 1]",
            [DType.INT32],
        ),
    ],
)
def test_dtypes_follow_from_the_signature(model, text, dtypes):
    assert [value.dtype for value in results(lower(model, text))] == dtypes


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Abs(1)", "shows no result"),
        ("Abs(Nope(1)) == 1", 'no op "Nope"'),
        ("Abs(1, 2) == 1", "takes 1 inputs"),
        ("Abs(x) == 1", 'does not define "x"'),
        ("x = 1\nAbs(2) == 2", 'never uses "x"'),
        ("x = 1\nx = 2\nAbs(x) == 2", "is taken"),
        ("Abs([[1], [2, 3]]) == 1", "differ in length"),
        ("Abs(1) == 1.5", "does not fit int32"),
        ("Abs(int8(200)) == 1", "does not fit int8"),
        ("Abs(1e39) == 1", "does not fit float"),
        ("Abs(half(1)) == 1", "cannot write half"),
        ('Abs("a") == 1', "cannot take this"),
        ("AddV2(int32(1), int64(1)) == 2", "cannot take this"),
        ("Cast(1) == 1", 'needs the attr "DstT"'),
        ("Cast(1, DstT=3) == 1", "cannot take this"),
        ("Sum(1, 0, keepdims=true) == 1", 'did you mean "keep_dims"'),
        ('MirrorPad([1], [[0, 0]], mode="X") == [1]', "REFLECT"),
        ("TopKV2([1], 1) == [1]", "has 2 results"),
        ("TopKV2([1], 1).value == [1]", 'did you mean "values"'),
        ("Abs(TopKV2([1], 1)) == [1]", "does not give one tensor"),
        ("AddN(1) == 1", "takes a list"),
        ("Split(0, [1], num_split=1000000000)[0] == 1", "at most 100"),
        ("Assign(1, 1) == 1", "cannot call Assign"),
        ("Abs(1) == 1" + " " * 10_000, "over the limit"),
        ("Abs(" + "-" * 3_000 + "1) == 1", "nested too deeply"),
    ],
)
def test_a_mistake_is_explained(model, text, message):
    with pytest.raises(bindgen.BindgenError, match=message):
        lower(model, text)


def test_check_gives_the_place_of_a_wrong_example(tmp_path):
    (tmp_path / "layer.yaml").write_text("overlay:\n  Abs:\n    examples: Neg(1) == -1\n")
    with pytest.raises(bindgen.BindgenError, match=r"layer\.yaml:3:.*does not call Abs"):
        bindgen.load(api_defs=tmp_path / "layer.yaml")


def test_a_changed_default_hides_the_example_that_relied_on_it(tmp_path):
    (tmp_path / "layer.yaml").write_text("overlay: {Cumsum: {attrs: {reverse: {default: true}}}}")
    bindgen.generate(
        include="Cumsum", api_defs=tmp_path / "layer.yaml", targets="docs", out=tmp_path
    )
    assert "Example" not in (tmp_path / "docs/ops/Cumsum.html").read_text(encoding="utf-8")


_PIECES = """Abs( Pack( Split( TopKV2( int64( attrs( ) ) [ ] ,
1 -2.5 1j 'a' x = == .values [0] **x axis= num_split= lambda : true""".split()


@given(
    st.lists(st.sampled_from([*_PIECES, "\n", " "]), max_size=12).map("".join), st.integers(0, 2)
)
def test_any_text_lowers_or_is_refused(model, text, place):
    frame = ("{}", "Abs({}) == 1", "x = {}\nAbs(x) == 1")[place]
    try:
        assert results(lower(model, frame.format(text), "Abs"))
    except bindgen.BindgenError as refusal:
        assert "invalid-rule" in str(refusal)


@given(st.lists(st.integers(0, 3), max_size=4))
def test_a_constant_reads_back_as_it_is_written(model, dims):
    def build(sizes):
        return [build(sizes[1:]) for _ in range(sizes[0])] if sizes else next(numbers)

    numbers = iter(range(-5, 100))
    text = json.dumps(build(dims))
    (value,) = results(lower(model, f"Abs(1) == {text}"))
    assert format_constant(value) == text


@given(st.lists(st.sampled_from(["x", "x2", "in_", "y", "y_value", "print"]), unique=True))
def test_variables_get_distinct_names_that_are_not_reserved(model, names):
    lines = "".join(f"{name} = Neg(1)\n" for name in names)
    example = lower(model, f"{lines}Abs(AddN([1, {', '.join(names)}])) == 1", "Abs")
    spelled = variable_names(example, snake, {"in", "y", "print"})
    calls = [step for step in example.steps if isinstance(step, ExampleCall)]
    assert {output.number for call in calls for output in call.outputs} <= spelled.keys()
    assert len(set(spelled.values()) - {"in", "y", "print"}) == len(spelled)


@given(st.binary(max_size=6) | st.text(max_size=4).map(lambda it: it.encode(errors="replace")))
def test_a_result_stays_in_its_comment(content):
    assert format_constant(Constant(DType.STRING, (), (content,))).isprintable()
