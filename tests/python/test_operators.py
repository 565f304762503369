"""Operators and indexing give what NumPy gives."""

import copy
import operator
import pickle
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as npst

import bindgen
from python.pytools import run_script

BINARY = "add sub mul truediv floordiv mod pow eq ne lt le gt ge and_ or_ xor lshift rshift".split()
DTYPES = ["bool", "int8", "uint8", "int32", "int64", "float32", "float64", "complex64"]
#: NumPy's answers that TensorFlow has no kernel for. These must raise.
LACKING = {
    "b": {"floordiv", "mod", "pow", "lshift", "rshift"},
    "u": {"pow"},
    "c": {"lt", "le", "gt", "ge"},
}


def arrays(shape):
    def of(dtype):
        whole = st.integers(0 if dtype == "uint8" else -9, 9)
        elements = {"b": None, "i": whole, "u": whole}.get(dtype[0], whole.map(lambda n: n / 2))
        return npst.arrays(dtype, shape, elements=elements)

    return st.sampled_from(DTYPES).flatmap(of)


def assert_same(tensor, expected):
    assert (tensor.dtype, tensor.shape) == (expected.dtype, expected.shape)
    np.testing.assert_allclose(tensor.numpy(), expected, rtol=1e-5, atol=1e-6)


def numpy_result(function, *operands):
    try:
        with np.errstate(divide="raise", invalid="raise", over="ignore"):
            return np.asarray(function(*operands))
    except (TypeError, ValueError, ArithmeticError):
        return None


@pytest.mark.parametrize("name", BINARY)
@settings(max_examples=60)
@given(
    arrays((2, 3)),
    arrays((3,)) | st.sampled_from([True, 2, 3, -2, 0.5, -1.5, 2.0, 1j]),
    st.booleans(),
    st.booleans(),
)
def test_binary_operators(tfsdk, name, x, y, is_swapped, as_tensor):
    def function(a, b):
        return getattr(operator, name)(*((b, a) if is_swapped else (a, b)))

    if (expected := numpy_result(function, x, y)) is None:
        return
    common = np.result_type(x, y)
    other = tfsdk.constant(y) if as_tensor and isinstance(y, np.ndarray) else y
    try:
        result = function(tfsdk.constant(x), other)
    except tfsdk.TensorFlowError:
        is_unsigned_negative = x.dtype == np.uint8 and np.ndim(y) == 0 and y == -2
        assert is_unsigned_negative or name in LACKING.get(common.kind, ())
    else:
        assert_same(result, expected)


@given(arrays((4,)), st.sampled_from([operator.neg, operator.abs, operator.invert]))
def test_unary_operators(tfsdk, x, function):
    if (expected := numpy_result(function, x)) is not None:
        assert_same(function(tfsdk.constant(x)), expected)


@pytest.mark.parametrize("right", [(3,), (3, 2), (4, 3, 2), (1, 1, 3, 1)])
@pytest.mark.parametrize("left", [(3,), (2, 3), (4, 2, 3)])
def test_matrix_products(tfsdk, left, right):
    x, y = (np.arange(np.prod(it), dtype=np.float32).reshape(it) for it in (left, right))
    assert_same(tfsdk.constant(x) @ y, np.asarray(x @ y))
    assert_same(x @ tfsdk.constant(y), np.asarray(x @ y))


def test_operators_in_every_mode(tfsdk, ops, compute):
    def build():
        x = ops.identity([-7, 7])
        return [x // 2, x % -3, 1 - x / 2, np.array([1, 2], np.int32) * x, (x > 0) & (x != 3)]

    expected = [[-4, 3], [-1, -2], [4.5, -2.5], [-7, 14], [False, True]]
    assert compute(build) == compute(tfsdk.function(build)) == expected


def test_scalars_keep_a_float_tensors_dtype(tfsdk, ops, dt):
    x = tfsdk.constant([1.0])
    for scalar in (0.1, 1 / np.sqrt(32), 0.9**1000, [np.float64(0.1)]):
        for result in (x * scalar, scalar * x, ops.mul(x, scalar)):
            assert_same(result, np.float32([scalar]).ravel())
    assert tfsdk.constant([1.0, 1e-60]).dtype is dt.FLOAT32
    assert ops.add_v2(np.ones(1, "f4"), np.ones(1, "f8")).dtype is dt.FLOAT64
    with pytest.raises(tfsdk.ConversionError, match="give a wider dtype"):
        tfsdk.constant(1e300)


def test_python_integers_that_the_dtype_cannot_hold(tfsdk):
    bytes_, floats = np.uint8([0, 255]), np.float16([3])
    for function, x in [
        (lambda x: x / 256, bytes_),
        (lambda x: x < 256, bytes_),
        (lambda x: x == -1, bytes_),
        (lambda x: 2049 / x, floats),
    ]:
        assert_same(function(tfsdk.constant(x)), function(x))


def test_operands_that_do_not_suit(tfsdk):
    x = tfsdk.constant([1])
    assert (x == None, x != object()) == (False, True)  # noqa: E711
    assert (tfsdk.constant(["a", "b"]) == "a").tolist() == [True, False]
    with pytest.raises(TypeError):
        x + None
    with pytest.raises(tfsdk.ConversionError, match="cast one"):
        _ = x < np.uint64([1])


def test_an_sdk_of_one_op_has_operators_and_gradients(tmp_path, tensorflow_library):
    bindgen.generate(targets=["python"], out=tmp_path, include=["Sin"])
    source = """
        import tfsdk
        x = tfsdk.Variable([0.0, 1.0])
        with tfsdk.GradientTape() as tape:
            y = (tfsdk.ops.sin(x) * 3 + x**2)[0]
        print(tape.gradient(y, x).tolist(), tfsdk.ops.__all__)
    """
    assert run_script(tmp_path / "python", source) == "[3.0, 0.0] ['sin']\n"
    assert "Conv2D" not in (tmp_path / "python/tfsdk/_rules/gradients.py").read_text()


ARRAY = np.arange(120, dtype=np.int32).reshape(2, 3, 4, 5)
bounds = st.none() | st.integers(-6, 6) | st.just(10**30)
items = st.one_of(
    st.integers(-3, 2),
    st.builds(slice, bounds, bounds, st.none() | st.sampled_from([1, 2, -1, -3])),
    st.sampled_from([None, ..., slice(None), True, np.int8(1), [], [1, -1], [[0], [1]]]),
    st.sampled_from([(2,), (3,), (2, 3), (3, 4)]).flatmap(lambda it: npst.arrays(bool, it)),
)


@settings(max_examples=600)
@given(st.lists(items, max_size=4).map(tuple), st.booleans())
def test_indexing(tfsdk, key, is_traced):
    def pick(x):
        return x[key]

    function = tfsdk.function(pick) if is_traced and len(key) == 2 else pick
    try:
        expected = np.asarray(ARRAY[key])
    except IndexError:
        with pytest.raises((IndexError, tfsdk.errors.InvalidArgumentError)):
            # An index that picks nothing need not be in range.
            if not function(tfsdk.constant(ARRAY)).size:
                raise IndexError from None
    else:
        assert_same(function(tfsdk.constant(ARRAY)), expected)


def test_tensors_as_indices_in_a_loop(tfsdk, ops):
    x = tfsdk.constant(ARRAY)

    def step(i, total):
        return i + 1, total + x[0, i, 0, 0] + x[:, i][1, 0, 0] + x[:, i, 1][0, 0] + x[0, 0, 0, i:][
            0
        ]

    expected = sum(ARRAY[0, i, 0, 0] + ARRAY[1, i, 0, 0] + ARRAY[0, i, 1, 0] + i for i in range(3))
    assert ops.while_([0, 0], lambda i, _: i < 3, step)[1].item() == expected


def test_the_protocols_of_an_array(tfsdk, ops, dt, tmp_path):
    x = tfsdk.constant([[1.5, 2], [3, 4], [5, 6]])
    assert (len(x), x.ndim, x.size, x.T.shape, 4 in x) == (3, 2, 6, (2, 3), True)
    assert [row.tolist() for row in x] == x.tolist()
    assert f"{x[0, 0]:.2f} {x[1, 1].item()}" == "1.50 4.0"
    assert x.dtype == np.float32 and np.dtype("f4") == x.dtype and x.dtype == "float32"
    assert x.dtype != np.float64 and x.astype("int8").dtype is dt.INT8
    assert {x: 1}[x] == 1
    for large in (np.zeros((2,) * 16), "a" * 10**5):
        assert len(repr(tfsdk.constant(large))) < 1000
    with pytest.raises(IndexError):
        x[3]
    with pytest.raises(TypeError):
        len(x[0, 0])
    (tmp_path / "a").write_text("text")
    assert ops.read_file(tmp_path / "a").item() == b"text"
    assert tfsdk.constant([Path("a")]).tolist() == [b"a"]


def test_dlpack(tfsdk):
    source = np.arange(6.0).reshape(2, 3).T
    tensor = tfsdk.from_dlpack(source)
    source[0, 0] = 9
    assert np.from_dlpack(tensor).tolist() == [[0, 3], [1, 4], [2, 5]]
    assert tfsdk.from_dlpack(tensor.__dlpack__()).tolist() == tensor.tolist()


def test_a_copy_of_a_variable_is_no_alias(tfsdk):
    variable = tfsdk.Variable([1.0])
    copies = [
        copy.copy(variable),
        copy.deepcopy([variable])[0],
        pickle.loads(pickle.dumps(variable)),
    ]
    variable += 1
    assert [it.tolist() for it in (variable, *copies)] == [[2], [1], [1], [1]]
    assert repr(variable) == "Variable([2.], shape=(1,), dtype=float32)"
    with pytest.raises(TypeError, match="cannot be copied"):
        copy.deepcopy(variable.handle)
    with pytest.raises(tfsdk.ConversionError, match="shape"):
        variable.assign([1.0, 2.0])


def test_a_priority_queue_takes_its_priority(ops, dt):
    queue = ops.priority_queue_v2(shapes=[[]], component_types=[dt.INT32])
    for priority in (2, 1, np.int64(3)):
        ops.queue_enqueue_v2(queue, [priority, priority * 10])
    assert [it.item() for it in ops.queue_dequeue_v2(queue, [dt.INT64, dt.INT32])] == [1, 10]
