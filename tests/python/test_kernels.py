"""Kernels written in Python."""

import gc
import importlib
import sys
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import bindgen
from python.pytools import RESIDENT, assert_clean, import_sdk, linux_only, run_script, values
from random_ops import write_random_inputs
from support import HARD_API_DEFS, HARD_OPS, REPO, run

SPECS = [Path(__file__).with_name("kernel_ops.yaml"), REPO / "examples/custom-op/ops.yaml"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory, tensorflow_library):
    out = tmp_path_factory.mktemp("kernels")
    bindgen.generate(ops=SPECS, targets=["python"], out=out, kernels=["*"])
    return out / "python"


@pytest.fixture(scope="module")
def tfsdk(folder):
    return import_sdk(folder, "kernel_sdk")


@pytest.fixture(scope="module")
def kernels(tfsdk):
    return importlib.import_module("kernel_sdk.kernels")


@pytest.fixture(scope="module")
def scripted(kernels, ops):
    """`scripted(compute, x)` calls an op whose kernel has the given parts."""
    parts = {}

    class Scripted(kernels.ScriptedKernel):
        def __init__(self, attrs):
            self.run, create, self.close = parts[attrs.case.decode()]
            create(self)

        def compute(self, context, x):
            return self.run(context, x)

    def call(compute, x=(1.0, 2.0), create=id, close=list):
        case = str(len(parts))
        parts[case] = compute, create, close
        return ops.scripted(x, case)

    kernels.register_scripted(Scripted)
    return call


def test_the_example(folder):
    script = REPO / "examples/custom-op/python/running_sum.py"
    assert run(sys.executable, script, env={"PYTHONPATH": folder}).stdout.splitlines() == [
        "call 1: [10.0, 20.0]",
        "call 2: [15.0, 25.0]",
        "RunningSum failed: ValueError: x has the shape (3,), but the total has (2,)",
        "call 3: [15.0, 35.0]",
        "graph (3,): [1, 2, 3] [2, 4, 6]",
    ]


@pytest.mark.slow
def test_type_checking(folder, mypy_cache, tmp_path):
    assert_clean(folder, mypy_cache)
    source = (REPO / "examples/custom-op/python/running_sum.py").read_text()
    (tmp_path / "good.py").write_text(source)
    wrong = source.replace("tuple[Array, int]", "tuple[Array]").replace("attrs.scale", "attrs.scal")
    (tmp_path / "bad.py").write_text(wrong)
    command = ("mypy", "--strict", "--cache-dir", mypy_cache, *tmp_path.glob("*.py"))
    report = run(*command, cwd=folder, check=False).stdout
    assert "good.py" not in report
    assert "[override]" in report
    assert 'has no attribute "scal"' in report


@pytest.fixture(scope="module")
def seen(kernels):
    """The attrs of each call of EveryAttr."""
    attrs = []
    kernels.register_every_attr(lambda context: not attrs.append(context.attrs))
    return attrs


def test_every_kind_of_attr(kernels, ops, compute, seen):
    given = {"count": -1, "ratio": 2.0, "flag": True, "text": b"\xff\0", "sizes": [1, 2**40]}
    given |= {"mode": "mean", "words": [], "ratios": [1.5], "dims": (2, -1), "shapes": [(), None]}
    assert compute(lambda: ops.every_attr(**given, tables=[["a"], 2.5]))
    assert {name: getattr(seen[-1], name) for name in given} == given
    assert [table.tolist() for table in seen[-1].tables] == [[b"a"], 2.5]
    assert compute(ops.every_attr)
    defaults = vars(seen[-1]).copy()
    assert defaults.pop("table").tolist() == [3, 4]
    assert list(defaults.values()) == [
        *(2**40, 0.5, False, b"", "sum", kernels.DType.FLOAT16, None),
        *([], [b"a"], [], [], []),
    ]


def test_lists_strings_and_shape_rules(tfsdk, kernels, ops):
    def regroup(context, label, layers, last):
        assert (context.input_count, context.output_count) == (len(layers) + 2, len(layers) + 3)
        corner = context.allocate_output(len(layers) + 1, [2, 1])
        corner[:] = context.input(len(layers) + 1).sum()
        return [layer * 2 for layer in layers], label.item() * 20, None, last

    kernels.register_regroup(regroup)
    result = ops.regroup("é\0", [[1.0], [[2.0, 3.0]]], [4, 5])
    assert values(*result.doubled) == [[2], [[4, 6]]]
    assert values(*result[1:]) == ["é\0".encode() * 20, [[9], [9]], [4, 5]]
    assert ops.regroup("", [], 1).doubled == []
    with tfsdk.Graph().as_default():
        result = ops.regroup("", [[1.0], [[2.0, 3.0]]], [4, 5, 6])
    shapes = [tensor.shape for tensor in (*result.doubled, *result[1:])]
    assert shapes == [(1,), (1, 2), (), (2, 1), (3,)]


def test_lists_of_mixed_types(tfsdk, kernels, ops):
    kernels.register_mixed(lambda _, left, right, tail: (right, left, tail))
    with tfsdk.Graph().as_default() as graph:
        swapped, rest, end = ops.mixed([1, "a"], [True], [0.5])
    assert (end.shape, rest[0].spec.shape) == ((1,), None)
    assert values(*tfsdk.Session(graph).run([*swapped, *rest, end])) == [True, 1, b"a", [0.5]]


def test_no_outputs(kernels, ops):
    seen = []
    kernels.register_notify(lambda _, x: seen.append(int(x)))
    assert [ops.notify(3), ops.notify(4), seen] == [None, None, [3, 4]]


def test_constraints_and_duplicates(kernels, ops, errors):
    with pytest.raises(errors.InvalidArgumentError, match="T cannot be bool"):
        kernels.register_by_type(lambda *_: "", t=[np.float32, np.bool_])
    kernels.register_by_type(lambda *_: "floats", t=[np.float32, np.float64])
    for overlapping in (None, np.float64, [np.int32, np.float32]):
        with pytest.raises(errors.AlreadyExistsError):
            kernels.register_by_type(lambda *_: "", t=overlapping)
    kernels.register_by_type(lambda *_: "ints", t=kernels.DType.INT32)
    kernels.register_by_type(lambda *_: "elsewhere", device="GPU")
    served = [ops.by_type(x) for x in (1.0, np.float64(1), 1)]
    assert values(*served) == [b"floats", b"floats", b"ints"]
    with pytest.raises(errors.NotFoundError):
        ops.by_type(np.int64(1))


def test_ops_that_tensorflow_has(kernels, ops, errors):
    with pytest.raises(errors.AlreadyExistsError):
        kernels.register_neg(lambda _, x: x, t=np.float32)
    with pytest.raises(errors.FailedPreconditionError, match="other inputs"):
        kernels.register_abs(lambda *_: 0)
    assert values(ops.neg(1.0)) == -1


@pytest.mark.parametrize(
    "arguments", [{"kernel": 3}, {"kernel": dict}, {"device": "CPU:0"}, {"t": []}, {"t": "float"}]
)
def test_bad_registrations(kernels, errors, arguments):
    with pytest.raises(errors.InvalidArgumentError):
        kernels.register_running_sum(**{"kernel": lambda *_: None, **arguments})
    with pytest.raises(errors.InvalidArgumentError, match="no compute"):
        kernels.register_running_sum(kernels.RunningSumKernel)


def test_an_op_without_an_interface_keeps_its_wrapper(kernels, ops):
    assert "Peek has no interface: a resource" in kernels.__doc__
    assert callable(ops.peek)


def fail(error):
    raise error


@pytest.mark.parametrize(
    ("kernel", "code", "message"),
    [
        (lambda *_: 1 / 0, "UNKNOWN", r"ZeroDivisionError: division by zero \(at .*kernels.py:"),
        (lambda *_: fail(ValueError("a\0b\udcff")), "INVALID_ARGUMENT", r"a\\0b\\udcff"),
        (lambda *_: sys.exit(3), "UNKNOWN", "SystemExit: 3"),
        (lambda *_: None, "INTERNAL", "did not set output y"),
        (lambda _, x: x.astype(np.float64), "INVALID_ARGUMENT", "must be float32, not float64"),
        (lambda *_: "text", "INVALID_ARGUMENT", "strings cannot become"),
        (lambda *_: 1e300, "INVALID_ARGUMENT", "cannot hold"),
        (lambda c, _: c.input(1), "INVALID_ARGUMENT", "input 1 is out of range"),
        (lambda c, _: c.input(-1), "INVALID_ARGUMENT", "input -1 is out of range"),
        (lambda c, x: c.set_output(2**32, x), "INVALID_ARGUMENT", "out of range"),
        (lambda c, _: c.expected_output_dtype(1), "INVALID_ARGUMENT", "out of range"),
        (lambda c, x: c.set_output(0, x) or x, "INVALID_ARGUMENT", "set already"),
        (lambda c, _: c.allocate_output(0, [-1]), "INVALID_ARGUMENT", "cannot have the shape"),
        (lambda c, _: c.allocate_output(0, [1] * 300), "INVALID_ARGUMENT", "dimensions"),
        (lambda c, _: c.allocate_output(0, [2**62]), "RESOURCE_EXHAUSTED", "no memory"),
        (lambda _, x: x.fill(0), "INVALID_ARGUMENT", "read-only"),
    ],
)
def test_failures_in_compute(scripted, compute, errors, kernel, code, message):
    with pytest.raises(errors.TensorFlowError, match=message) as caught:
        compute(lambda: scripted(kernel))
    assert (caught.value.code.name, caught.value.op) == (code, "Scripted")


def test_a_failure_in_create(scripted, compute, errors):
    with pytest.raises(errors.DataLossError, match="no table"):
        compute(lambda: scripted(id, create=lambda _: fail(errors.DataLossError("no table"))))


def test_a_kernel_is_outside_its_callers_scopes(tfsdk, scripted):
    seen = []

    def note(*_):
        seen.append(values(tfsdk.constant(1)))  # in a graph this has no value
        return 0.0

    on_this_thread = b"\x28" + b"\xff" * 9 + b"\x01"  # inter_op_parallelism_threads: -1
    graph = tfsdk.Graph()
    with graph.as_default(), tfsdk.Session(graph, config=on_this_thread) as session:
        session.run(scripted(note, create=note, close=note))
    assert seen == [1, 1, 1]


def test_an_output_must_follow_its_shape_rule(kernels, ops, errors):
    kernels.register_shaped(lambda _, x: x[:1])
    assert values(ops.shaped([1.0])) == [1]
    with pytest.raises(errors.InternalError, match=r"shape \(2,\), not \(1,\)"):
        ops.shaped([1.0, 2.0])


def test_inputs_are_views_that_outlive_the_call_and_a_context_does_not(tfsdk, scripted, errors):
    kept = []

    def keep(context, x):
        kept.extend((context, x, context.allocate_output(0, [1000])))
        kept[-1][:] = 7
        return kept[-1]

    tensor = tfsdk.constant(np.arange(1000.0))
    result = scripted(keep, tensor)
    context, view, output = kept
    assert np.shares_memory(view, tensor.numpy())
    assert np.shares_memory(output, result.numpy())
    del tensor
    assert (view.sum(), values(result), output.flags.writeable) == (499500, [7] * 1000, False)
    with pytest.raises(errors.FailedPreconditionError, match="ended"):
        context.input(0)


def test_a_session_deletes_its_kernels(tfsdk, scripted):
    events, steps = [], []

    def note(context, x):
        steps.append(context.step_id)
        return x

    def create(state):
        weakref.finalize(state, events.append, "freed")

    with tfsdk.Graph().as_default() as graph:
        fetch = scripted(note, scripted(note), create, lambda: events.append("closed"))
    with tfsdk.Session(graph) as session:
        assert [values(session.run(fetch)) for _ in range(2)] == [[1, 2]] * 2
        assert not events
    gc.collect()
    assert events == ["closed", "freed"]
    assert steps[0] == steps[1] != steps[2] == steps[3]


def test_calls_overlap_on_tensorflows_threads(tfsdk, scripted):
    barrier, threads = threading.Barrier(2, timeout=60), set()

    def meet(_, x):
        threads.add(threading.current_thread())
        barrier.wait()
        return x + 1

    with tfsdk.Graph().as_default() as graph:
        fetch = scripted(meet)
    four_threads = b"\x28\x04\x48\x01"  # inter_op_parallelism_threads, use_per_session_threads
    with tfsdk.Session(graph, config=four_threads) as session, ThreadPoolExecutor(2) as pool:
        assert values(*pool.map(session.run, [fetch] * 2)) == [[2, 3]] * 2
    assert len(threads) == 2


@linux_only
@pytest.mark.slow
def test_kernels_do_not_leak_and_exit_quietly(folder):
    source = """
    from tfsdk import kernels

    class Echo(kernels.ScriptedKernel):
        def compute(self, context, x):
            return x if self.attrs.case == b"echo" else 1 / 0

    kernels.register_scripted(Echo)
    numbers, text = tfsdk.constant([1.0] * 100), tfsdk.constant(["a" * 100])

    def calls(_):
        ops.scripted(numbers, "echo"), ops.scripted(text, "echo")
        try:
            ops.scripted(text, "fail")
        except tfsdk.errors.UnknownError:
            pass

    with tfsdk.Graph().as_default() as graph:
        fetch = ops.scripted(1, "echo")
    tfsdk.kept = tfsdk.Session(graph)
    print(int(tfsdk.kept.run(fetch)), growth(calls, 1000, 12_000))
    """
    result = run(sys.executable, "-c", "if True:" + RESIDENT + source, env={"PYTHONPATH": folder})
    assert "Exception" not in result.stderr
    assert result.stdout.startswith("1 ")
    assert float(result.stdout.split()[1]) < 0.3


@pytest.mark.slow
@pytest.mark.parametrize("is_random", [False, True])
def test_odd_ops_are_clean_and_register(is_random, tmp_path, mypy_cache, tensorflow_library):
    ops, api_defs = (
        write_random_inputs(tmp_path, 3, 100) if is_random else (HARD_OPS, HARD_API_DEFS)
    )
    inputs = {"ops": [ops], "api_defs": [api_defs]}
    bindgen.generate(**inputs, targets=["python"], out=tmp_path, visibility="all", kernels=["*"])
    assert_clean(tmp_path / "python", mypy_cache)
    source = """
        import sys
        from tfsdk import errors, kernels
        names = [name for name in kernels.__all__ if name.startswith("register_")]
        for name in names:
            try:
                getattr(kernels, name)(print)
            except (errors.FailedPreconditionError, errors.AlreadyExistsError) as error:
                assert error.op in sys.argv, error
        print(len(names), kernels.__doc__.count("has no interface"))
    """
    taken = [op.name for op in bindgen.load().ops]
    registered, without = map(int, run_script(tmp_path / "python", source, *taken).split())
    assert registered > 20
    assert registered + without == len(bindgen.load(**inputs).ops)
