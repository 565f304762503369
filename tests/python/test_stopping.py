"""Ctrl-C, forks and threads."""

import contextvars
from concurrent.futures import ThreadPoolExecutor

import pytest

import bindgen
from python.pytools import RESIDENT, linux_only, run_script
from support import REPO

INTERRUPTS = """
    import os, signal, tfsdk
    from tfsdk import DType, ops

    signal.signal(signal.SIGALRM, signal.default_int_handler)

    def is_interrupted(work, seconds):
        try:
            signal.setitimer(signal.ITIMER_REAL, seconds)
            work()
        except KeyboardInterrupt:
            return True
        return False

    def repeat(work):
        # A swallowed interrupt lets this end.
        while signal.getitimer(signal.ITIMER_REAL)[0]:
            work()
        for _ in range(2000):
            work()
"""


def test_ctrl_c_stops_a_blocked_or_endless_op(bare):
    source = """
    queue, count = ops.fifo_queue_v2([DType.INT32]), tfsdk.Variable(0)

    def counting(n):
        count.assign_add(1)
        return n

    for work in (
        lambda: ops.queue_dequeue_v2(queue, [DType.INT32]),
        tfsdk.Function(lambda: ops.queue_dequeue_v2(queue, [DType.INT32])),
        lambda: ops.while_([0], lambda n: n < 1, lambda n: n * 1),
        lambda: ops.while_([0], lambda n: n < 1, counting),
    ):
        assert is_interrupted(work, 0.2)
    ops.queue_enqueue_v2(queue, [7])
    print(ops.queue_dequeue_v2(queue, [DType.INT32])[0].item())
    """
    assert run_script(bare, INTERRUPTS + source) == "7\n"


def test_another_signal_lets_the_op_go_on_and_reaches_asyncio(bare):
    source = """
    import asyncio, threading
    queue = ops.fifo_queue_v2([DType.INT32])

    def later():
        os.kill(os.getpid(), signal.SIGUSR1)
        threading.Timer(0.1, ops.queue_enqueue_v2, (queue, [7])).start()

    async def main():
        heard = asyncio.Event()
        asyncio.get_running_loop().add_signal_handler(signal.SIGUSR1, heard.set)
        threading.Timer(0.1, later).start()
        print(ops.queue_dequeue_v2(queue, [DType.INT32])[0].item())
        await asyncio.wait_for(heard.wait(), 60)

    asyncio.run(main())
    """
    assert run_script(bare, INTERRUPTS + source) == "7\n"


@pytest.mark.slow
def test_no_interrupt_is_swallowed(bare, tmp_path):
    options = {"python": {"runtime": "tfsdk", "package": "extra"}}
    ops = [REPO / "examples/custom-op/ops.yaml"]
    bindgen.generate(ops=ops, targets=["python"], out=tmp_path, kernels=["*"], options=options)
    source = """
    from extra import kernels, ops as extra
    kernels.register_running_sum(lambda context, x: (x, 1))
    x = tfsdk.constant([1.0])

    def plain():
        ops.neg(x).numpy(), ops.var_handle_op(DType.INT32, []), x + 1

    def with_a_kernel():
        assert extra.running_sum(x).total.shape == (1,)

    for work in (plain, with_a_kernel):
        work(), work()
        print(sum(is_interrupted(lambda: repeat(work), 1e-3 + i * 1e-6) for i in range(400)))
    """
    assert run_script(f"{bare}:{tmp_path / 'python'}", INTERRUPTS + source) == "400\n400\n"


def test_a_forked_child_works_or_raises_and_then_exits(bare):
    source = """
        import os, sys, tfsdk
        from tfsdk import ops

        def in_a_child(work):
            if not (child := os.fork()):
                try:
                    print(work())
                except tfsdk.errors.FailedPreconditionError as error:
                    print("spawn" in error.message and "refused")
                sys.exit()
            assert os.waitpid(child, 0)[1] == 0

        x = tfsdk.constant(2)
        in_a_child(lambda: (-x).item())
        with tfsdk.Graph().as_default() as graph:
            y = ops.neg(x)
        session = tfsdk.Session(graph)
        -x, -x, session.run(y)
        for work in (lambda: -x, lambda: session.run(y), x.item):
            in_a_child(work)
    """
    assert run_script(bare, source).split() == ["-2", "refused", "refused", "2"]


def test_a_thread_that_inherits_a_graph_scope_runs_eagerly(tfsdk, ops):
    """Free-threaded Python copies the context into each new thread."""
    with tfsdk.Graph().as_default(), ThreadPoolExecutor(1) as pool:
        inherited = contextvars.copy_context()
        assert pool.submit(inherited.run, lambda: ops.neg(1).item()).result() == -1


@linux_only
@pytest.mark.slow
def test_what_a_loop_drops_is_freed(bare):
    source = """
    import gc, numpy as np
    gc.disable()
    big, longs = np.ones(2**18, np.float32), ([DType.INT64], [[]])

    def passed_queue(_):
        queue = ops.identity(ops.fifo_queue_v2([DType.FLOAT32]))
        ops.if_(True, [], [], lambda: ops.queue_enqueue_v2(queue, [big]), lambda: None)

    def tensor_array(_):
        handle, flow = ops.tensor_array_v3(1, DType.FLOAT32)
        ops.tensor_array_write_v3(handle, 0, big, flow)

    def closure(i):
        table, numbers = np.full(2**17, i), ops.range_dataset(0, 5, 1, *longs)
        ops.reduce_dataset(numbers, [np.int64(0)], [], lambda _, n: ops.gather_v2(table, n, 0))

    def iterator(_):
        handle = ops.one_shot_iterator(lambda: ops.range_dataset(0, 5, 1, *longs))
        ops.iterator_get_next(handle, *longs)

    print(*[growth(work, 30, 60) for work in (passed_queue, tensor_array, closure, iterator)])
    print(len(os.listdir("/proc/self/task")) - 4 * os.cpu_count())
    print(growth(lambda i: ops.leaky_relu(1.0, alpha=np.random.rand()), 1000, 5000))
    print(growth(lambda i: ops.check_numerics(1.0, os.urandom(500).hex()), 700, 1500))
    """
    *leaks, threads, attrs, stateful_attrs = map(float, run_script(bare, RESIDENT + source).split())
    assert max(leaks) < 25  # of 60 MiB
    assert threads < 30  # of 450
    assert max(attrs, stateful_attrs) < 3  # of 10 and 7 MiB


def test_what_would_be_shared_between_calls_is_refused(tfsdk, ops, dt, errors):
    def draw():
        return ops.random_uniform([], dt.FLOAT32, seed=1, seed2=2)

    with pytest.raises(errors.InvalidArgumentError, match="make it outside"):
        tfsdk.Function(lambda: ops.fifo_queue_v2([dt.INT32]))
    with pytest.raises(errors.InvalidArgumentError, match="make a Function"):
        ops.partitioned_call([], f=draw)
    first, second = tfsdk.Function(draw), tfsdk.Function(draw)
    assert first().item() == second().item() != first().item()


def test_one_function_at_two_shapes(ops, dt, compute):
    def mean(x):
        return ops.sum(x, 0) / ops.size(x).astype(dt.FLOAT32)

    inputs = [[1.0] * 2, [1.0] * 4]
    assert compute(lambda: [ops.partitioned_call([it], f=mean)[0] for it in inputs]) == [1, 1]


def test_an_in_place_op_leaves_a_graphs_constant_alone(tfsdk, ops, dt):
    with tfsdk.Graph().as_default() as graph:
        step = ops.placeholder(dt.FLOAT32, shape=[1])
        total = ops.inplace_add([0.0], [0], step)
    session = tfsdk.Session(graph)
    assert [session.run(total, {step: [1]}).item() for _ in range(3)] == [1, 1, 1]
