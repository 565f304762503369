"""Tapes, variables, custom gradients and the function decorator."""

import gc
import weakref
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import NamedTuple, get_type_hints

import numpy as np
import pytest

import bindgen
from python.pytools import RESIDENT, linux_only, run_script, values


@pytest.fixture(params=["tape", "traced tape", "graph", "through a function"])
def slope(request, tfsdk):
    """`slope(f, x)` is the gradient of `f` at `x`, found in each way."""

    def on_tape(f, x):
        with tfsdk.GradientTape() as tape:
            tape.watch(x)
            y = f(x)
        return tape.gradient(y, x)

    def find(f, point):
        x = tfsdk.constant(point)
        if request.param == "tape":
            return values(on_tape(f, x))
        if request.param == "traced tape":
            return values(tfsdk.Function(lambda x: on_tape(f, x), [x.spec])(x))
        if request.param == "through a function":
            return values(on_tape(tfsdk.function(f), x))
        with tfsdk.Graph().as_default() as graph:
            fed = tfsdk.ops.placeholder(x.dtype)
            (gradient,) = tfsdk.gradients(f(fed), fed)
        return values(tfsdk.Session(graph).run(gradient, {fed: x}))

    return find


def test_control_flow_with_captures(ops, slope):
    def power(x):
        return ops.while_([0, x], lambda i, _: i < 3, lambda i, y: (i + 1, y * x))[1]

    def choice(x):
        return ops.if_(x > 0, [], then_branch=lambda: x * x, else_branch=lambda: -x)[0]

    def call(x):
        return ops.partitioned_call([x], f=lambda y: power(y) + choice(x))[0]

    assert [slope(f, 1.5) for f in (power, choice, call)] == [13.5, 3, 16.5]
    assert slope(choice, -1.0) == -1


def test_a_loop_that_grows_its_state(ops, slope, compute):
    def grown(x):
        body = lambda i, y: (i + 1, ops.concat_v2([y, y], 0))  # noqa: E731
        return ops.while_([0, x], lambda i, _: i < 2, body)[1]

    assert compute(lambda: ops.size(grown(ops.identity([1.0])))) == 4
    assert slope(lambda x: grown(x) * 2, [1.0]) == [8]


def test_indexing_and_operators(slope):
    assert slope(lambda x: x[[0, 0, -1]] * x[1] / 2, [1.0, 4.0, 3.0]) == [4, 2.5, 2]


def test_conversions_stay_on_the_tape(tfsdk):
    x = tfsdk.Variable([2.0])
    with tfsdk.GradientTape() as tape:
        targets = [tfsdk.constant(x, "float64") * 3, tfsdk.constant([x[0], 1]), x]
    assert tape.gradient(targets, x).tolist() == [5]


def test_a_custom_gradient(tfsdk, ops, slope):
    @tfsdk.custom_gradient
    def rounded(x, *, times):
        twice = x * 2
        return {"y": ops.round(x)}, lambda g: g * twice * times

    def inside_a_branch(x):
        return ops.if_(True, [x], None, lambda x: rounded(x, times=1)["y"], ops.neg)[0]

    assert slope(lambda x: rounded(x, times=5)["y"] * 3, 1.25) == 37.5
    assert slope(inside_a_branch, 1.25) == 2.5


def test_a_custom_gradient_that_misses_a_variable_is_refused(tfsdk, errors):
    weight, x = tfsdk.Variable(2.0), tfsdk.Variable(3.0)
    scaled = tfsdk.custom_gradient(lambda x: (x * weight, lambda g: g * 7))
    with tfsdk.GradientTape(persistent=True) as tape:
        y = scaled(x)
    assert values(y, tape.gradient(y, x)) == [6, 7]
    with pytest.raises(errors.InvalidArgumentError, match="not among its arguments"):
        tape.gradient(y, weight)


def test_sources_nest_and_tapes_nest(tfsdk, errors):
    x, unused, count = tfsdk.Variable(3.0), tfsdk.Variable([1.0]), tfsdk.constant(2)
    with tfsdk.GradientTape() as outer:
        with tfsdk.GradientTape() as inner:
            inner.watch(count)
            y = x**3 * count.astype("float32")
            with inner.stop_recording():
                aside = x * 100
            y += aside
        first = inner.gradient(y, {"x": x, "rest": (unused, count)})
    assert (first["x"].item(), first["rest"]) == (54, (None, None))
    assert values(*outer.gradient(first["x"], [x, unused], 2.0, "zero")) == [72, [0]]
    with pytest.raises(errors.FailedPreconditionError, match="persistent"):
        outer.gradient(y, x)


def test_a_tensor_that_only_another_tape_watched_has_no_gradient(tfsdk):
    a, b = tfsdk.constant(2.0), tfsdk.constant(3.0)
    tfsdk.GradientTape().watch(b)
    with tfsdk.GradientTape() as tape:
        tape.watch(a)
        y = a * b + b * b
    by_a, by_b = tape.gradient(y, [a, b])
    assert (by_a.item(), by_b) == (3, None)


def test_an_op_without_a_rule_is_an_error_only_on_the_way(tfsdk, ops, errors):
    x, y = tfsdk.Variable(1.0), tfsdk.Variable(2.0)
    with tfsdk.GradientTape(persistent=True) as tape:
        z = ops.next_iteration(x) * y
    assert tape.gradient(z, y).item() == 1
    with pytest.raises(errors.NotFoundError, match="NextIteration has no gradient"):
        tape.gradient(z, x)


def test_a_gather_from_a_variable_is_sparse(tfsdk, ops):
    table, totals = (tfsdk.Variable(np.ones((1000, 2), np.float32)) for _ in range(2))
    with tfsdk.GradientTape() as tape:
        loss = [table[[[1], [-1]]] * 2, table.gather([1]), table.gather(5)]
    gradient = tape.gradient(loss, table)
    assert isinstance(gradient, tfsdk.SparseGradient)
    assert sorted(gradient.indices.tolist()) == [1, 1, 5, 999]
    assert (gradient.shape, gradient[1].tolist(), gradient.numpy().sum()) == ((1000, 2), [3, 3], 12)
    ops.resource_sparse_apply_adagrad(table, totals, 0.1, gradient.values, gradient.indices)
    assert np.flatnonzero(table.numpy()[:, 0] != 1).tolist() == [1, 5, 999]


def test_effects_in_functions_on_a_tape_happen_once_and_are_exact(tfsdk, ops, dt):
    weight, calls = tfsdk.Variable([1.0] * 50), tfsdk.Variable(0)

    def dropout():
        calls.assign_add(1)
        return weight * (ops.random_uniform([50], dt.FLOAT32) > 0.5)

    for run in (
        tfsdk.Function(dropout),
        lambda: ops.if_(True, [], None, dropout, lambda: weight)[0],
        lambda: ops.case(7, [], None, [lambda: weight, dropout])[0],
        lambda: ops.for_(0, 1, 1, [weight], lambda *_: dropout())[0],
        lambda: ops.while_([0, weight], lambda i, _: i < 1, lambda i, _: (i + 1, dropout()))[1],
    ):
        weight.assign([1.0] * 50)
        with tfsdk.GradientTape() as tape:
            y = run()
            loss = y * y
        weight.assign_add(weight)
        assert values(tape.gradient(loss, weight)) == values(2 * y)
    assert calls.item() == 5


def test_a_traced_loop_that_cannot_be_repeated_is_refused(tfsdk, ops, dt, errors):
    weight = tfsdk.Variable(2.0)

    def gradient(factor, between=lambda: None):
        with tfsdk.GradientTape() as tape:
            (y,) = ops.while_([weight], lambda y: y < 9, lambda y: y * factor())
        between()
        return tape.gradient(y, weight)

    assert tfsdk.Function(lambda: gradient(weight.read))().item() == 32
    with pytest.raises(errors.UnimplementedError, match="RandomUniform"):
        tfsdk.Function(lambda: gradient(lambda: ops.random_uniform([], dt.FLOAT32) + 2))
    with pytest.raises(errors.UnimplementedError, match="changed since"):
        tfsdk.Function(lambda: gradient(weight.read, lambda: weight.assign(3.0)))


def test_functions_of_two_imported_graphs_may_share_a_name(tfsdk, ops):
    def imported(factor):
        with tfsdk.Graph().as_default() as graph:
            x = ops.placeholder(np.float32, name="x")
            (y,) = ops.if_(True, [x], None, lambda x: x * factor, ops.neg, name="y")
        name = y.operation.get_attr("then_branch").encode()
        return tfsdk.Graph.from_graph_def(graph.to_graph_def().replace(name, b"f" * len(name)))

    for factor in (2, 3):
        graph = imported(factor)
        (slope,) = tfsdk.gradients(graph.tensor("y"), graph.tensor("x"))
        assert slope.name.startswith("gradients/")
        assert tfsdk.Session(graph).run(slope, {graph.tensor("x"): 1}).item() == factor


def test_each_thread_has_its_own_tape(tfsdk):
    weight = tfsdk.Variable(2.0)

    def work(n):
        with tfsdk.GradientTape() as tape:
            total = sum(weight * n for _ in range(50))
        return tape.gradient(total, weight).item()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(8))) == [50 * n for n in range(8)]


@linux_only
def test_a_tape_keeps_only_what_rules_read_and_frees_it(bare):
    source = """
    import gc, numpy as np
    gc.disable()
    weight = tfsdk.Variable(np.ones(2**20, np.float32))

    def dropped(_):
        with tfsdk.GradientTape():
            ops.sin(weight * weight)

    print(growth(dropped, 5, 30))
    with tfsdk.GradientTape():
        print(growth(lambda _: -weight, 5, 30))
    """
    assert max(map(float, run_script(bare, RESIDENT + source).split())) < 40  # of 120 MiB


class Pair(NamedTuple):
    total: object
    parts: dict


@dataclass(frozen=True)
class Batch:
    x: object
    label: str


def test_the_decorator_traces_once_for_each_set_of_types(tfsdk):
    traces = []

    @tfsdk.function
    def combine(batch: Batch, scale: float = 1) -> Pair:
        traces.append((str(batch.x.dtype), batch.x.shape, scale))
        return Pair(batch.x * scale, {batch.label: [batch.x, None, 3]})

    for x, scale in [([1], 2), ([5], 2), ([1.0], 2), ([1, 2], 2), ([1], 3), ([7], 2)]:
        result = combine(Batch(tfsdk.constant(x), "a"), scale=scale)
        assert isinstance(result, Pair)
        assert values(result.total, result.parts["a"][0]) == [[it * scale for it in x], x]
        assert result.parts["a"][1:] == [None, 3]
    assert traces == [
        ("int32", (1,), 2),
        ("float32", (1,), 2),
        ("int32", (2,), 2),
        ("int32", (1,), 3),
    ]
    assert get_type_hints(combine) == {"batch": Batch, "scale": float, "return": Pair}


def test_a_decorated_method_serves_each_object_and_keeps_none(tfsdk, errors):
    class Counter:
        def __init__(self, start):
            self.count = tfsdk.Variable(start)

        @tfsdk.function
        def add(self, amount):
            self.count += amount
            return self.count

    first, second = Counter(0), Counter(100)
    assert [it.add(np.int32(1)).item() for it in (first, second, first)] == [1, 101, 2]
    gone = weakref.ref(first.count)
    del first
    gc.collect()
    assert gone() is None
    with pytest.raises(errors.InvalidArgumentError, match="make it outside"):
        tfsdk.function(Counter)(1)


def test_an_add_on_brings_its_gradient_guard_and_copies(bare, tmp_path):
    (tmp_path / "ops.yaml").write_text(
        """
format: 1
ops:
  Cube:
    inputs: ["x: float"]
    outputs: ["y: float"]
    gradient: {x: grad.y * 3 * Square(x)}
    requires: [rank(x) == 1]
"""
    )
    options = {"python": {"runtime": "tfsdk", "package": "extra"}}
    bindgen.generate(
        ops=[tmp_path / "ops.yaml"],
        targets=["python"],
        out=tmp_path,
        kernels=["*"],
        options=options,
    )
    source = """
        import tfsdk
        from extra import kernels, ops

        kernels.register_cube(lambda context, x: x**3)
        x = tfsdk.Variable([2.0])
        with tfsdk.GradientTape() as tape:
            y = ops.cube(x)
        print(y.tolist(), tape.gradient(y, x).tolist())
        try:
            ops.cube(1.0)
        except tfsdk.TensorFlowError as error:
            print(error.message)
    """
    output = run_script(f"{bare}:{tmp_path / 'python'}", source)
    assert output == "[8.0] [12.0]\nCube needs rank(x) == 1\n"
