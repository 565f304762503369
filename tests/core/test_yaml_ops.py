import json
import random
import sys
from pathlib import Path

import pytest

import bindgen
from bindgen.backend import ShapeKind, ShapeRule, Unsupported, registration
from core.helpers import model_text, only_error, write
from random_ops import random_ops
from support import HARD_OPS, run

SPEC = """\
format: 1
ops:
  Blend:
    summary: Blends tensors.
    stateful: yes
    inputs:
      - x: N * T
      - "mask: Ref(bool)"
    outputs:
      y: T
      size: int32
      rest: Tout
    attrs:
      - "T: {float, int32} = DT_FLOAT"
      - N: int
      - Tout: list(type) >= 0
      - U: {quantizedtype, float32}
      - on: bool = true
      - no: float = 1e-7
      - mode: "{'a,b', 'c}'} = 'a,b'"
      - sizes: list(int) >= 1 = [1, -2]
    docs:
      x: The layers.
    shape:
      y: same_as(x)
      size: scalar
"""


def load_spec(text):
    return bindgen.load(ops=write("ops.yaml", text)).ops[0]


def test_a_spec_gives_the_op():
    op = load_spec(SPEC)
    assert (op.summary, op.is_stateful) == ("Blends tensors.", True)
    assert op.inputs[0].description == "The layers."
    assert op.shape_rules == (
        ShapeRule(ShapeKind.SAME_AS, input="x"),
        ShapeRule(ShapeKind.FIXED),
        ShapeRule(ShapeKind.UNKNOWN),
    )
    assert registration(op) == (
        ("x: N * T", "mask: Ref(bool)"),
        ("y: T", "size: int32", "rest: Tout"),
        (
            "T: {float, int32} = DT_FLOAT",
            "N: int >= 1",
            "Tout: list(type) >= 0",
            "U: {qint8, quint8, qint32, qint16, quint16, float}",
            "on: bool = true",
            "no: float = 1e-07",
            "mode: {'a,b', 'c}'} = 'a,b'",
            "sizes: list(int) >= 1 = [1, -2]",
        ),
    )


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + SPEC.replace("\n", "\r\n").rstrip(),
        "---\n# é\n" + SPEC.replace("\n", "  # why\n") + "...\n",
        SPEC.replace("  Blend:", "  - name: Blend"),
        SPEC.replace("    summary: Blends tensors.", "    <<: {summary: Blends tensors.}"),
    ],
)
def test_other_spellings_give_the_same_op(text):
    assert model_text(ops=write("A.YML", text)) == model_text(ops=write("b.yaml", SPEC))


@pytest.mark.parametrize(
    ("old", "new", "code", "line", "words"),
    [
        ("format: 1", "format: 2", "unknown-format", 1, "upgrade"),
        ("Blend:", "blend:", "invalid-name", 3, "upper case"),
        ("summary:", "sumary:", "unknown-key", 4, 'did you mean "summary"'),
        ("stateful: yes", "summary: Again.", "duplicate-key", 5, "line 4"),
        ("stateful: yes", "stateful: maybe", "invalid-value", 5, "true or false"),
        ("    stateful", "\tstateful", "syntax", 5, "tabs"),
        ("stateful: yes", "stateful:\xa0yes", "syntax", 6, "no-break space"),
        ("x: N * T", "x: N * V", "unknown-attr", 7, '"V"'),
        ("x: N * T", "x: M * T", "unknown-attr", 7, '"M"'),
        ("x: N * T", "x: N * Tout", "invalid-arg", 7, "exactly one type"),
        ("x: N * T", "X: N * T", "invalid-name", 7, "lower-case"),
        ("size: int32", "size: itn32", "unknown-attr", 11, 'did you mean "int32"'),
        ('"T: {float, int32} = DT_FLOAT"', "T: {float} = DT_FLOAT", "syntax", 14, "quotes"),
        ("= DT_FLOAT", "= DT_INT64", "invalid-default", 14, "outside the allowed"),
        ("N: int", "N: int >= -1", "invalid-attr", 15, "negative"),
        ("N: int", "N: integer", "invalid-spec", 15, "not a type"),
        ("on: bool", "float: bool", "invalid-name", 18, "dtypes"),
        ("= true", "= 3", "invalid-value", 18, "true or false"),
        ("1e-7", "1e-7 list{}", "duplicate-field", 19, "keep one"),
        ("[1, -2]", "[]", "invalid-default", 21, "minimum of 1"),
        ("x: The", "z: The", "unknown-arg", 23, '"z"'),
        ("same_as(x)", "same_as(q)", "unknown-arg", 25, '"q"'),
        ("size: scalar", "size: [-2]", "invalid-value", 26, "0 or more"),
    ],
)
def test_a_faulty_spec_is_an_error_at_its_line(old, new, code, line, words):
    found = only_error(load_spec, SPEC.replace(old, new))
    assert (found.code, found.location.line) == (code, line)
    assert words in str(found)


def registrable(ops):
    for op in ops:
        try:
            yield op, registration(op)
        except Unsupported:
            continue


@pytest.mark.slow
def test_tensorflow_and_yaml_read_each_declaration_as_the_same_op(tensorflow_library):
    rng = random.Random(1)
    randoms = write("r.pbtxt", "".join(op.definition(rng) for op in random_ops(rng, 300)))
    sources = [[HARD_OPS, write("s.yaml", SPEC)], [randoms], []]
    ops = [op for source in sources for op in bindgen.load(ops=source).ops]
    chosen = {f"Copy{index}": pair for index, pair in enumerate(registrable(ops))}
    assert len(chosen) > 1700
    specs = {name: declared._asdict() for name, (_, declared) in chosen.items()}
    spec_file = write("copies.yaml", json.dumps({"ops": specs}))
    script = Path(__file__).with_name("register_ops.py")
    run(sys.executable, script, tensorflow_library, spec_file, "registry.binpb")

    for source in (spec_file, "registry.binpb"):
        model = bindgen.load(ops=source)
        for name, (op, declared) in chosen.items():
            assert registration(model.op(name)) == declared, op.name
            assert repr([a.default for a in model.op(name).attrs]) == repr(
                [a.default for a in op.attrs]
            )
