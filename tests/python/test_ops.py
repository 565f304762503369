"""Wrappers give the right values, eagerly and in graphs."""

import math
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext

import numpy as np
import pytest

from python.pytools import run_script, values


def test_mat_mul_with_an_attr(ops, compute):
    a, b = [[1.0, 2.0], [3.0, 4.0]], [[5.0, 6.0], [7.0, 8.0]]
    assert compute(lambda: ops.mat_mul(a, b)) == [[19, 22], [43, 50]]
    assert compute(lambda: ops.mat_mul(a, b, transpose_a=True)) == [[26, 30], [38, 44]]


def test_conv2d_with_an_enum_and_a_list(ops, compute):
    image = np.arange(9, dtype=np.float32).reshape(1, 3, 3, 1)
    kernel = np.ones((2, 2, 1, 1), np.float32)
    for scale in (1, 2, 3):  # oneDNN rewrites this op, so repeats take another path
        valid = compute(lambda s=scale: ops.conv2d(image * s, kernel, [1, 1, 1, 1], "VALID"))
        assert np.ravel(valid).tolist() == [n * scale for n in (8, 12, 20, 24)]
    same = compute(lambda: ops.conv2d(image, kernel, [1, 2, 2, 1], "SAME"))
    assert np.ravel(same).tolist() == [8, 7, 13, 8]


def test_lists_in_and_out(ops, compute):
    assert compute(lambda: ops.concat_v2([[1, 2], [3], [4, 5]], 0)) == [1, 2, 3, 4, 5]
    assert compute(lambda: ops.split(0, [1, 2, 3, 4, 5, 6], 3)) == [[1, 2], [3, 4], [5, 6]]
    assert compute(lambda: ops.split(0, [1, 2], 1)) == [[1, 2]]
    stitched = compute(lambda: ops.dynamic_stitch([[0, 2], [1]], [[1.5, 3.5], [2.5]]))
    assert stitched == [1.5, 2.5, 3.5]
    assert compute(lambda: ops.identity_n([1, 2.5, "a"])) == [1, 2.5, b"a"]
    assert compute(lambda: ops.unpack(np.arange(300), 300)) == list(range(300))


def test_results_have_names(ops, compute):
    top = ops.top_kv2([1.0, 9.0, 4.0], 2)
    assert isinstance(top, ops.TopKV2Result)
    assert values(top.values, top.indices) == [[9, 4], [1, 2]]
    assert compute(lambda: ops.unique_with_counts([7, 7, 8]).count) == [2, 1]


def test_strings_keep_every_byte(ops, compute):
    long = b"\xff" * 100 + b"\0"
    joined = compute(lambda: ops.string_join([[b"a\0b", ""], ["é", long]], separator="\0"))
    assert joined == [b"a\0b\0\xc3\xa9", b"\0" + long]


def test_single_and_list_outputs(tfsdk, ops, dt):
    dtypes = [dt.FLOAT32, dt.STRING]
    ops.ordered_map_stage(42, [0, 1], [1.5, "x"], dtypes, shared_name="mixed")
    result = ops.ordered_map_unstage_no_key([0, 1], dtypes, shared_name="mixed")
    assert values(result.key, *result.values) == [42, 1.5, b"x"]


def test_empty_lists(ops, compute):
    def parse():
        parsed = ops.parse_example_v2([b""], [], [], ["x"], [], [[7.5]], 0, [], [], [], [[1]])
        assert parsed.sparse_indices == parsed.ragged_values == []
        return parsed.dense_values

    assert compute(parse) == [[[7.5]]]
    assert compute(lambda: ops.string_format([], template="plain")) == b"plain"
    assert compute(lambda: ops.squeeze([[1]], axis=[])) == 1


def test_attr_kinds(ops, dt, compute):
    assert compute(lambda: ops.leaky_relu(-8.0, alpha=0.25)) == -2
    assert compute(lambda: ops.bucketize([0.0, 2.0, 9.0], [1.5, 2.5])) == [0, 1, 2]
    assert compute(lambda: ops.cast(2.75, np.int64)) == 2
    assert compute(lambda: ops.const([[b"a", b"\0"]], dt.STRING)) == [[b"a", b"\0"]]
    for shape in (None, [None, 2], (-1, 2), np.array([1, 2])):
        assert compute(lambda s=shape: ops.placeholder_with_default([[1, 2]], s)) == [[1, 2]]
    ngrams = compute(
        lambda: ops.string_n_grams(["a", "b"], [0, 2], "+", [2], "", "", 0, False).ngrams
    )
    assert ngrams == [b"a+b"]


def test_a_tensor_attr_and_its_default(ops):
    image = np.full((1, 1, 1, 4), np.nan, np.float32)
    red = np.array([255, 0, 0, 255], np.uint8)
    default, same, other = (
        values(ops.image_summary("tag", image, **attrs))
        for attrs in ({}, {"bad_color": red}, {"bad_color": red[::-1] // 2})
    )
    assert default == same != other


def test_repeated_calls_follow_each_change(tfsdk, ops, dt):
    strides = [1, 1, 1, 1]
    image = tfsdk.constant(np.ones((1, 4, 4, 1), np.float32))
    for step in (1, 2, 1):
        strides[1] = step
        assert ops.max_pool(image, [1, 1, 1, 1], strides, "SAME").shape == (1, 4 // step, 4, 1)
    for zero in (0.0, -0.0, 0.0):
        sign = math.copysign(1, zero)
        assert math.copysign(1, float(ops.mul(1.0, zero))) == sign
        assert math.copysign(1, float(ops.leaky_relu(np.float64(-1), alpha=zero))) == -sign
    for number, dtype in [(1, dt.INT32), (2**40, dt.INT64), (1, dt.INT32), (1.0, dt.FLOAT32)]:
        result = ops.add_v2(number, 1)
        assert (result.dtype, values(result)) == (dtype, number + 1)
    for count in (2, 3, 2):
        assert values(ops.add_n([1] * count)) == count


def test_a_seeded_op_goes_on_with_its_sequence(tfsdk, ops, dt):
    def draw():
        return ops.random_uniform([2], dt.FLOAT32, seed=5, seed2=6)

    with tfsdk.Graph().as_default() as graph:
        node = draw()
    with tfsdk.Session(graph) as session:
        expected = [values(session.run(node)) for _ in range(3)]
    assert [values(draw()) for _ in range(3)] == expected
    assert expected[0] != expected[1]


def test_empty_tensors(ops, dt, compute):
    for dtype in (dt.FLOAT32, dt.STRING):
        empty = np.zeros((2, 0), dtype.numpy)
        assert compute(lambda x=empty: ops.identity(x)) == [[], []]
    assert compute(lambda: ops.where([False])) == []


def test_inputs_are_never_overwritten(tfsdk, ops):
    x = tfsdk.constant([1.0, 2.0])
    for _ in range(3):
        assert values(ops.neg(x), ops.neg(5), x) == [[-1, -2], -5, [1, 2]]


def test_errors_carry_the_code_and_op(tfsdk, ops, errors, compute):
    for _ in range(2):
        with pytest.raises(errors.InvalidArgumentError) as caught:
            compute(lambda: ops.gather_v2([1, 2], [5], 0))
        assert (caught.value.code, caught.value.op) == (tfsdk.Code.INVALID_ARGUMENT, "GatherV2")
        assert "not in [0, 2)" in str(caught.value)
        assert compute(lambda: ops.gather_v2([1, 2], [1], 0)) == [2]


def test_deprecated_ops_warn_and_removed_ones_fail(tfsdk, ops, errors):
    with pytest.warns(DeprecationWarning, match="Use top_kv2 instead") as warnings:
        assert "top_kv2" in ops.top_k.__deprecated__
        with pytest.raises(errors.UnimplementedError), tfsdk.Graph().as_default():
            ops.top_k([1.0], 1)
    assert warnings[0].filename == __file__


def test_two_calls_make_two_resources(tfsdk, ops, dt, compute):
    def variables(**attrs):
        first, second = (ops.var_handle_op(dt.INT32, [], **attrs) for _ in range(2))
        with tfsdk.control_dependencies([ops.assign_variable_op(first, 1)]):
            done = ops.assign_variable_op(second, 2)
        with tfsdk.control_dependencies([done]):
            return [ops.read_variable_op(it, dt.INT32) for it in (first, second)]

    def tables(**attrs):
        pair = [ops.mutable_hash_table_v2(dt.INT64, dt.INT64, **attrs) for _ in range(2)]
        one = np.ones(1, np.int64)
        with tfsdk.control_dependencies([ops.lookup_table_insert_v2(pair[0], one, one)]):
            return list(map(ops.lookup_table_size_v2, pair))

    def queues(**attrs):
        pair = [ops.fifo_queue_v2([dt.INT32], **attrs) for _ in range(2)]
        with tfsdk.control_dependencies([ops.queue_enqueue_v2(pair[0], [5])]):
            return list(map(ops.queue_size_v2, pair))

    assert [compute(it) for it in (variables, tables, queues)] == [[1, 2], [1, 0], [1, 0]]
    assert compute(lambda: variables(shared_name="v")) == [2, 2]
    assert compute(lambda: tables(shared_name="t")) == [1, 1]
    assert compute(lambda: queues(shared_name="q")) == [1, 1]


def test_other_tables_and_iterators(tfsdk, ops, dt, compute):
    def look_up(make, value):
        table = make()
        with tfsdk.control_dependencies([ops.lookup_table_import_v2(table, [1], [value])]):
            return [ops.lookup_table_find_v2(table, 1, value), ops.lookup_table_size_v2(make())]

    def first(start):
        element = [dt.INT64], [()]
        iterator = ops.iterator_v2("", "", *element)
        started = ops.make_iterator(ops.range_dataset(start, 9, 1, *element), iterator)
        with tfsdk.control_dependencies([started]):
            return ops.iterator_get_next(iterator, *element)

    def of_tensors():
        return ops.mutable_hash_table_of_tensors_v2(dt.INT64, dt.INT64, value_shape=[2])

    assert compute(lambda: look_up(lambda: ops.hash_table_v2(dt.INT64, dt.INT64), 5)) == [5, 0]
    assert compute(lambda: look_up(of_tensors, [5, 6])) == [[5, 6], 0]
    assert compute(lambda: first(2) + first(7)) == [2, 7]


def test_variant_handles(ops, dt, compute):
    def stack():
        handle = ops.empty_tensor_list([], -1, dt.FLOAT32)
        assert handle.dtype is dt.VARIANT
        return ops.tensor_list_stack(ops.tensor_list_push_back(handle, 2.5), [], dt.FLOAT32)

    assert compute(stack) == [2.5]


def test_many_threads(tfsdk, ops):
    def work(start):
        total = tfsdk.constant(start)
        with tfsdk.Graph().as_default() if start % 2 else nullcontext():
            for _ in range(300):
                total = ops.add_v2(total, 1)
        return int(tfsdk.Session(total.operation.graph).run(total) if start % 2 else total)

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(work, range(16))) == list(range(300, 316))


def test_a_blocked_op_does_not_block_other_threads(ops, dt):
    queue = ops.fifo_queue_v2([dt.INT32], capacity=1)
    with ThreadPoolExecutor(1) as pool:
        taken = pool.submit(lambda: [int(*ops.queue_dequeue_v2(queue, [dt.INT32])) for _ in "abc"])
        for number in range(3):
            ops.queue_enqueue_v2(queue, [number])
        assert taken.result(timeout=60) == [0, 1, 2]


def test_device_scopes(bare):
    source = r"""
        import threading, tfsdk
        from tfsdk import ops

        tfsdk.configure(b"\n\x07\n\x03CPU\x10\x02")  # device_count { key: "CPU" value: 2 }
        place = lambda: print(ops.neg(1.0).device[-5:])
        print(*[name[-5:] for name in tfsdk.list_devices()])
        place()
        with tfsdk.device("cpu:1"):
            place()
            thread = threading.Thread(target=place)
            thread.start()
            thread.join()
            with tfsdk.Graph().as_default():
                place()
        place()
        for device in ("GPU:7", "/nonsense"):
            try:
                with tfsdk.device(device):
                    place()
            except tfsdk.TensorFlowError as error:
                print(error.op)
        try:
            tfsdk.configure(b"")
        except tfsdk.TensorFlowError as error:
            print(error.code.name)
    """
    expected = "CPU:0 CPU:1 CPU:0 CPU:1 CPU:0 CPU:1 CPU:0 Neg Neg FAILED_PRECONDITION"
    assert run_script(bare, source).split() == expected.split()
