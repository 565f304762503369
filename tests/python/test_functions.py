"""Python functions as function attrs, with captures."""

import os
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from python.pytools import values


@pytest.fixture
def one_int64(dt):
    return [dt.INT64], [()]


@pytest.fixture
def collect(ops, one_int64):
    """The elements of a dataset of int64 scalars, as one tensor."""

    def run(dataset):
        batched = ops.batch_dataset_v2(dataset, 100, False, one_int64[0], [[None]])
        return ops.dataset_to_single_element(batched, one_int64[0], [[None]])[0]

    return run


def test_if_branches_capture_different_tensors(ops, dt, compute):
    def build(condition):
        a, b = ops.neg(-10), ops.neg(-100)
        return ops.if_(
            condition, [1], [dt.INT32], lambda x: ops.add_v2(x, a), lambda x: ops.sub(x, b)
        )

    assert compute(lambda: build(True) + build(False)) == [11, -99]


def test_case_and_returned_python_values(ops, dt, compute):
    def build(index):
        outer = ops.cast(7, dt.FLOAT64)
        return ops.case(index, [], [dt.FLOAT64], [lambda: 0.1, lambda: outer])

    assert compute(lambda: build(0) + build(1)) == [0.1, 7]


def test_while_with_captures_and_a_growing_shape(ops, compute):
    def build():
        limit, item = ops.neg(-3), ops.neg([-5])
        return ops.while_(
            [0, [1]],
            lambda i, items: ops.less(i, limit),
            lambda i, items: (ops.add_v2(i, 1), ops.concat_v2([items, item], 0)),
            output_shapes=[[], [None]],
        )

    assert compute(build) == [3, [1, 5, 5, 5]]


def test_a_small_loop_may_hold_a_graphs_own_control_flow(ops, compute):
    def step(n):
        odd, even = ops.switch(n, ops.equal(ops.floor_mod(n, 2), 0))
        return ops.merge([ops.add_v2(odd, 1), ops.add_v2(even, 3)]).output

    assert compute(lambda: ops.while_([0], lambda n: ops.less(n, 10), step)) == [11]


def test_loops_that_wait_leave_threads_for_other_functions(tfsdk, ops, dt):
    queue, waiters = ops.fifo_queue_v2([dt.INT32]), os.cpu_count() + 1
    put = tfsdk.Function(lambda: ops.queue_enqueue_v2(queue, [5]))

    def wait(_):
        def take(*_):
            return ops.queue_dequeue_v2(queue, [dt.INT32])

        return ops.while_([0], lambda n: ops.equal(n, 0), take)[0].numpy()

    with ThreadPoolExecutor(waiters + 1) as pool:
        taken = pool.map(wait, range(waiters), timeout=30)
        time.sleep(0.2)
        pool.submit(lambda: [put() for _ in range(waiters)])
        try:
            assert list(taken) == [5] * waiters
        finally:
            ops.queue_close_v2(queue)


def test_for(ops, compute):
    def build():
        scale = ops.neg(-2)
        return ops.for_(0, 4, 1, [0], lambda i, total: ops.add_v2(total, ops.mul(i, scale)))

    assert compute(build) == [12]


def test_nested_functions_capture_through_each_level(ops, dt, compute):
    def build():
        bonus = ops.neg(-100)

        def step(i, total):
            is_odd = ops.equal(ops.floor_mod(i, 2), 1)
            (gain,) = ops.if_(is_odd, [], [dt.INT32], lambda: bonus, lambda: i)
            return ops.add_v2(i, 1), ops.add_v2(total, gain)

        return ops.while_([0, 0], lambda i, _: ops.less(i, 4), step)

    assert compute(build) == [4, 202]


def test_side_effects_run_in_order(tfsdk, ops, dt, compute):
    def build():
        variable = ops.var_handle_op(dt.INT32, [])

        def bump():
            ops.assign_add_variable_op(variable, 10)

        def body():
            ops.assign_variable_op(variable, 1.0)  # the capture knows its dtype
            before = ops.read_variable_op(variable, dt.INT32)
            ops.if_(True, [], [], bump, lambda: None)
            after = ops.read_variable_op(variable, dt.INT32)
            bump()
            return before, after

        results = ops.stateful_partitioned_call([], [dt.INT32] * 2, body)
        with tfsdk.control_dependencies(results):
            return [*results, ops.read_variable_op(variable, dt.INT32)]

    assert compute(build) == [1, 11, 21]


def test_map_filter_and_explicit_arguments(ops, dt, compute, one_int64, collect):
    def build():
        offset, extra = ops.cast(100, dt.INT64), ops.cast(3, dt.INT64)
        data = ops.range_dataset(0, 5, 1, *one_int64)
        data = ops.map_dataset(
            data, [extra], lambda n, k: ops.add_v2(ops.mul(n, k), offset), *one_int64
        )
        return collect(ops.filter_dataset(data, [], lambda n: ops.greater(n, 104), *one_int64))

    assert compute(build) == [106, 109, 112]


def test_other_dataset_functions(ops, dt, compute, one_int64, collect):
    def numbers(stop=4):
        return ops.range_dataset(0, stop, 1, *one_int64)

    def zero():
        return ops.cast(0, dt.INT64)

    def scan():
        return ops.scan_dataset(
            numbers(), [zero()], [], lambda s, n: [ops.add_v2(s, n)] * 2, *one_int64
        )

    def by_window():
        functions = (
            lambda n: ops.floor_mod(n, 2),
            lambda _, window: window,
            lambda _: ops.cast(2, dt.INT64),
        )
        return ops.group_by_window_dataset(numbers(), [], [], [], *functions, *one_int64)

    def by_reducer():
        functions = (lambda n: ops.floor_mod(n, 2), lambda _: zero(), ops.add_v2, ops.neg)
        return ops.group_by_reducer_dataset(numbers(), [], [], [], [], *functions, *one_int64)

    flat = compute(lambda: collect(ops.flat_map_dataset(numbers(), [], numbers, *one_int64)))
    assert flat == [0, 0, 1, 0, 1, 2]
    assert compute(lambda: ops.reduce_dataset(numbers(), [zero()], [], ops.add_v2, *one_int64)) == [
        6
    ]
    assert compute(lambda: collect(scan())) == [0, 1, 3, 6]
    assert compute(lambda: collect(by_window())) == [0, 2, 1, 3]
    assert compute(lambda: collect(by_reducer())) == [-2, -4]
    assert compute(lambda: ops.map_defun([[1, 2]], [], [dt.INT32], [()], ops.neg)) == [[-1, -2]]


def test_attrs_follow_from_the_functions(tfsdk, ops, dt, errors, compute, one_int64, collect):
    def dataset():
        pairs = ops.map_dataset(ops.range_dataset(0, 3, 1, *one_int64), [], lambda n: (n, [0.5]))
        assert [(it.dtype, it.shape) for it in pairs.spec.elements] == [
            *((dt.INT64, ()), (dt.FLOAT32, (1,)))
        ]
        return ops.flat_map_dataset(pairs, [], lambda n, _: ops.range_dataset(0, n, 1, *one_int64))

    assert compute(lambda: collect(dataset())) == [0, 0, 1]
    assert compute(lambda: ops.case(1, [2], branches=[ops.neg, lambda _: 5])) == [5]
    with pytest.raises(errors.InvalidArgumentError, match="else_branch returns"):
        ops.if_(True, [1], then_branch=ops.neg, else_branch=lambda x: x > 0)
    with pytest.raises(tfsdk.ConversionError, match="else_branch must be given"):
        ops.if_(True, [1], then_branch=ops.neg)


def test_batch_function_and_remote_call(tfsdk, ops, dt, compute):
    def add(x):
        return ops.add_v2(x, offset)

    offset = tfsdk.constant(10)
    target = tfsdk.list_devices()[0]
    assert compute(lambda: ops.batch_function([[1, 2]], [], add, 1, 2, 0, [dt.INT32])) == [[11, 12]]
    assert compute(lambda: ops.remote_call(target, [1], [dt.INT32], add)) == [11]


def test_one_shot_iterators_are_distinct(ops, compute, one_int64):
    def first_element(start):
        iterator = ops.one_shot_iterator(
            lambda: ops.range_dataset(start, 9, 1, *one_int64), *one_int64
        )
        return ops.iterator_get_next(iterator, *one_int64)[0]

    assert compute(lambda: [first_element(start) for start in (3, 3, 5)]) == [3, 3, 5]


def test_elements_of_slices_and_text_files(ops, dt, compute, one_int64, collect, tmp_path):
    (tmp_path / "lines").write_text("12\n34\n")

    def parse(dataset):
        to_number = lambda text: ops.string_to_number(text, out_type=dt.INT64)  # noqa: E731
        return collect(ops.map_dataset(dataset, [], to_number, *one_int64))

    assert compute(lambda: parse(ops.text_line_dataset(str(tmp_path / "lines"), "", 0))) == [12, 34]
    assert compute(lambda: parse(ops.tensor_slice_dataset([["5", "6"]], [()]))) == [5, 6]


def test_a_function_is_traced_once(tfsdk, ops, dt, compute):
    traces = []
    offset = tfsdk.constant(0.5)

    def body(x):
        traces.append(x.shape)
        return ops.add_v2(x, offset)

    function = tfsdk.Function(body, [tfsdk.TensorSpec(dt.FLOAT32, [None])])
    assert function.outputs == [tfsdk.TensorSpec(dt.FLOAT32, (-1,))]
    assert compute(lambda: function([1, 2])) == [1.5, 2.5]
    other = tfsdk.constant([9.0])
    for condition, expected in [(True, 3.5), (False, 9)]:
        assert compute(
            lambda c=condition: ops.if_(c, [[3.0]], [dt.FLOAT32], function, lambda _: other)
        ) == [[expected]]
    assert compute(lambda: function([4])) == [4.5]
    assert traces == [(-1,)]
    with pytest.raises(tfsdk.ConversionError, match="shape"):
        function(1.0)


def test_each_call_of_a_function_makes_its_own_variable(tfsdk, ops, dt, compute):
    def make(value):
        variable = ops.var_handle_op(dt.INT32, [])
        ops.assign_variable_op(variable, value)
        return variable

    function = tfsdk.Function(make, [tfsdk.TensorSpec(dt.INT32)])

    def build():
        first, second = function(1), function(2)
        with tfsdk.control_dependencies([first, second]):
            return [ops.read_variable_op(it, dt.INT32) for it in (first, second)]

    assert compute(build) == [1, 2]


def test_a_function_cannot_read_a_variable_without_a_value(tfsdk, ops, dt, errors, compute):
    def read(variable):
        return tfsdk.Function(lambda: ops.read_variable_op(variable(), dt.INT32))

    with pytest.raises(errors.InvalidArgumentError, match="has no value"):
        compute(lambda: read(lambda: ops.var_handle_op(dt.INT32, []))())
    with pytest.raises(errors.InvalidArgumentError, match="has no value"):
        compute(lambda: read(lambda: ops.var_handle_op(dt.INT32, [], shared_name="no_such"))())
    held = ops.var_handle_op(dt.INT32, [])
    function = read(lambda: held)
    with pytest.raises(errors.InvalidArgumentError, match="has no value"):
        function()
    ops.assign_variable_op(held, 3)
    assert values(function()) == 3


def test_functions_added_after_a_run_and_exported(tfsdk, ops, dt):
    def inner(x):
        return ops.partitioned_call([x], [dt.INT32], ops.neg)

    with tfsdk.Graph().as_default() as graph, tfsdk.Session(graph) as session:
        assert values(session.run(tfsdk.constant(1))) == 1
        (result,) = ops.partitioned_call([2], [dt.INT32], inner)
        assert values(session.run(result)) == -2
    copy = tfsdk.Graph.from_graph_def(graph.to_graph_def())
    assert values(tfsdk.Session(copy).run(copy.tensor(result.name))) == -2


def test_repeating_a_trace_defines_one_function(tfsdk, ops, dt):
    with tfsdk.Graph().as_default():
        calls = [
            ops.partitioned_call([1], [dt.INT32], lambda x, k=k: ops.add_v2(x, k))[0]
            for k in (1, 1, 2)
        ]
    first, same, other = (call.operation.get_attr("f") for call in calls)
    assert first == same != other


def test_mistakes(tfsdk, ops, dt, errors, one_int64):
    with pytest.raises(errors.InvalidArgumentError, match=r"returns \(int32\), but .* \(bool\)"):
        ops.partitioned_call([1], [dt.BOOL], ops.neg)
    with pytest.raises(errors.InvalidArgumentError, match="body returns"):
        ops.while_([1, 2], ops.less, ops.add_v2)
    with pytest.raises(tfsdk.ConversionError, match="expected a function"):
        ops.partitioned_call([], [], 3)
    with pytest.raises(errors.FailedPreconditionError, match="no value"):
        ops.partitioned_call([True], [dt.INT32], lambda flag: 1 if flag else 2)
    with pytest.raises(ZeroDivisionError):
        ops.partitioned_call([], [], lambda: 1 / 0)
    escaped = []
    ops.partitioned_call([1], [], escaped.append)
    with pytest.raises(errors.InvalidArgumentError, match="escaped"):
        ops.neg(escaped[0])
    hidden = ops.identity(ops.range_dataset(0, 1, 1, *one_int64))
    with pytest.raises(tfsdk.ConversionError, match="arguments of f are not known"):
        ops.map_dataset(hidden, [], ops.neg, *one_int64)
    assert values(ops.neg(1)) == -1


def test_old_functions_are_forgotten_without_harm(tfsdk, ops, dt, one_int64, collect):
    def draw():
        return ops.random_uniform([], dt.FLOAT32, seed=1, seed2=2)

    def add(number):
        return ops.if_(True, [1], [dt.INT32], lambda x: ops.add_v2(x, number), ops.neg)[0]

    seeded = tfsdk.Function(draw)
    first = values(seeded())
    dataset = ops.map_dataset(ops.range_dataset(0, 3, 1, *one_int64), [], ops.square, *one_int64)
    assert [int(add(number)) for number in (*range(150), 0)] == [*range(1, 151), 1]
    assert values(collect(dataset)) == [0, 1, 4]
    assert values(seeded()) != first


def test_an_error_in_an_eager_function_reads_plainly(ops, dt, errors):
    with pytest.raises(errors.InvalidArgumentError) as caught:
        ops.if_(True, [1], [dt.INT32], lambda n: ops.gather_v2([1], n, 0), ops.neg)
    assert caught.value.op == "If"
    assert caught.value.message == "indices = 1 is not in [0, 1)\n\t [[{{node GatherV2}}]]"


def test_each_call_of_a_function_makes_its_own_table(tfsdk, ops, dt, compute):
    def insert(key):
        table = ops.mutable_hash_table_v2(dt.INT64, dt.INT64)
        ops.lookup_table_insert_v2(table, key, key)
        return ops.lookup_table_size_v2(table)

    function = tfsdk.Function(insert, [tfsdk.TensorSpec(dt.INT64, [1])])
    assert compute(lambda: [function([key]) for key in range(3)]) == [1, 1, 1]
