"""Calls that would end the process, or go wrong later, raise at once."""

import copy

import numpy as np
import pytest


@pytest.mark.parametrize("shape", [[-2], [2**62, 2**62], [0, 2**62, 2**62], [1] * 300, [1.5], 3])
def test_impossible_shapes(tfsdk, ops, dt, compute, shape):
    with pytest.raises(tfsdk.ConversionError, match="VarHandleOp: attr shape"):
        compute(lambda: ops.var_handle_op(dt.INT32, shape))
    with pytest.raises(tfsdk.ConversionError):
        ops.const(tfsdk.runtime.TensorLiteral(dt.INT32, shape, b""), dt.INT32)


@pytest.mark.slow  # TensorFlow's allocator waits before it gives up
def test_a_tensor_that_fits_in_no_memory(tfsdk, errors):
    with pytest.raises(errors.ResourceExhaustedError):
        tfsdk.constant(np.broadcast_to(np.uint8(1), (2**60,)))


def test_impossible_tensors(tfsdk, ops, dt):
    deep, endless = 1, []
    endless.append(endless)
    for _ in range(300):
        deep = [deep]
    for value in (deep, endless):
        with pytest.raises(tfsdk.ConversionError, match="at most 254 dimensions"):
            tfsdk.constant(value)
    for shape, content in [((-1, -1), b"1234"), ((2,), b"1234"), ((1,), [b"1"])]:
        with pytest.raises(tfsdk.ConversionError):
            ops.const(tfsdk.runtime.TensorLiteral(dt.INT32, shape, content), dt.INT32)
    with pytest.raises(TypeError):
        tfsdk.Tensor()
    with pytest.raises(tfsdk.ConversionError, match="no NumPy value"):
        ops.var_handle_op(dt.INT32, []).numpy()
    with pytest.raises(TypeError, match="cannot be copied"):
        copy.deepcopy(tfsdk.Graph()._graph)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda ops: ops.neg(None), "Neg: input x"),
        (lambda ops: ops.add_n([1, None]), "AddN: input inputs"),
        (lambda ops: ops.add_n("ab"), "expected a list"),
        (lambda ops: ops.add_n(ops.neg([1, 2])), "expected a list"),
        (lambda ops: ops.add_n([]), "AddN"),
        (lambda ops: ops.concat_v2([], 0), "ConcatV2"),
        (lambda ops: ops.dynamic_stitch([[0], [1], [2]], [[1]]), "data has 1 tensors"),
        (lambda ops: ops.split(0, [1], -1), "num_split"),
        (lambda ops: ops.split(0, [1], 0), "Split"),
        (lambda ops: ops.split(0, [1], 2**40), "num_split"),
        (lambda ops: ops.split(0, [1], 1.5), "expected an integer"),
        (lambda ops: ops.add_v2(ops.neg(1), ops.neg(1.0)), "AddV2"),
        (lambda ops: ops.sin(ops.neg(1)), "Sin"),
        (lambda ops: ops.cast(1, "float"), "expected a DType"),
        (lambda ops: ops.cast(1, float), "expected a DType"),
        (lambda ops: ops.leaky_relu(1.0, alpha=1e39), "cannot hold"),
        (lambda ops: ops.leaky_relu(1.0, alpha="1"), "expected a float"),
        (lambda ops: ops.cumsum([1], 0, reverse="no"), "expected a bool"),
        (lambda ops: ops.squeeze([1], axis=0), "expected a list"),
        (lambda ops: ops.squeeze([1], axis=[2**64]), "64 bits"),
        (lambda ops: ops.mirror_pad([1], [[0, 0]], "WRAP"), "WRAP"),
        (lambda ops: ops.conv2d([[[[1.0]]]], [[[[1.0]]]], [1] * 4, "FULL"), "FULL"),
        (lambda ops: ops.conv2d([[[[1.0]]]], [[[[1.0]]]], [1], "SAME"), "stride"),
        (lambda ops: ops.const(1, np.float32), "Const"),
    ],
)
def test_bad_calls(tfsdk, ops, compute, call, message):
    with pytest.raises(tfsdk.TensorFlowError, match=message):
        compute(lambda: call(ops))


def test_a_wrapper_that_disagrees_with_the_library(tfsdk, dt, errors, compute):
    op, arg = tfsdk.runtime.Op, tfsdk.runtime.Arg
    with pytest.raises(errors.FailedPreconditionError, match="other inputs"):
        compute(lambda: op("NoOp", inputs=[arg("x", dt.INT32)]).run((1,)))
    with pytest.raises(errors.InvalidArgumentError, match="do not match"):
        compute(lambda: op("NoOp").run((1,)))
    with pytest.raises(errors.NotFoundError, match="NoSuchOp"):
        compute(lambda: op("NoSuchOp").run(()))


def test_a_variable_without_a_value(ops, dt, errors, compute):
    def read(*initial):
        variable = ops.var_handle_op(dt.INT32, None)
        for value in initial:
            ops.assign_variable_op(variable, value)
        return ops.read_variable_op(variable, dt.INT32)

    with pytest.raises(errors.FailedPreconditionError):
        compute(read)
    assert read(np.zeros(0, np.int32)).shape == (0,)


def test_ref_ops_need_a_graph(ops, dt, errors):
    with pytest.raises(errors.InvalidArgumentError, match="only in a graph"):
        ops.variable_v2([], dt.INT32)


def test_things_from_elsewhere(tfsdk, ops, dt, errors):
    variable = ops.var_handle_op(dt.INT32, [])
    with tfsdk.Graph().as_default():
        foreign = tfsdk.constant(1)
    with tfsdk.Graph().as_default() as graph:
        own = tfsdk.constant(1)
        session = tfsdk.Session(graph)
        for mistake in (
            lambda: ops.add_v2(own, foreign),
            lambda: ops.partitioned_call([], [dt.INT32], lambda: foreign),
            lambda: ops.read_variable_op(variable, dt.INT32),
            lambda: ops.neg(own, name="a\0b"),
            lambda: ops.neg(own, name="not a name"),
            lambda: session.run(foreign),
            lambda: session.run([variable]),
            lambda: session.run(own, {foreign: 1}),
            lambda: session.run(own, {own: own}),
            lambda: session.run(targets=[foreign]),
            lambda: session.run(targets=[None]),
            lambda: session.run(own.operation),
            lambda: session.run(own.name),
            lambda: tfsdk.Function(ops.neg, [dt.INT32]),
            lambda: tfsdk.gradients(own, foreign),
            lambda: tfsdk.Session(graph, config=b"\xff"),
            lambda: tfsdk.Graph.from_graph_def(b"\xff"),
        ):
            with pytest.raises(errors.InvalidArgumentError):
                mistake()
        with pytest.raises(errors.InvalidArgumentError), tfsdk.control_dependencies([foreign]):
            ops.neg(own)
        assert int(session.run(own)) == 1


def test_op_libraries_that_do_not_load(tfsdk, errors, tmp_path):
    (tmp_path / "text.so").write_text("no library")
    for name in ("missing.so", "text.so"):
        with pytest.raises(errors.NotFoundError, match=name):
            tfsdk.load_op_library(tmp_path / name)
