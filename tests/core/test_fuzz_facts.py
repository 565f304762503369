"""Seeded random facts and rules. Each is refused at its line, or else every target renders it."""

import compileall
import json
import os
import random

import pytest

import bindgen
from core.helpers import only_error, write

ROUNDS = int(os.environ.get("BINDGEN_FUZZ_ROUNDS", "300"))
SIGNATURE = {
    "inputs": ["x: T", "xs: N * T", "mixed: Tin", "handle: resource"],
    "outputs": ["y: T", "ys: Tout", "made: resource"],
    "attrs": [
        *("T: {float, int32}", "N: int", "Tin: list(type) >= 0", "Tout: list(type)", "f: func"),
        *("fs: list(func)", "k: int = 1", "ks: list(int) = []", "shared_name: string = ''"),
        "shapes: list(shape) = []",
    ],
}
PLAIN = {"inputs": ["x: T"], "outputs": ["y: T"], "attrs": ["T: type", "k: int = 1"]}
NAMES = "x x x xs mixed handle y ys k ks f fs T N shared_name shapes grad.y grad.ys given.y".split()
ATOMS = [
    *NAMES,
    *("0", "1", "-1", "2.5", "1e999", "9223372036854775807", "true", "none", "nan", "float", "[]"),
    *("'a'", "'\\0\\udc80\"*/'", "b'\\xff'", "1j", "...", "resource", "attrs", "grad", "é"),
]
FORMS = [
    *(f"(@ {symbol} @)" for symbol in "+ - * / // % ** == != < >= and or in is".split()),
    *("-@", "(not @)", "(@ if @ else @)", "[@]", "[@, @]", "[*@, @]", "@[@]", "@[@:]", "(@).y"),
    *("[@ for x in @]", "[x for x in @ if @]", "[@ for x, k in zip(@, @)]", "{@: @}", "f'{@}'"),
    *(f"{name}(@)" for name in "len range dtype dims fail parts int64 rank size conj".split()),
    *(f"{name}(@)" for name in "is_sparse join product Neg AddN Qr Shape mine string".split()),
    *(f"{name}(@, @)" for name in "constant split call dim unbroadcast Mul ConcatV2".split()),
    *("sparse(@, @, @)", "pullback(@, @, @)", "function(@, lambda xs: @)", "Cast(@, DstT=@)"),
    *("Sum(@, @, keep_dims=@)", "Const(value=@, dtype=@)", "Pack(@, **attrs)", "Fill(@, @)"),
    *("EnsureShape(@, shape=@)", "PartitionedCall(@, Tout=@, f=@)", "Split(@, @, num_split=@)"),
]
PARTS = [*NAMES[2:6], "int64", "unshaped(mixed)", "rows(xs)", "elements(x)", "results(f)"]
PARTS += ["results(fs)", "types(Tout)", "types(T)", "types(Tin)", "dataset(Tout)", "rows(k)"]
OPS = ["DestroyResourceOp", "AnonymousHashTable", "QueueCloseV2", "NoOp", "AddV2", "Assign", "No"]
TENSORS = (
    "1 [] [[1],[2]] [[1],2] [1,2.5] -0.0 nan 1e39 1+2j true uint8(300) int64([1]) (1,2)".split()
)
TENSORS += ["'é\\n*/```'", "b'\\xff'", "['a',1]", "2147483648", "double(inf)"]
JUNK = [None, "", 1, True, [], [[]], {}, {"x": []}, ["x", "x"], "none"]


def formula(rng, depth=2):
    if rng.random() > 0.45 * depth:
        return rng.choice(ATOMS)
    first, *rest = rng.choice(FORMS).split("@")
    return first + "".join(formula(rng, depth - 1) + piece for piece in rest)


def some(rng, **choices):
    return {key: rng.choice(values) for key, values in choices.items() if rng.random() < 0.6}


def gradient(rng):
    rule = dict.fromkeys(("x", "xs", "mixed", "handle"), "none")
    rule[rng.choice(["x", "x", "xs"])] = formula(rng)
    return rule | {"ignores": ["f", "fs", "k", "ks", "shared_name", "shapes"]}


def function(rng):
    parts = [rng.sample(PARTS, rng.randrange(3)) for _ in range(2)]
    keys = {"captures": ["mixed", "mixed", "xs"], "returns_captures": [True, False]}
    use = some(rng, arguments=parts, results=parts, result_shapes=["shapes"], **keys)
    return dict.fromkeys(rng.sample(["f", "fs"], rng.randint(1, 2)), use)


def example(rng):
    def value():
        return rng.choice(TENSORS) if rng.random() < 0.8 else formula(rng, 1)

    first = rng.choice(["", f"x = {value()}\n", f"x = Identity({value()})\n"])
    attr = value() if rng.random() < 0.1 else "2"
    return f"{first}Plain({'x' if first else value()}, k={attr}) == {value()}"


FACTS = {
    "gradient": gradient,
    "requires": lambda rng: [formula(rng)],
    "examples": example,
    "functions": function,
    "resource": lambda rng: some(rng, **{rng.choice(["twin", "freed_by", "anonymous_name"]): OPS}),
    "overwrites": lambda rng: rng.sample(NAMES[:7], 2),
    "lends": lambda rng: rng.sample(["y", "ys", "made", "x"], 2),
    "needs_value": lambda rng: rng.choice(["handle", "x"]),
}


def spec(ops):
    lines = "".join(f"  {name}: {json.dumps(op, ensure_ascii=False)}\n" for name, op in ops.items())
    return write("ops.yaml", f"ops:\n{lines}")


@pytest.mark.slow
@pytest.mark.parametrize("key", FACTS)
def test_a_fact_is_refused_at_its_line_or_rendered(key):
    rng, accepted, refused = random.Random(key), {}, 0
    helpers = write("helpers.yaml", "helpers:\n  mine(a): a if a is none else [a, a][0]")
    for index in range(ROUNDS // (1 if key in ("gradient", "requires", "examples") else 5)):
        value = rng.choice(JUNK) if rng.random() < 0.1 else FACTS[key](rng)
        name = f"Op{index}"
        value = value.replace("Plain", name) if isinstance(value, str) else value
        op = {name: (PLAIN if key == "examples" else SIGNATURE) | {key: value}}
        try:
            bindgen.load(ops=spec(op), api_defs=helpers)
            accepted |= op
        except bindgen.BindgenError as failure:
            refused += 1
            for found in failure.diagnostics:
                assert found.location.file == "ops.yaml" and found.location.line and found.hint, (
                    value,
                    found,
                )
    assert accepted and refused
    assert bindgen.generate(ops=spec(accepted), api_defs=helpers).warnings == ()
    assert compileall.compile_dir("sdk/python", quiet=1)


def doubling(first, step):
    lets = {"a0": first} | {f"a{i + 1}": step.replace("@", f"a{i}") for i in range(60)}
    return {"let": lets, "x": "grad.y * constant(a60, float)"}


@pytest.mark.parametrize(
    "rule",
    [
        doubling("3", "@ * @"),
        doubling("'ab'", "@ + @"),
        doubling("1", "[@, @]"),
        {"x": "grad.y * len('a' * 999999999999)"},
        {"x": "grad.y * (9223372036854775807 + 1)"},
        {"x": "-" * 5000 + "x"},
        {"x": "x" + " + x" * 2400},
    ],
)
def test_a_rule_that_grows_without_bound_is_refused(rule):
    ops = spec({"A": {"inputs": ["x: float"], "outputs": ["y: float"], "gradient": rule}})
    assert only_error(bindgen.load, ops=ops).code in ("limit", "invalid-rule")
