"""Graphs, sessions, attrs read back, gradients and SavedModels."""

import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from python.pytools import values


@pytest.fixture
def graph(tfsdk):
    with tfsdk.Graph().as_default() as graph:
        yield graph


def test_nodes_and_their_names(tfsdk, ops, dt, graph):
    x = ops.placeholder(dt.FLOAT32, shape=[None, 2], name="x")
    with tfsdk.name_scope("layer"), tfsdk.control_dependencies([x]):
        first, second = ops.neg(x), ops.neg(x)
    taken, again = ops.no_op(name="x_1"), tfsdk.constant(1, name="x")
    assert [first.name, second.name, taken.name, again.name] == [
        *("layer/Neg:0", "layer/Neg_1:0", "x_1", "x_2:0")
    ]
    node = graph.operation("layer/Neg")
    assert (node.type, node.inputs, node.outputs) == ("Neg", [x], [first])
    assert node.control_inputs == [x.operation]
    assert graph.tensor("x") is graph.tensor("x:0") is x
    assert (first.shape, ops.placeholder(dt.BOOL).spec.shape) == ((-1, 2), None)
    assert len(graph.operations) == 6
    with tfsdk.eagerly():
        assert values(ops.neg(1)) == -1


def test_graph_tensors_lead_to_their_graph(tfsdk, ops, dt):
    with tfsdk.Graph().as_default() as graph:
        x = ops.placeholder(dt.INT32, name="x")
    ops.add_v2(x, tfsdk.constant(2), name="y")
    copy = tfsdk.Graph.from_graph_def(graph.to_graph_def())
    assert values(tfsdk.Session(copy).run(copy.tensor("y"), {copy.tensor("x"): 5})) == 7


def test_an_op_without_a_shape_function(tfsdk, ops, dt, graph):
    (result,) = ops.xla_launch_v2([1.0], [dt.FLOAT32], [], [], ops.neg)
    copy = tfsdk.Graph.from_graph_def(graph.to_graph_def())
    assert copy.tensor(result.name).spec == tfsdk.TensorSpec(dt.FLOAT32, None)


def test_scalar_attrs_read_back(ops, dt, graph):
    x = ops.placeholder(dt.FLOAT32, shape=[1, None, 3, 1])
    pool = ops.max_pool(x, [1, 1, 1, 1], [1, 1, 1, 1], "SAME").operation
    assert pool.attrs == {
        "T": dt.FLOAT32,
        "data_format": b"NHWC",
        "explicit_paddings": [],
        "ksize": [1, 1, 1, 1],
        "padding": b"SAME",
        "strides": [1, 1, 1, 1],
    }
    summary = ops.debug_numeric_summary(x, tensor_name=b"\0\xff", debug_urls=["", "a"]).operation
    assert summary.get_attr("lower_bound") == -math.inf
    assert summary.get_attr("mute_if_healthy") is False
    assert summary.get_attr("tensor_name") == b"\0\xff"
    assert summary.get_attr("device_name") == b""
    assert summary.get_attr("debug_urls") == [b"", b"a"]
    random = ops.random_uniform([1], dt.FLOAT16, seed=-(2**63), seed2=2**63 - 1).operation
    assert (random.get_attr("seed"), random.get_attr("seed2")) == (-(2**63), 2**63 - 1)
    for shape in (None, (), (-1, 2**40)):
        assert ops.placeholder(dt.BOOL, shape=shape).operation.get_attr("shape") == shape
    assert values(ops.const([["a"]], dt.STRING).operation.get_attr("value")) == [[b"a"]]


def test_list_and_function_attrs_read_back(ops, dt, errors, graph):
    queue = ops.padding_fifo_queue_v2([dt.INT32, dt.BOOL], shapes=[[], [None, 2]]).operation
    assert queue.get_attr("component_types") == [dt.INT32, dt.BOOL]
    assert queue.get_attr("shapes") == [(), (-1, 2)]
    assert ops.bucketize(1.0, [-0.5, 2]).operation.get_attr("boundaries") == [-0.5, 2]
    (case,) = ops.case(0, [1], [dt.INT32], [ops.neg, ops.square])
    (branch,) = ops.if_(True, [1], [dt.INT32], ops.neg, ops.square)
    names = [branch.operation.get_attr(name) for name in ("then_branch", "else_branch")]
    assert case.operation.get_attr("branches") == names
    assert len(set(names)) == 2
    with pytest.raises(errors.InvalidArgumentError, match="no attr named 'colour'"):
        queue.get_attr("colour")


def test_bool_and_tensor_lists_round_trip(tfsdk, ops, graph):
    # No op of TensorFlow's has these kinds, but any node can carry a private attr.
    attrs = [tfsdk.runtime.Attr("_flags", "list(bool)"), tfsdk.runtime.Attr("_t", "list(tensor)")]
    op = tfsdk.runtime.Op("NoOp", attrs=attrs)
    node = op.run((), ([True, False], [[1, 2], "a"]))
    assert node.get_attr("_flags") == [True, False]
    assert values(*node.get_attr("_t")) == [[1, 2], b"a"]
    assert op.run((), ([], [])).attrs == {"_flags": [], "_t": []}
    with tfsdk.eagerly():
        assert op.run((), ([True], [1.5])) is None


def test_feeds_and_fetches(tfsdk, ops, dt, graph):
    x = ops.placeholder(dt.INT64, shape=[None], name="x")
    text = ops.placeholder(dt.STRING)
    total, length = ops.sum(x, 0), ops.string_length(text)
    with tfsdk.Session(graph) as session:
        results = session.run({"sum": total, "length": length}, {x: [1, 2], text: "a" * 50})
        assert {key: int(value) for key, value in results.items()} == {"sum": 3, "length": 50}
        assert values(*session.run([total, total], {x: np.arange(4)})) == [6, 6]
        assert values(session.run(ops.neg(total), {total: 4})) == -4  # added after the first run
        for bad, message in [([1.5], "cannot hold"), ([[1]], "must have the shape")]:
            with pytest.raises(tfsdk.ConversionError, match=f"x:0.*{message}"):
                session.run(total, {x: bad})
        with pytest.raises(tfsdk.TensorFlowError, match="must feed") as caught:
            session.run(total)
        assert caught.value.op == "Placeholder"


def test_ref_variables_are_distinct_and_fetches_are_snapshots(tfsdk, ops, dt, graph):
    first, second = (ops.variable_v2([1], dt.INT32) for _ in range(2))
    with tfsdk.Session(graph) as session:
        session.run(targets=[ops.assign(first, [1]), ops.assign(second, [10])])
        before = session.run(first)
        session.run(ops.assign_add(first, [5]))
        assert values(before, *session.run([first, second])) == [[1], [6], [10]]


def test_a_session_serves_many_threads(tfsdk, ops, dt, graph):
    x = ops.placeholder(dt.INT32)
    y = ops.square(x)
    with tfsdk.Session(graph) as session, ThreadPoolExecutor(4) as pool:
        squares = pool.map(lambda n: int(session.run(y, {x: n})), range(200))
        assert list(squares) == [n * n for n in range(200)]


def test_timeouts_and_closing(tfsdk, ops, dt, errors, graph):
    never = ops.queue_dequeue_v2(ops.fifo_queue_v2([dt.INT32]), [dt.INT32])
    session = tfsdk.Session(graph)
    with pytest.raises(errors.DeadlineExceededError):
        session.run(never, timeout=0.01)
    with ThreadPoolExecutor(1) as pool:
        blocked = pool.submit(session.run, never, timeout=60)
        with pytest.raises(TimeoutError):
            blocked.result(timeout=0.1)
        session.close()
        with pytest.raises((errors.CancelledError, errors.FailedPreconditionError)):
            blocked.result()
    session.close()
    with pytest.raises(errors.FailedPreconditionError, match="closed"):
        session.run(never)


def test_gradients(tfsdk, ops, errors, graph):
    x, y = tfsdk.constant([1.0, 2.0]), tfsdk.constant(3.0)
    z = ops.mul(ops.square(x), y)
    plain = tfsdk.gradients(z, [x, y])
    weighted = tfsdk.gradients([z], x, [[10, 0]])
    assert values(*tfsdk.Session(graph).run(plain + weighted)) == [[6, 12], 5, [60, 0]]
    with pytest.raises(errors.NotFoundError, match="NextIteration has no gradient"):
        tfsdk.gradients(ops.next_iteration(x), x)
    with pytest.raises(errors.InvalidArgumentError):
        tfsdk.gradients(z, tfsdk.constant(1.0))


def test_gradients_by_variables(tfsdk, ops, dt, errors, graph):
    ref, handle = ops.variable_v2([], dt.FLOAT32), ops.var_handle_op(dt.FLOAT32, [])
    y = ops.mul(ops.square(ref), ops.read_variable_op(handle, dt.FLOAT32))
    with tfsdk.Session(graph) as session:
        session.run(targets=[ops.assign(ref, 3), ops.assign_variable_op(handle, 10)])
        assert values(*session.run(tfsdk.gradients(y, [ref, handle]))) == [60, 9]
        (direct,) = graph._add("Square", [ref], {}).outputs  # as in an imported graph
        assert values(*session.run(tfsdk.gradients(direct, ref))) == 6


@pytest.mark.slow
def test_saved_model(tfsdk, dt, errors, saved_model, tmp_path):
    with tfsdk.SavedModel(saved_model) as model:
        assert list(model.signatures) == ["serving_default"]
        serve = model.signatures["serving_default"]
        assert serve.inputs == {"x": tfsdk.TensorSpec(dt.FLOAT32, (-1, 2))}
        assert serve.outputs["best"] == tfsdk.TensorSpec(dt.INT64, (-1,))
        outputs = serve(x=[[1, 0]])
        assert values(outputs["y"], outputs["best"]) == [[[1.5, 1.5, 4]], [2]]
        with pytest.raises(errors.InvalidArgumentError, match="has no input 'z'"):
            serve(z=[[1, 0]])
    with pytest.raises(errors.NotFoundError):
        tfsdk.SavedModel(saved_model, tags=["train"])
    with pytest.raises(errors.NotFoundError):
        tfsdk.SavedModel(tmp_path)
