import keyword
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bindgen.backend import Namer, Rules, camel, pascal, snake
from bindgen.tensorflow.locate import wheel_folder

KEYWORDS = frozenset(keyword.kwlist)
PYTHON_LIKE = Rules(snake, KEYWORDS, reserved=frozenset({"a", "a_"}))
SWIFT_LIKE = Rules(camel, KEYWORDS, frozenset({"self"}), lambda name: f"`{name}`")
GO_LIKE = Rules(pascal, digit_prefix="X")

sources = st.lists(
    st.text("aAbB_2 é>", max_size=4) | st.sampled_from(["in", "in_", "In", "self", "in2"]),
    unique=True,
    max_size=12,
)


def bare(name):
    return name.strip("`")


def assign(rules, names, namer=None):
    return (namer or Namer()).scope("s", bare).assign(rules, {name: name for name in names})


@pytest.mark.parametrize(
    ("name", "spellings"),
    [
        ("Conv2DBackpropInputV2", "conv2d_backprop_input_v2 conv2DBackpropInputV2"),
        ("AvgPool3D", "avg_pool3d avgPool3D"),
        ("LSTMBlockCell", "lstm_block_cell lstmBlockCell"),
        ("FFT2D", "fft2d fft2D"),
        ("TopKV2", "top_kv2 topKV2"),
    ],
)
def test_casings(name, spellings):
    assert [snake(name), camel(name), pascal(name)] == [*spellings.split(), name]


def test_snake_case_follows_tensorflows_own(tensorflow_library):
    exported = re.compile(r'^\w+ = tf_export\("raw_ops\.(\w+)"\)\(_ops\.to_raw_op\((\w+)\)', re.M)
    modules = (wheel_folder() / "python/ops").glob("gen_*.py")
    pairs = [pair for module in modules for pair in exported.findall(module.read_text())]
    assert len(pairs) > 1200
    assert [pair for pair in pairs if snake(pair[0]) != pair[1].strip("_")] == []


def test_an_escape_never_displaces_a_natural_name():
    assert assign(PYTHON_LIKE, ["in", "in_"]) == {"in": "in2", "in_": "in_"}
    assert assign(PYTHON_LIKE, ["myField", "my_field"]) == {
        "my_field": "my_field",
        "myField": "my_field2",
    }


def test_backticks_do_not_make_a_name_distinct():
    assert assign(SWIFT_LIKE, ["in", "in_", "self"]) == {
        "in": "`in`",
        "in_": "in2",
        "self": "self_",
    }


def test_earlier_claims_win_and_later_ones_fall_back_or_drop():
    namer = Namer()
    scope = namer.scope("s")
    scope.assign(GO_LIKE, {"BlurMode": "BlurMode"})
    option = scope.assign(GO_LIKE, {"Blur.mode": "Blur_mode"}, {"Blur.mode": ["Blur_with_mode"]})
    assert option == {"Blur.mode": "BlurWithMode"}
    assert scope.offer(GO_LIKE, {"A.x": "blur_mode", "A.y": "free"}) == {"A.y": "Free"}
    assert [(c.op, c.reason) for c in namer.changes] == [("Blur", "collision"), ("A", "dropped")]


@given(sources, st.sampled_from([PYTHON_LIKE, SWIFT_LIKE, GO_LIKE]), st.randoms())
def test_names_are_valid_distinct_and_independent_of_order(names, rules, rng):
    assigned = assign(rules, names)
    assert assigned.keys() == set(names)
    assert len(set(map(bare, assigned.values()))) == len(names)
    for name in assigned.values():
        assert re.fullmatch(r"[A-Za-z_]\w*", bare(name), re.ASCII)
        assert name not in rules.keywords | rules.reserved
    rng.shuffle(names)
    assert assign(rules, names) == assigned


@given(sources, sources)
def test_a_lock_keeps_every_name_whatever_is_added(old, added):
    before = assign(PYTHON_LIKE, old)
    after = assign(PYTHON_LIKE, {*old, *added}, Namer({"s": before}))
    assert before.items() <= after.items()
    assert len(set(after.values())) == len(after)
