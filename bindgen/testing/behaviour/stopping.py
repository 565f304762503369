"""A call that waits can be cancelled, and then it has taken and added nothing."""

from bindgen.testing.behaviour.resources import new_queue
from bindgen.testing.behaviour.script import FLOAT, Script, Tensor


def _expect_to_work(s: Script, queue: Tensor) -> None:
    """A dequeue that still waited would take the item."""
    s.QueueEnqueueV2(queue, [7.0])
    s.expect(s.QueueSizeV2(queue), 1, "the size of the queue")
    s.expect(s.QueueDequeueV2(queue, component_types=[FLOAT])[0], 7.0)


def case_a_cancelled_dequeue_takes_nothing(s: Script) -> None:
    queue = new_queue(s)
    with s.cancelled():
        s.QueueDequeueV2(queue, component_types=[FLOAT])
    _expect_to_work(s, queue)


def case_a_cancelled_enqueue_adds_nothing(s: Script) -> None:
    queue = s.FIFOQueueV2(component_types=[FLOAT], capacity=1)
    s.QueueEnqueueV2(queue, [1.0])
    with s.cancelled():
        s.QueueEnqueueV2(queue, [2.0])
    s.expect(s.QueueDequeueV2(queue, component_types=[FLOAT])[0], 1.0)
    _expect_to_work(s, queue)


def case_a_function_that_waits_is_cancelled(s: Script) -> None:
    queue = new_queue(s)
    take = s.function(lambda: s.QueueDequeueV2(queue, component_types=[FLOAT]))
    with s.cancelled():
        s.call(take, gives=FLOAT)
    _expect_to_work(s, queue)


def case_an_endless_loop_is_cancelled(s: Script) -> None:
    cond, body = s.function(lambda x: s.Less(x, s.constant(5.0)), FLOAT), s.function(s.Neg, FLOAT)
    with s.cancelled():
        s.While([1.0], cond=cond, body=body)
    s.expect(s.While([9.0], cond=cond, body=body)[0], 9.0, "the result of the next loop")


def case_cancelled_calls_leave_no_threads(s: Script) -> None:
    queue = new_queue(s)

    def one_round(_: int) -> None:
        with s.cancelled():
            s.QueueDequeueV2(queue, component_types=[FLOAT])

    s.stays_flat(one_round, rounds=16)


def case_a_cancelled_run_takes_nothing(s: Script) -> None:
    with s.graph():
        queue = new_queue(s)
        (item,) = s.QueueDequeueV2(queue, component_types=[FLOAT])
        with s.cancelled():
            s.run(item)
        s.QueueEnqueueV2(queue, [7.0])
        s.run()
        s.expect(s.run(s.QueueSizeV2(queue)), 1, "the size of the queue")
        s.expect(s.run(item), 7.0)
