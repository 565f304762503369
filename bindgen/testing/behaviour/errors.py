"""A call that cannot give the right result gives an error, with the same code in every SDK."""

from typing import Any

from bindgen.testing.behaviour.resources import new_iterator, new_queue
from bindgen.testing.behaviour.script import FLOAT, INT, LONGS, Script, Tensor
from bindgen_specs.constants import ErrorCode


def case_shapes_that_do_not_fit_are_an_invalid_argument(s: Script) -> None:
    with s.fails(ErrorCode.INVALID_ARGUMENT):
        s.AddV2([1.0, 2.0], [1.0, 2.0, 3.0])
    s.expect(s.AddV2([1.0, 2.0], 1.0), [2.0, 3.0], "the result of the next call")


def case_the_end_of_a_dataset_is_out_of_range(s: Script) -> None:
    iterator = new_iterator(s, s.RangeDataset(0, 0, 1, **LONGS))
    with s.fails(ErrorCode.OUT_OF_RANGE):
        s.IteratorGetNext(iterator, **LONGS)


def case_a_missing_file_is_not_found(s: Script) -> None:
    with s.fails(ErrorCode.NOT_FOUND):
        s.ReadFile("no such file")


def case_a_closed_queue_takes_and_gives_nothing(s: Script) -> None:
    queue = new_queue(s)
    s.QueueCloseV2(queue)
    with s.fails(ErrorCode.CANCELLED):
        s.QueueEnqueueV2(queue, [1.0])
    with s.fails(ErrorCode.OUT_OF_RANGE):
        s.QueueDequeueV2(queue, component_types=[FLOAT])


def case_lists_that_must_be_equally_long_are_checked(s: Script) -> None:
    with s.fails(ErrorCode.INVALID_ARGUMENT):
        s.DynamicStitch([0, 1], [5])


def case_a_list_cannot_grow_past_elements_that_are_not_set(s: Script) -> None:
    rows = s.TensorListFromTensor([[1.0], [2.0]], [1])
    grown = s.TensorListScatterIntoExistingList(rows, [[3.0]], [2])
    s.expect(s.TensorListLength(grown), 3, "the length without a gap")
    with s.fails(ErrorCode.INVALID_ARGUMENT):
        s.TensorListScatterIntoExistingList(rows, [[3.0]], [3])


def case_an_error_inside_a_function_keeps_its_code(s: Script) -> None:
    iterator = new_iterator(s, s.RangeDataset(0, 0, 1, **LONGS))
    function = s.function(lambda: s.Size(s.IteratorGetNext(iterator, **LONGS)[0]))
    with s.fails(ErrorCode.OUT_OF_RANGE):
        s.call(function, gives=INT)


def case_an_unassigned_variable_has_no_value_and_no_shape(s: Script) -> None:
    variable = s.VarHandleOp(dtype=FLOAT, shape=None)
    with s.fails(ErrorCode.FAILED_PRECONDITION):
        s.ReadVariableOp(variable, dtype=FLOAT)
    with s.fails(ErrorCode.FAILED_PRECONDITION):
        s.VariableShape(variable)
    with s.fails(ErrorCode.FAILED_PRECONDITION):
        s.ResourceGather(variable, s.tensor([], INT), dtype=FLOAT)
    s.expect(s.VarIsInitializedOp(variable), False)
    s.AssignVariableOp(variable, [1.0, 2.0])
    s.expect(s.VariableShape(variable), [2])


def case_an_empty_variable_is_not_taken_for_an_unassigned_one(s: Script) -> None:
    variable = s.variable([], FLOAT)
    s.expect(s.ReadVariableOp(variable, dtype=FLOAT), [])
    s.expect(s.VariableShape(variable), [0])


def case_an_unassigned_variable_is_refused_inside_a_function(s: Script) -> None:
    variable = s.VarHandleOp(dtype=FLOAT, shape=None)
    with s.fails():
        s.call(s.function(lambda: s.ReadVariableOp(variable, dtype=FLOAT)), gives=FLOAT)


def _cell_state(s: Script, x: Tensor) -> Any:
    """Without its guard, this kernel ends the process unless `x` is a matrix."""
    state, peephole = [[0.0]], [0.0]
    return s.LSTMBlockCell(x, state, state, [[0.0] * 4] * 2, *[peephole] * 3, [0.0] * 4)[1]


def case_a_wrong_rank_is_an_invalid_argument(s: Script) -> None:
    with s.fails(ErrorCode.INVALID_ARGUMENT):
        s.LSTMBlockCell(*[1.0] * 8)
    s.expect(_cell_state(s, s.tensor([[1.0]])), [[0.0]])


def case_a_wrong_rank_that_only_a_run_shows_is_an_invalid_argument(s: Script) -> None:
    with s.graph():
        x = s.Placeholder(dtype=FLOAT, shape=None)
        state = _cell_state(s, x)
    with s.fails(ErrorCode.INVALID_ARGUMENT):
        s.run(state, {x: 1.0})
    s.expect(s.run(state, {x: [[1.0]]}), [[0.0]])


def case_a_wrong_rank_inside_a_function_is_an_invalid_argument(s: Script) -> None:
    function = s.function(lambda x: _cell_state(s, x), FLOAT)
    with s.fails(ErrorCode.INVALID_ARGUMENT):
        s.call(function, 1.0, gives=FLOAT)
    s.expect(s.call(function, [[1.0]], gives=FLOAT), [[0.0]])
