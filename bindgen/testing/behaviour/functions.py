"""Functions run their effects in order, are told apart, and are freed."""

from collections.abc import Callable
from typing import Any

from bindgen.testing.behaviour.resources import new_iterator, new_queue
from bindgen.testing.behaviour.script import BIG, FLOAT, INT, LONG, LONGS, Function, Script, Tensor
from bindgen_specs.constants import LIMITS

_PAST_IDLE = LIMITS["max_idle_functions"] + 8


def mean(s: Script, length: int) -> Function:
    """TensorFlow folds the size into the function, so the argument's shape is part of it."""
    return s.function(
        lambda x: s.RealDiv(s.Sum(x, s.constant(0)), s.Cast(s.Size(x), DstT=FLOAT)),
        (FLOAT, [length]),
    )


def case_a_read_follows_the_update_before_it(s: Script) -> None:
    counter = s.variable(0.0)

    def count(step: Tensor) -> Any:
        # The update has more to wait for than the read.
        s.AssignAddVariableOp(counter, s.Neg(s.Neg(step)))
        return s.ReadVariableOp(counter, dtype=FLOAT)

    function = s.function(count, FLOAT)
    for total in range(1, 21):
        s.expect(s.call(function, 1.0, gives=FLOAT), total)


def case_effects_without_results_run_in_the_order_written(s: Script) -> None:
    queue = new_queue(s)

    def fill(x: Tensor) -> Any:
        for item in (s.Neg(s.AddV2(s.AddV2(x, x), x)), s.Neg(x), x):
            s.QueueEnqueueV2(queue, [item])
        return s.Neg(x)

    s.call(s.function(fill, FLOAT), 1.0, gives=FLOAT)
    s.expect(s.QueueSizeV2(queue), 3)
    for item in (-3.0, -1.0, 1.0):
        s.expect(s.QueueDequeueV2(queue, component_types=[FLOAT])[0], item)


def case_effects_of_an_inner_call_keep_their_place(s: Script) -> None:
    variable = s.variable(0.0)

    def add(x: Tensor) -> Any:
        s.AssignAddVariableOp(variable, x)
        return s.Neg(x)

    def outer(x: Tensor) -> Any:
        s.AssignVariableOp(variable, s.Neg(s.Neg(x)))
        s.call(s.function(add, FLOAT), x, gives=FLOAT)
        return s.ReadVariableOp(variable, dtype=FLOAT)

    function = s.function(outer, FLOAT)
    for x in range(1, 6):
        s.expect(s.call(function, float(x), gives=FLOAT), 2 * x)


def case_one_body_at_two_shapes_is_two_functions(s: Script) -> None:
    for length in (2, 4):
        s.expect(s.call(mean(s, length), [1.0] * length, gives=FLOAT), 1.0)


def case_bodies_that_differ_in_one_constant_are_two_functions(s: Script) -> None:
    def adding(step: float) -> Function:
        return s.function(lambda x: s.AddV2(x, s.constant(step)), FLOAT)

    for step in (1.0, 2.0):
        s.expect(s.call(adding(step), 10.0, gives=FLOAT), 10 + step)


def case_equal_closures_keep_their_own_captures(s: Script) -> None:
    def reader(value: float) -> Function:
        variable = s.variable(value)
        return s.function(lambda: s.ReadVariableOp(variable, dtype=FLOAT))

    for value, function in [(value, reader(value)) for value in (1.0, 2.0)]:
        s.expect(s.call(function, gives=FLOAT), value)


def case_each_branch_gets_its_captures(s: Script) -> None:
    variable, offset = s.variable(1.0), s.Neg(-20.0)
    branches = {
        "then_branch": s.function(
            lambda x: s.AddV2(x, s.ReadVariableOp(variable, dtype=FLOAT)), FLOAT
        ),
        "else_branch": s.function(lambda x: s.AddV2(x, offset), FLOAT),
    }
    s.expect(s.If(True, [300.0], Tout=[FLOAT], **branches)[0], 301.0)
    s.expect(s.If(False, [300.0], Tout=[FLOAT], **branches)[0], 320.0)


def case_a_loop_keeps_its_captures_to_itself(s: Script) -> None:
    limit, step = s.Neg(-10.0), s.Neg(-4.0)
    cond = s.function(lambda x: s.Less(x, limit), FLOAT)
    (result,) = s.While([0.0], cond=cond, body=s.function(lambda x: s.AddV2(x, step), FLOAT))
    s.expect(result, 12.0)


def case_an_op_that_works_in_place_leaves_arguments_and_constants(s: Script) -> None:
    def body(x: Tensor) -> Any:
        index = s.constant([0])
        return s.InplaceAdd(s.constant([0.0]), index, s.InplaceAdd(x, index, x))

    function, x = s.function(body, FLOAT), s.Neg([-1.0])
    for _ in range(3):
        s.expect(s.call(function, x, gives=FLOAT), [2.0])
    s.expect(x, [1.0], "the argument")


def case_a_queue_made_inside_is_not_shared_between_calls(s: Script) -> None:
    def body(x: Tensor) -> Any:
        queue = new_queue(s)
        s.QueueEnqueueV2(queue, [x])
        return s.QueueSizeV2(queue)

    with s.right_or_refused():
        function = s.function(body, FLOAT)
        for _ in range(3):
            s.expect(s.call(function, 1.0, gives=INT), 1)


def case_a_table_made_inside_is_not_shared_between_calls(s: Script) -> None:
    def body(key: Tensor) -> Any:
        table = s.MutableHashTableV2(key_dtype=LONG, value_dtype=FLOAT)
        s.LookupTableInsertV2(table, key, s.constant(1.0))
        return s.LookupTableSizeV2(table)

    function = s.function(body, LONG)
    for key in range(3):
        s.expect(s.call(function, s.tensor(key, LONG), gives=LONG), 1)


def case_a_seeded_random_op_goes_on_from_call_to_call(s: Script) -> None:
    draw = s.function(lambda: s.RandomUniform(s.constant([1]), dtype=FLOAT, seed=1, seed2=2))
    first, second = (s.call(draw, gives=FLOAT) for _ in range(2))
    s.expect(s.Equal(first, second), [False], "the comparison of two draws")


def case_a_function_keeps_what_it_captured(s: Script) -> None:
    with s.scope() as kept:
        queue = new_queue(s)
        s.QueueEnqueueV2(queue, [1.0])
        kept.append(size := s.function(lambda: s.QueueSizeV2(queue)))
    s.collect()
    s.expect(s.call(size, gives=INT), 1)


def case_a_dataset_keeps_its_function(s: Script) -> None:
    with s.scope() as kept:
        double = s.function(lambda x: s.AddV2(x, x), LONG)
        kept.append(
            dataset := s.MapDataset(s.RangeDataset(3, 9, 1, **LONGS), [], f=double, **LONGS)
        )
    # These push it out of any cache of idle functions.
    for length in range(_PAST_IDLE):
        with s.scope():
            s.call(s.function(s.Neg, (FLOAT, [length])), s.Fill([length], 1.0), gives=FLOAT)
    s.collect()
    s.expect(s.IteratorGetNext(new_iterator(s, dataset), **LONGS)[0], 6)


def case_captured_tensors_are_freed(s: Script) -> None:
    def one_round(_: int) -> None:
        captured = s.Fill(BIG, 1.0)
        s.call(s.function(lambda: s.Neg(captured)), gives=FLOAT)

    s.stays_flat(one_round)


def _frees_functions(s: Script, use: Callable[[Function, Tensor], object], *more: Any) -> None:
    """Each round has a function of its own, of which TensorFlow keeps about 750 KB."""

    def heavy(x: Tensor, *_: Tensor) -> Any:
        return s.PreventGradient(x, message="x" * (1 << 18))

    def one_round(number: int) -> None:
        use(s.function(heavy, (INT, [number + 1]), *more), s.Fill([number + 1], 0))

    s.stays_flat(one_round, warm_up=_PAST_IDLE, rounds=64, megabytes=16)


def case_functions_that_were_called_are_freed(s: Script) -> None:
    _frees_functions(s, lambda function, x: s.call(function, x, gives=INT))


def case_functions_that_a_dataset_ran_are_freed(s: Script) -> None:
    def reduce(function: Function, x: Tensor) -> None:
        numbers = s.RangeDataset(0, 1, 1, **LONGS)
        s.ReduceDataset(numbers, [x], [], f=function, output_types=[INT], output_shapes=[[-1]])

    _frees_functions(s, reduce, LONG)
