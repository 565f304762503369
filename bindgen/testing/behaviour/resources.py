"""Resources are distinct, live as long as they can be reached, and are then freed."""

from bindgen.model.values import DType
from bindgen.testing.behaviour.script import BIG, FLOAT, INT, LONG, LONGS, Script, Tensor


def new_queue(s: Script, dtype: DType = FLOAT) -> Tensor:
    queue: Tensor = s.FIFOQueueV2(component_types=[dtype])
    return queue


def new_iterator(s: Script, dataset: Tensor) -> Tensor:
    iterator: Tensor = s.AnonymousIteratorV3(**LONGS)
    s.MakeIterator(dataset, iterator)
    return iterator


def case_two_variables_are_distinct(s: Script) -> None:
    first, second = s.variable(1.0), s.variable(2.0)
    s.expect(s.ReadVariableOp(first, dtype=FLOAT), 1.0)
    s.expect(s.ReadVariableOp(second, dtype=FLOAT), 2.0)


def case_two_tables_are_distinct(s: Script) -> None:
    first, second = (s.MutableHashTableV2(key_dtype=LONG, value_dtype=FLOAT) for _ in range(2))
    s.LookupTableInsertV2(first, s.tensor([5], LONG), [0.5])
    s.expect(s.LookupTableSizeV2(first), 1)
    s.expect(s.LookupTableSizeV2(second), 0)


def case_two_queues_are_distinct(s: Script) -> None:
    first, second = new_queue(s), new_queue(s)
    s.QueueEnqueueV2(first, [1.0])
    s.expect(s.QueueSizeV2(first), 1)
    s.expect(s.QueueSizeV2(second), 0)


def case_two_iterators_are_distinct(s: Script) -> None:
    iterators = [s.IteratorV2(shared_name="", container="", **LONGS) for _ in range(2)]
    for start, iterator in enumerate(iterators):
        s.MakeIterator(s.RangeDataset(start, 9, 1, **LONGS), iterator)
    for start, iterator in enumerate(iterators):
        s.expect(s.IteratorGetNext(iterator, **LONGS)[0], start)


def case_a_named_queue_is_shared_and_outlives_its_handles(s: Script) -> None:
    with s.scope():
        s.QueueEnqueueV2(s.FIFOQueueV2(component_types=[FLOAT], shared_name="kept"), [1.0])
    s.collect()
    s.expect(s.QueueSizeV2(s.FIFOQueueV2(component_types=[FLOAT], shared_name="kept")), 1)


def case_a_queue_lives_in_a_handle_that_an_op_gave(s: Script) -> None:
    with s.scope() as kept:
        queue = new_queue(s)
        s.QueueEnqueueV2(queue, [1.0])
        kept.append(alias := s.Identity(queue))
    s.collect()
    s.expect(s.QueueSizeV2(alias), 1)


def case_a_queue_lives_while_another_holds_its_handle(s: Script) -> None:
    outer = new_queue(s, DType.RESOURCE)
    with s.scope():
        inner = new_queue(s)
        s.QueueEnqueueV2(inner, [1.0])
        s.QueueEnqueueV2(outer, [inner])
    s.collect()
    s.expect(s.QueueSizeV2(s.QueueDequeueV2(outer, component_types=[DType.RESOURCE])[0]), 1)


def case_variables_are_freed(s: Script) -> None:
    s.stays_flat(lambda _: s.variable(s.Fill(BIG, 1.0)))


def case_variables_are_freed_without_a_call_of_the_collector(s: Script) -> None:
    s.stays_flat(
        lambda _: s.variable(s.Fill([4 * BIG[0]], 1.0)), rounds=64, megabytes=640, collects=False
    )


def case_tables_are_freed(s: Script) -> None:
    # Each of its buckets has a key and a value of 8 bytes.
    size = {"value_dtype": LONG, "initial_num_buckets": BIG[0] // 4}
    s.stays_flat(lambda _: s.MutableDenseHashTableV2(s.tensor(-1, LONG), -2, **size))


def case_queues_are_freed(s: Script) -> None:
    s.stays_flat(lambda _: s.QueueEnqueueV2(new_queue(s), [s.Fill(BIG, 1.0)]))


def case_queues_that_passed_through_an_op_are_freed(s: Script) -> None:
    s.stays_flat(lambda _: s.QueueEnqueueV2(s.Identity(new_queue(s)), [s.Fill(BIG, 1.0)]))


def case_tensor_arrays_are_freed(s: Script) -> None:
    def one_round(_: int) -> None:
        handle, flow = s.TensorArrayV3(1, dtype=FLOAT)
        s.TensorArrayWriteV3(handle, 0, s.Fill(BIG, 1.0), flow)

    s.stays_flat(one_round)


def case_iterators_end_their_threads(s: Script) -> None:
    def one_round(_: int) -> None:
        numbers = s.PrefetchDataset(s.RangeDataset(0, 9, 1, **LONGS), 1, **LONGS)
        unnamed = s.IteratorV2(shared_name="", container="", **LONGS)
        for iterator in (unnamed, s.AnonymousIterator(**LONGS)):
            s.MakeIterator(numbers, iterator)
            s.expect(s.IteratorGetNext(iterator, **LONGS)[0], 0)

    s.stays_flat(one_round)


def case_one_shot_iterators_end_their_threads(s: Script) -> None:
    def numbers() -> Tensor:
        dataset: Tensor = s.RangeDataset(*(s.constant(it, LONG) for it in (0, 9, 1)), **LONGS)
        return dataset

    factory = s.function(numbers)

    def one_round(_: int) -> None:
        iterator = s.OneShotIterator(dataset_factory=factory, **LONGS)
        s.expect(s.IteratorGetNext(iterator, **LONGS)[0], 0)

    s.stays_flat(one_round)


def case_queues_that_a_closure_captured_are_freed(s: Script) -> None:
    def one_round(_: int) -> None:
        queue = new_queue(s)
        s.QueueEnqueueV2(queue, [s.Fill(BIG, 1.0)])
        s.expect(s.call(s.function(lambda: s.QueueSizeV2(queue)), gives=INT), 1)

    s.stays_flat(one_round)


def case_a_queue_lives_in_a_handle_that_a_closure_gave(s: Script) -> None:
    with s.scope() as kept:
        queue = new_queue(s)
        s.QueueEnqueueV2(queue, [1.0])
        kept.append(alias := s.call(s.function(lambda: s.Identity(queue)), gives=DType.RESOURCE))
    s.collect()
    s.expect(s.QueueSizeV2(alias), 1)


def case_a_queue_lives_while_an_iterator_reads_it(s: Script) -> None:
    with s.scope() as kept:
        queue = new_queue(s, LONG)
        s.QueueEnqueueV2(queue, [s.tensor(7, LONG)])
        take = s.function(lambda _: s.QueueDequeueV2(queue, component_types=[LONG]), LONG)
        dataset = s.MapDataset(s.RangeDataset(0, 9, 1, **LONGS), [], f=take, **LONGS)
        kept.append(iterator := new_iterator(s, dataset))
    s.collect()
    s.expect(s.IteratorGetNext(iterator, **LONGS)[0], 7)
