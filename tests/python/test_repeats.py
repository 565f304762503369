"""A repeated call takes a shorter way than the first, and must give the same."""

import weakref

import numpy as np
import pytest

from python.pytools import RESIDENT, linux_only, run_script, values


def outcome(call):
    try:
        tensor = call()
    except Exception as error:
        return type(error), str(error)
    return tensor.dtype, tensor.shape, repr(values(tensor))


def test_each_value_gives_what_it_would_in_a_first_call(tfsdk, ops):
    one, half = tfsdk.constant(1), tfsdk.constant(0.5)
    cyclic = []
    cyclic.append(cyclic)
    inputs = [
        *(1, 2**40, 3, 2**63, -(2**31), 2**31, 2**70, True, 0.0, -0.0, 1e300, 1.5, 1j, "a", b"b"),
        *([1], [2**40], [2], [], [[]], [[1], [2]], [[1], [2, 3]], [[1.5]], [1, [2]], cyclic),
        *([one, 2], [one, 2.5], [half, 2], [[one], [2]], ["a"], "a" * 100, one, half, None),
        *(np.ones(2, "f4"), np.ones((2, 3), "f4").T, np.ones(2, ">f4"), np.ones((0, 2), "f4")),
        *(np.float32(2), np.ma.array([1.0], "f4", mask=[True]), np.array(["ab"]), np.str_("c")),
        *(np.array([b"a"], object), np.array([1], object), np.array(["é"], object)),
    ]
    calls = [ops.identity, lambda x: ops.add_v2(half, x), lambda x: ops.pack([x, x])]
    calls += [lambda x: ops.pack([one, x]), lambda x: ops.identity_n([one, x])[1]]
    for call in calls:
        expected = []
        for number, value in enumerate(inputs):
            # No call has been prepared for this spelling of the device.
            with tfsdk.device("/device:CPU:" + "0" * (number + 1)):
                expected.append(outcome(lambda: call(value)))  # noqa: B023
        for _ in range(2):
            assert [outcome(lambda: call(value)) for value in inputs] == expected  # noqa: B023


def test_failures_between_successes(tfsdk, ops, errors):
    pair, triple = tfsdk.constant([1, 2]), tfsdk.constant([1, 2, 3])
    for _ in range(3):
        for _ in range(2):
            assert values(ops.add_n([pair, pair]), *ops.top_kv2(pair, 1)) == [[2, 4], [2], [1]]
            assert values(*ops.split(0, pair, 2)) == [[1], [2]]
        with pytest.raises(errors.InvalidArgumentError, match="AddN"):
            ops.add_n([pair, ops.cast(pair, np.int64)])
        with pytest.raises(errors.InvalidArgumentError, match="TopKV2"):
            ops.top_kv2(pair, 5)
        with pytest.raises(errors.InvalidArgumentError, match="Split"):
            ops.split(0, triple, 2)


def test_attrs_that_compare_equal_or_change_in_place(ops):
    assert [repr(values(ops.leaky_relu(-1.0, alpha=zero))) for zero in (0.0, -0.0, 0.0)] == [
        *("-0.0", "0.0", "-0.0")
    ]
    axes = [0]
    assert ops.squeeze([[1]], axis=axes).shape == (1,)
    axes.append(1)
    assert ops.squeeze([[1]], axis=axes).shape == ()


def test_a_new_queue_is_empty_and_a_copied_handle_keeps_its_queue(ops, dt):
    def filled():
        queue = ops.fifo_queue_v2([dt.INT32])
        assert values(ops.queue_size_v2(queue)) == 0
        ops.queue_enqueue_v2(queue, [7])
        return queue

    copies = [ops.identity(filled()) for _ in range(3)]
    copies += [ops.unpack(ops.pack([filled()]), 1)[0] for _ in range(3)]
    for _ in range(3):
        ops.queue_close_v2(filled())
    assert [values(*ops.queue_dequeue_v2(it, [dt.INT32])) for it in copies] == [7] * 6


def test_functions_keep_their_own_captures(tfsdk, ops, dt):
    def function(op, number):
        captured = tfsdk.constant(number)
        return tfsdk.Function(lambda x: op(x, captured), [tfsdk.TensorSpec(dt.INT32, [])])

    for n in (10, 20):
        add, double, below = function(ops.add_v2, n), function(ops.mul, 2), function(ops.less, n)
        for x in (1, 3, 4, 6):
            assert values(add(x)) == n + x
            (chosen,) = ops.case(x % 2, [x], [dt.INT32], [add, double])
            assert values(chosen) == (2 * x if x % 2 else n + x)
            assert values(*ops.while_([x], below, double)) == min(
                x << k for k in range(9) if x << k >= n
            )
    trace = weakref.ref(add._trace)
    del add
    assert trace() is None


def test_attrs_that_are_hashed_by_identity_and_change(ops, errors):
    class Rate:
        def __float__(self):
            return self.value

    rate, sizes = Rate(), {}
    for rate.value in (1.0, 3.0):
        assert values(ops.leaky_relu(-1.0, alpha=rate)) == -rate.value
    shape, sizes["rows"] = sizes.values(), 1
    ops.ensure_shape([1], shape)
    sizes["rows"] = 2
    with pytest.raises(errors.InvalidArgumentError):
        ops.ensure_shape([1], shape)


def test_a_kept_function_keeps_nothing_of_those_that_it_was_paired_with(tfsdk, ops, dt):
    specs = [tfsdk.TensorSpec(dt.INT32)]
    below = tfsdk.Function(lambda x: ops.less(x, 1), specs)
    for step in range(1, 150):
        body = tfsdk.Function(lambda x: ops.add_v2(x, step), specs)  # noqa: B023
        assert values(*ops.while_([0], below, body)) == step
        if step == 1:
            (first,) = map(weakref.ref, below._defined | body._defined)
    assert first() is None


def test_calls_follow_their_resources_between_devices(bare):
    source = r"""
        import tfsdk
        from tfsdk import DType, ops

        tfsdk.configure(b"\x0a\x07\x0a\x03CPU\x10\x02")  # two CPU devices
        resources = []
        for name in ("CPU:1", "CPU:0"):
            with tfsdk.device(name):
                variable = ops.var_handle_op(DType.INT32, [])
                resources.append((variable, ops.fifo_queue_v2([DType.INT32])))
        for number, (variable, queue) in enumerate(resources * 2):
            ops.assign_variable_op(variable, number)
            ops.queue_enqueue_v2(queue, [ops.read_variable_op(variable, DType.INT32)])
            (value,) = ops.queue_dequeue_v2(queue, [DType.INT32])
            print(int(value), value.device[-5:])
    """
    assert run_script(bare, source).splitlines() == ["0 CPU:1", "1 CPU:0", "2 CPU:1", "3 CPU:0"]


@linux_only
def test_the_const_op_keeps_no_values(bare):
    source = """
    import numpy as np
    print(growth(lambda i: ops.const(np.full(10**5, i), DType.INT64), 20, 100))
    """
    assert float(run_script(bare, RESIDENT + source)) < 10  # of 80 MB
