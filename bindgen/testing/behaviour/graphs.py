"""A graph's values stay as they are from run to run, and its feeds are checked."""

from bindgen.testing.behaviour.functions import mean
from bindgen.testing.behaviour.resources import new_queue
from bindgen.testing.behaviour.script import FLOAT, Script
from bindgen_specs.constants import ErrorCode


def case_an_op_that_works_in_place_leaves_a_constant(s: Script) -> None:
    with s.graph():
        step = s.Placeholder(dtype=FLOAT, shape=[1])
        total = s.InplaceAdd(s.constant([0.0]), [0], step)
    for _ in range(3):
        s.expect(s.run(total, {step: [1.0]}), [1.0])


def case_an_op_that_works_in_place_leaves_a_feed_and_other_inputs(s: Script) -> None:
    with s.graph():
        x = s.Placeholder(dtype=FLOAT, shape=[1])
        total = s.AddV2(s.InplaceAdd(x, [0], [10.0]), x)
    fed = s.Neg([-1.0])
    s.expect(s.run(total, {x: fed}), [12.0])
    s.expect(fed, [1.0], "the fed tensor")


def case_a_later_run_leaves_a_fetched_tensor(s: Script) -> None:
    with s.graph():
        variable = s.VariableV2(shape=[1], dtype=FLOAT)
        s.run(s.Assign(variable, [1.0]))
        update = s.AssignAdd(variable, [1.0])
    first = s.run(update)
    s.expect(s.run(update), [3.0])
    s.expect(first, [2.0], "the result of the first run")


def case_two_variables_are_distinct_and_last_from_run_to_run(s: Script) -> None:
    with s.graph():
        first, second = s.variable(1.0), s.variable(2.0)
        s.run()
        s.expect(s.run(s.ReadVariableOp(first, dtype=FLOAT)), 1.0)
        s.expect(s.run(s.ReadVariableOp(second, dtype=FLOAT)), 2.0)


def case_two_queues_are_distinct(s: Script) -> None:
    with s.graph():
        first, second = new_queue(s), new_queue(s)
        s.QueueEnqueueV2(first, [1.0])
        s.run()
        s.expect(s.run(s.QueueSizeV2(first)), 1)
        s.expect(s.run(s.QueueSizeV2(second)), 0)


def case_one_body_at_two_shapes_is_two_functions(s: Script) -> None:
    with s.graph():
        short, long = (s.Placeholder(dtype=FLOAT, shape=[length]) for length in (2, 4))
        total = s.AddV2(
            s.call(mean(s, 2), short, gives=FLOAT), s.call(mean(s, 4), long, gives=FLOAT)
        )
    s.expect(s.run(total, {short: [1.0] * 2, long: [1.0] * 4}), 2.0)


def case_a_loop_may_change_the_shape_of_its_values(s: Script) -> None:
    with s.graph():
        start = s.Placeholder(dtype=FLOAT, shape=[1])
        cond = s.function(lambda y: s.Less(s.Size(y), s.constant(4)), FLOAT)
        body = s.function(lambda y: s.ConcatV2([y, y], s.constant(0)), FLOAT)
        size = s.Size(s.While([start], cond=cond, body=body)[0])
    s.expect(s.run(size, {start: [1.0]}), 4)


def case_a_feed_of_a_wrong_shape_is_refused(s: Script) -> None:
    with s.graph():
        x = s.Placeholder(dtype=FLOAT, shape=[2])
        negated = s.Neg(x)
    for wrong in ([1.0, 2.0, 3.0], [[1.0, 2.0]], 1.0):
        with s.fails(ErrorCode.INVALID_ARGUMENT):
            s.run(negated, {x: wrong})
    s.expect(s.run(negated, {x: [1.0, 2.0]}), [-1.0, -2.0])


def case_a_feed_of_a_wrong_dtype_is_refused(s: Script) -> None:
    with s.graph():
        x = s.Placeholder(dtype=FLOAT, shape=[1])
        negated = s.Neg(x)
    with s.fails(ErrorCode.INVALID_ARGUMENT):
        s.run(negated, {x: [1]})


def case_a_missing_feed_is_refused(s: Script) -> None:
    with s.graph():
        negated = s.Neg(s.Placeholder(dtype=FLOAT, shape=[1]))
    with s.fails(ErrorCode.INVALID_ARGUMENT):
        s.run(negated)
