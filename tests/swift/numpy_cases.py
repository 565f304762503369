"""Swift expressions beside the NumPy ones that must give the same tensors, on seeded inputs."""

import itertools
import json
import operator

import numpy as np

SCALARS = {
    "float32": "Float",
    "float64": "Double",
    "int32": "Int32",
    "bool": "Bool",
}
ARITHMETIC = {
    "x + y": operator.add,
    "x - y": operator.sub,
    "x * y": operator.mul,
    "x / y": operator.truediv,
    "floorDivide(x, y)": operator.floordiv,
    "x % y": operator.mod,
    "x / 2": lambda x, _: x / 2,
    "7 % y": lambda _, y: 7 % y,
    "3 - x": lambda x, _: 3 - x,
    "x ** 2": lambda x, _: x**2,
    "-x": lambda x, _: -x,
    "abs(x)": lambda x, _: abs(x),
    "matmul(x, y)": operator.matmul,
    "x .>= 1": lambda x, _: x >= 1,
}
COMPARISONS = {
    "x .== y": operator.eq,
    "x .!= y": operator.ne,
    "x .< y": operator.lt,
    "x .<= y": operator.le,
    "x .> y": operator.gt,
}
BITS = {
    "x & y": operator.and_,
    "x | y": operator.or_,
    "x ^ y": operator.xor,
    "~x": lambda x, _: ~x,
}
SHIFTS = {"x << 2": lambda x, _: x << 2, "x >> 1": lambda x, _: x >> 1}
EXPRESSIONS = {
    "float32": ARITHMETIC | COMPARISONS,
    "int32": ARITHMETIC | COMPARISONS | BITS | SHIFTS,
    "bool": COMPARISONS | BITS | {"x + y": operator.add, "x / true": lambda x, _: x / True},
}
INDICES = {
    "1": 1,
    "-1": -1,
    "1..<3": slice(1, 3),
    "0...1": slice(0, 2),
    "(-2)...": slice(-2, None),
    "..<(-1)": slice(None, -1),
    "...(-1)": slice(None),
    "2..<99": slice(2, 99),
    ".all": slice(None),
    ".stride(by: -1)": slice(None, None, -1),
    ".stride(from: 2, to: 0, by: -2)": slice(2, 0, -2),
    ".newAxis": None,
    ".ellipsis": ...,
}


def _tensor(array):
    scalars = json.dumps(array.ravel().tolist())
    kind = SCALARS[array.dtype.name]
    return f"Tensor<{kind}>(shape: {list(array.shape)}, scalars: {scalars})"


def _groups():
    """The tensors that some expressions use, and NumPy's result for each expression."""
    rng = np.random.default_rng(17)
    for dtype, expressions in EXPRESSIONS.items():
        pool = [0, 1] if dtype == "bool" else [-7, -3, -2, -1, 1, 2, 3, 5]
        x, y = (rng.choice(pool, shape).astype(dtype) for shape in ((3, 4), (4,)))
        yield {"x": x, "y": y}, {text: compute(x, y) for text, compute in expressions.items()}
    x = np.arange(60, dtype=np.int32).reshape(3, 4, 5)
    triples = [it for it in itertools.product(INDICES, repeat=3) if it.count(".ellipsis") < 2]
    chosen = [(it,) for it in INDICES] + [triples[i] for i in rng.choice(len(triples), 30)]
    yield {"x": x}, {f"x[{', '.join(it)}]": x[tuple(INDICES[i] for i in it)] for it in chosen}


def _test(index, tensors, results):
    lines = [f"let {name} = try {_tensor(value)}" for name, value in tensors.items()]
    lines += [
        f"try same({text}, {_tensor(np.asarray(value))}, {json.dumps(text)})"
        for text, value in results.items()
    ]
    return f"func testGroup{index}() throws {{\n" + "\n".join(lines) + "\n}\n"


def source():
    """One XCTest class. A result of another element type than NumPy's does not compile."""
    tests = "".join(_test(index, *group) for index, group in enumerate(_groups()))
    return f"""import TFSDK
import XCTest

private func same<T: ValueScalar>(_ ours: Tensor<T>, _ numpy: Tensor<T>, _ text: String) throws {{
  XCTAssertEqual(ours.shape, numpy.shape, text)
  XCTAssertEqual(try ours.scalars, try numpy.scalars, text)
}}

final class NumPyTests: XCTestCase {{
{tests}}}
"""
