"""Values go into and out of tensors unchanged, or not at all."""

import copy
import gc
import math
import pickle
from fractions import Fraction

import ml_dtypes
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from python.pytools import values

NUMBERS = ["int8", "uint8", "int32", "uint32", "int64", "uint64", "float16", "float32", "float64"]


def test_every_dtype_round_trips(tfsdk, ops, dt):
    for dtype in set(dt) - {dt.STRING, dt.RESOURCE, dt.VARIANT}:
        for value in ([[1, 0]], np.array([[1, 0]], dtype.numpy), np.array([[1.0, 0.0]])):
            tensor = ops.identity(tfsdk.constant(value, dtype))
            assert (tensor.dtype, tensor.shape) == (dtype, (1, 2))
            assert tensor.numpy().dtype == dtype.numpy
            assert tensor.numpy().tolist() == [[1, 0]]


def test_tensorflow_reads_narrow_floats_as_numpy_does(ops, dt):
    for kind in (np.float16, ml_dtypes.bfloat16, ml_dtypes.float8_e5m2):
        assert values(ops.cast(np.array([1.5, -0.25], kind), dt.FLOAT32)) == [1.5, -0.25]


@pytest.mark.parametrize(
    ("value", "dtype"),
    [
        (True, "bool"),
        (1, "int32"),
        ([1, 2**31], "int64"),
        (2**63, "uint64"),
        ([1, 2.5], "float32"),
        ([16777217, 0.5], "float64"),
        (1j, "complex64"),
        ([], "float32"),
        (range(3), "int32"),
        (np.float64(0.1), "float64"),
        ([np.int8(1), np.int8(2)], "int8"),
        ([np.arange(2), np.arange(2)], "int64"),
        (np.arange(6, dtype=">i2").reshape(2, 3).T, "int16"),
        (np.zeros((2, 0, 3)), "float64"),
    ],
)
def test_natural_dtypes(tfsdk, value, dtype):
    tensor = tfsdk.constant(value)
    assert str(tensor.dtype) == dtype
    assert tensor.shape == np.shape(value)
    assert values(tensor) == np.array(value).tolist()


def test_strings(tfsdk, dt):
    assert values(tfsdk.constant([["é", b"a\0"]])) == [[b"\xc3\xa9", b"a\0"]]
    for dtype in (str, object, bytes):
        assert values(tfsdk.constant(np.array([["a", "bc"]], dtype))) == [[b"a", b"bc"]]
    assert values(tfsdk.constant(np.array("a"))) == b"a"
    assert tfsdk.constant([[]], dt.STRING).numpy().shape == (1, 0)


def test_python_values_follow_the_op(tfsdk, ops, dt):
    wide = tfsdk.constant(1.0, dt.FLOAT64)
    assert values(ops.mul(wide, 0.1), ops.mul(0.1, wide)) == [0.1, 0.1]
    assert ops.add_v2(np.uint8(1), 2).dtype is dt.UINT8
    assert ops.add_v2(wide, np.arange(2)).dtype is dt.FLOAT64
    assert ops.concat_v2([[1], tfsdk.constant([2], dt.INT8)], 0).dtype is dt.INT8
    assert values(ops.add_v2(1, 2.5), ops.sqrt(4), ops.add_v2(True, 1)) == [3.5, 2, 2]
    assert values(ops.sparse_to_dense([1], [3], [2**40], 0)) == [0, 2**40, 0]
    assert values(ops.decode_raw("a", dt.UINT8)) == [97]


def test_python_values_follow_a_resource(tfsdk, ops, dt, compute):
    def build(dtype):
        variable = ops.var_handle_op(dtype, [])
        table = ops.mutable_hash_table_v2(dt.INT64, dtype)
        queue = ops.fifo_queue_v2([dtype, dt.INT8])
        done = [
            ops.assign_variable_op(variable, 0.1),
            ops.lookup_table_insert_v2(table, [1], [0.1]),
            ops.queue_enqueue_v2(queue, [0.1, 1]),
        ]
        with tfsdk.control_dependencies(done):
            return [
                ops.read_variable_op(variable, dtype),
                ops.lookup_table_find_v2(table, 1, 0),
                ops.queue_dequeue_v2(queue, [dtype, dt.INT8])[0],
            ]

    for dtype in (dt.FLOAT32, dt.FLOAT64, dt.FLOAT32):
        assert compute(lambda it=dtype: build(it)) == [float(dtype.numpy.type(0.1))] * 3
    with pytest.raises(tfsdk.TensorFlowError, match="AssignVariableOp"):
        compute(lambda: ops.assign_variable_op(ops.var_handle_op(dt.INT8, []), ops.neg(1.0)))


def test_lists_of_tensors_are_stacked(tfsdk, ops, compute):
    assert compute(lambda: ops.reshape([1, 2, 3, 4], [ops.neg(-2), -1])) == [[1, 2], [3, 4]]
    assert compute(lambda: tfsdk.constant([[ops.neg(1.5), 2], [3, 4]])) == [[-1.5, 2], [3, 4]]


@pytest.mark.parametrize(
    ("value", "dtype"),
    [
        (2.5, "int32"),
        (2**31, "int32"),
        (-1, "uint8"),
        (math.nan, "int64"),
        (16777217, "float32"),
        ([0.5, 2**53 + 1], "float64"),
        (10**400, "float64"),
        (1e39, "float32"),
        (1e5, "float16"),
        (1e39, "bfloat16"),
        (257, "bfloat16"),
        (1000.0, "float8_e4m3fn"),
        (7.5, "float4_e2m1fn"),
        (8, "int4"),
        (1.5, "int4"),
        (1 + 1j, "float32"),
        (1e39j, "complex64"),
        (2, "bool"),
        ("1", "int32"),
        (1, "string"),
        (1, "resource"),
        (np.array([2**40]), "int32"),
        (np.array([-1], np.int8), "uint8"),
        (np.array([2**63 - 1]), "float64"),
        (np.array([1.5]), "int32"),
        (np.array([1e300]), "float32"),
        (np.array([1j]), "float64"),
    ],
)
def test_losses_are_errors(tfsdk, ops, dt, value, dtype):
    with pytest.raises(tfsdk.ConversionError):
        tfsdk.constant(value, dt[dtype.upper()])


def test_a_loss_in_an_op_names_the_input(tfsdk, ops):
    integer, single = tfsdk.constant(1), tfsdk.constant(1.0)
    assert values(ops.add_v2(integer, 2.0)) == 3
    with pytest.raises(tfsdk.ConversionError, match=r"AddV2: input y: int32 cannot hold 2\.5"):
        ops.add_v2(integer, 2.5)
    with pytest.raises(tfsdk.ConversionError, match="cast the array"):
        ops.add_v2(single, np.array([0.1]))
    assert values(tfsdk.constant(np.array(0.1), np.float32)) == np.float32(0.1)


@pytest.mark.parametrize(
    "value",
    [
        None,
        {1: 2},
        {1},
        [[1], [2, 3]],
        [1, [2]],
        [1, "a"],
        2**64,
        "\ud800",
        Fraction(1, 3),
        np.array(["2020-01-01"], "datetime64[D]"),
        np.array([None]),
        np.ma.array([1, 2], mask=[0, 1]),
        np.zeros(1, np.longdouble),
    ],
)
def test_what_is_no_tensor(tfsdk, value):
    with pytest.raises(tfsdk.ConversionError):
        tfsdk.constant(value)


@given(st.sampled_from(NUMBERS).flatmap(lambda it: arrays(it, 2)), st.sampled_from(NUMBERS))
def test_an_array_converts_exactly_when_it_can(tfsdk, ops, array, target):
    with np.errstate(all="ignore"):
        cast = array.astype(target)
    pairs = zip(array.tolist(), cast.tolist(), strict=True)
    is_exact = all(a == b or (math.isnan(a) and math.isnan(b)) for a, b in pairs)
    sibling = tfsdk.constant(np.zeros(0, target))
    if is_exact:
        np.testing.assert_array_equal(ops.concat_v2([sibling, array], 0), cast)
    else:
        with pytest.raises(tfsdk.ConversionError):
            ops.concat_v2([sibling, array], 0)


def test_numpy_is_a_read_only_view_that_outlives_its_tensor(tfsdk):
    source = np.arange(100_000.0)
    tensor = tfsdk.constant(source)
    source[0] = 7
    view = np.asarray(tensor)
    assert np.shares_memory(view, tensor.numpy())
    with pytest.raises(ValueError, match="WRITEABLE"):
        view.flags.writeable = True
    duplicate = np.array(tensor)
    duplicate[1] = 7
    del tensor
    gc.collect()
    tfsdk.constant(np.ones(100_000))
    np.testing.assert_array_equal(view, np.arange(100_000.0))


def test_a_view_of_a_variable_keeps_its_value(ops, dt):
    variable = ops.var_handle_op(dt.INT32, [2])
    ops.assign_variable_op(variable, [1, 2])
    before = ops.read_variable_op(variable, dt.INT32).numpy()
    ops.assign_add_variable_op(variable, [5, 5])
    ops.resource_scatter_update(variable, [0], [9])
    assert before.tolist() == [1, 2]
    assert values(ops.read_variable_op(variable, dt.INT32)) == [9, 7]


def test_printing(tfsdk, ops, dt):
    assert repr(tfsdk.constant([[1, 2], [3, 4]])) == (
        "Tensor([[1, 2],\n        [3, 4]], shape=(2, 2), dtype=int32)"
    )
    assert str(tfsdk.constant("a")) == "Tensor(b'a', shape=(), dtype=string)"
    assert repr(ops.var_handle_op(dt.INT32, [])) == "Tensor(shape=(), dtype=resource)"
    assert len(repr(tfsdk.constant(np.zeros(10**6)))) < 100
    with tfsdk.Graph().as_default():
        x = ops.placeholder(dt.BOOL, shape=[None], name="x")
    assert repr(x) == "Tensor('x:0', shape=(-1,), dtype=bool)"


def test_python_protocols(tfsdk, ops, errors):
    assert [bool(ops.less(2, 1)), int(ops.neg(2)), float(ops.neg(0.5))] == [False, -2, -0.5]
    assert "abc"[tfsdk.constant(1)] == "b"
    for tensor in (tfsdk.constant([1, 2]), tfsdk.constant(["a"])):
        for duplicate in (copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))):
            assert values(duplicate(tensor)) == values(tensor)
    error = pickle.loads(pickle.dumps(errors.NotFoundError("gone", "Op")))
    assert str(error) == "Op: gone [NOT_FOUND]"


def test_ops_that_work_in_place_change_no_tensor(tfsdk, ops, dt):
    def update(x):
        return ops.inplace_add(ops.reshape(x, [1]), [0], [100.0])

    spec = tfsdk.TensorSpec(dt.FLOAT32)
    with tfsdk.Graph().as_default() as graph:
        ops.identity(update(ops.placeholder(dt.FLOAT32, name="x")), name="y")

    def feeding(graph):
        return lambda x: tfsdk.Session(graph).run(graph.tensor("y"), {graph.tensor("x"): x})

    imported = tfsdk.Graph.from_graph_def(graph.to_graph_def())
    tensor = tfsdk.constant(7.0)
    view = tensor.numpy()
    for call in (update, tfsdk.Function(update, [spec]), feeding(graph), feeding(imported)):
        # The tensor of a Python scalar is kept for later calls.
        assert [values(call(x)) for x in (7.0, 7.0, 7.0, tensor)] == [[107.0]] * 4
        assert view == 7
    assert (values(ops.inplace_sub([tensor], [0], [1.0])), view) == ([6.0], 7)


@pytest.mark.parametrize("keys", [(-1, -2, 3, 4), (b"", b"-", b"a", b"b")])
def test_a_dense_table_shares_no_memory_with_tensors(ops, dt, keys):
    dtype = dt.STRING if keys[0] == b"" else dt.INT64
    empty, deleted = (np.array(key, dtype.numpy) for key in keys[:2])
    table = ops.mutable_dense_hash_table_v2(empty, deleted, dt.INT64, initial_num_buckets=4)
    exported = ops.lookup_table_export_v2(table, dtype, dt.INT64)
    ops.lookup_table_insert_v2(table, [keys[2]], [1])
    ops.lookup_table_import_v2(table, exported.keys, exported.values)
    ops.lookup_table_insert_v2(table, [keys[3]], [2])
    assert values(*exported) == [[[keys[0]]] * 4, [[0]] * 4]
    assert values(ops.lookup_table_find_v2(table, keys[2:], 0)) == [0, 2]


@pytest.mark.parametrize("rows", [[np.array([0.1]), [2]], [np.array([0.1]), np.array([2])]])
def test_an_arrays_floats_do_not_round_beside_other_values(tfsdk, ops, dt, rows):
    assert values(tfsdk.constant(rows)) == values(ops.identity(rows)) == [[0.1], [2.0]]
    with pytest.raises(tfsdk.ConversionError, match=r"float32 cannot hold 0\.1"):
        ops.add_v2(tfsdk.constant(1.0), rows)
    assert tfsdk.constant(rows, dt.FLOAT32).dtype is dt.FLOAT32
    assert tfsdk.constant([np.float32(0.1), np.float16("nan"), 0.1]).dtype is dt.FLOAT32
