# The calls are model-written. The results come from TensorFlow, to four digits.
overlay:
  AnonymousIteratorV3:
    examples: &AnonymousIteratorV3 |
      scalars = attrs(output_types=[int64], output_shapes=[[]])
      numbers = RangeDataset(5, 10, 1, **scalars)
      iterator = AnonymousIteratorV3(**scalars)
      MakeIterator(numbers, iterator)
      IteratorGetNext(iterator, **scalars) == [5]
      IteratorGetNext(iterator, **scalars) == [6]
  BatchDataset:
    examples: &BatchDataset |
      scalars = attrs(output_types=[int64], output_shapes=[[]])
      vectors = attrs(output_types=[int64], output_shapes=[[-1]])
      numbers = RangeDataset(0, 10, 3, **scalars)
      batched = BatchDataset(numbers, 100, **vectors)
      DatasetToSingleElement(batched, **vectors) == [[0, 3, 6, 9]]
  BatchDatasetV2:
    examples: |
      scalars = attrs(output_types=[int64], output_shapes=[[]])
      vectors = attrs(output_types=[int64], output_shapes=[[-1]])
      numbers = RangeDataset(0, 5, 1, **scalars)
      pairs = BatchDatasetV2(numbers, 2, true, **vectors)
      iterator = AnonymousIteratorV3(**vectors)
      MakeIterator(pairs, iterator)
      IteratorGetNext(iterator, **vectors) == [[0, 1]]
  CacheDataset:
    examples: |
      scalars = attrs(output_types=[int64], output_shapes=[[]])
      vectors = attrs(output_types=[int64], output_shapes=[[-1]])
      numbers = RangeDataset(0, 5, 1, **scalars)
      cached = CacheDataset(numbers, "", **scalars)
      batched = BatchDataset(cached, 100, **vectors)
      DatasetToSingleElement(batched, **vectors) == [[0, 1, 2, 3, 4]]
  ConcatenateDataset:
    examples: |
      scalars = attrs(output_types=[int64], output_shapes=[[]])
      vectors = attrs(output_types=[int64], output_shapes=[[-1]])
      numbers = RangeDataset(0, 5, 1, **scalars)
      both = ConcatenateDataset(numbers, numbers, **scalars)
      batched = BatchDataset(both, 100, **vectors)
      DatasetToSingleElement(batched, **vectors) == [[0, 1, 2, 3, 4, 0, 1, 2, 3, 4]]
  DatasetCardinality:
    examples: |
      scalars = attrs(output_types=[int64], output_shapes=[[]])
      numbers = RangeDataset(0, 10, 3, **scalars)
      DatasetCardinality(numbers) == 4
  DatasetToSingleElement:
    examples: *BatchDataset
  FilterDataset:
    examples: |
      scalars = attrs(output_types=[int64], output_shapes=[[]])
      vectors = attrs(output_types=[int64], output_shapes=[[-1]])
      numbers = RangeDataset(0, 5, 1, **scalars)
      large = FilterDataset(numbers, [], predicate=lambda n=int64: Greater(n, 2), **scalars)
      batched = BatchDataset(large, 100, **vectors)
      DatasetToSingleElement(batched, **vectors) == [[3, 4]]
  IteratorGetNext:
    examples: *AnonymousIteratorV3
  MakeIterator:
    examples: *AnonymousIteratorV3
  MapDataset:
    examples: |
      scalars = attrs(output_types=[int64], output_shapes=[[]])
      vectors = attrs(output_types=[int64], output_shapes=[[-1]])
      numbers = RangeDataset(0, 5, 1, **scalars)
      squares = MapDataset(numbers, [], f=lambda n=int64: Square(n), **scalars)
      batched = BatchDataset(squares, 100, **vectors)
      DatasetToSingleElement(batched, **vectors) == [[0, 1, 4, 9, 16]]
  ParallelMapDatasetV2:
    examples: |
      scalars = attrs(output_types=[int64], output_shapes=[[]])
      vectors = attrs(output_types=[int64], output_shapes=[[-1]])
      numbers = RangeDataset(0, 5, 1, **scalars)
      squares = ParallelMapDatasetV2(numbers, [], 2, f=lambda n=int64: Square(n), **scalars)
      batched = BatchDataset(squares, 100, **vectors)
      DatasetToSingleElement(batched, **vectors) == [[0, 1, 4, 9, 16]]
  PrefetchDataset:
    examples: |
      scalars = attrs(output_types=[int64], output_shapes=[[]])
      vectors = attrs(output_types=[int64], output_shapes=[[-1]])
      numbers = RangeDataset(0, 5, 1, **scalars)
      ahead = PrefetchDataset(numbers, 2, **scalars)
      batched = BatchDataset(ahead, 100, **vectors)
      DatasetToSingleElement(batched, **vectors) == [[0, 1, 2, 3, 4]]
  RangeDataset:
    examples: *BatchDataset
  ReduceDataset:
    examples: |
      scalars = attrs(output_types=[int64], output_shapes=[[]])
      numbers = RangeDataset(0, 5, 1, **scalars)
      ReduceDataset(numbers, [int64(0)], [], f=lambda total=int64, n=int64: AddV2(total, n),
        **scalars)
        == [10]
  RepeatDataset:
    examples: |
      scalars = attrs(output_types=[int64], output_shapes=[[]])
      vectors = attrs(output_types=[int64], output_shapes=[[-1]])
      numbers = RangeDataset(0, 5, 1, **scalars)
      twice = RepeatDataset(numbers, 2, **scalars)
      batched = BatchDataset(twice, 100, **vectors)
      DatasetToSingleElement(batched, **vectors) == [[0, 1, 2, 3, 4, 0, 1, 2, 3, 4]]
  ShardDataset:
    examples: |
      scalars = attrs(output_types=[int64], output_shapes=[[]])
      vectors = attrs(output_types=[int64], output_shapes=[[-1]])
      numbers = RangeDataset(0, 5, 1, **scalars)
      odd = ShardDataset(numbers, 2, 1, **scalars)
      batched = BatchDataset(odd, 100, **vectors)
      DatasetToSingleElement(batched, **vectors) == [[1, 3]]
  ShuffleDataset:
    examples: |
      scalars = attrs(output_types=[int64], output_shapes=[[]])
      vectors = attrs(output_types=[int64], output_shapes=[[-1]])
      numbers = RangeDataset(0, 5, 1, **scalars)
      mixed = ShuffleDataset(numbers, 5, 1, 2, reshuffle_each_iteration=false, **scalars)
      batched = BatchDataset(mixed, 100, **vectors)
      DatasetToSingleElement(batched, **vectors) == [[4, 0, 2, 1, 3]]
  SkipDataset:
    examples: |
      scalars = attrs(output_types=[int64], output_shapes=[[]])
      vectors = attrs(output_types=[int64], output_shapes=[[-1]])
      numbers = RangeDataset(0, 5, 1, **scalars)
      rest = SkipDataset(numbers, 2, **scalars)
      batched = BatchDataset(rest, 100, **vectors)
      DatasetToSingleElement(batched, **vectors) == [[2, 3, 4]]
  TakeDataset:
    examples: |
      scalars = attrs(output_types=[int64], output_shapes=[[]])
      vectors = attrs(output_types=[int64], output_shapes=[[-1]])
      numbers = RangeDataset(0, 5, 1, **scalars)
      first = TakeDataset(numbers, 2, **scalars)
      batched = BatchDataset(first, 100, **vectors)
      DatasetToSingleElement(batched, **vectors) == [[0, 1]]
  TakeWhileDataset:
    examples: |
      scalars = attrs(output_types=[int64], output_shapes=[[]])
      vectors = attrs(output_types=[int64], output_shapes=[[-1]])
      numbers = RangeDataset(0, 5, 1, **scalars)
      small = TakeWhileDataset(numbers, [], predicate=lambda n=int64: Less(n, 2), **scalars)
      batched = BatchDataset(small, 100, **vectors)
      DatasetToSingleElement(batched, **vectors) == [[0, 1]]
  TensorDataset:
    examples: |
      vectors = attrs(output_types=[int64], output_shapes=[[-1]])
      single = TensorDataset([int64([1, 2])], output_shapes=[[2]])
      DatasetToSingleElement(single, **vectors) == [[1, 2]]
  TensorSliceDataset:
    examples: |
      vectors = attrs(output_types=[int64], output_shapes=[[-1]])
      rows = TensorSliceDataset([int64([[1, 2], [3, 4]])], output_shapes=[[2]])
      iterator = AnonymousIteratorV3(**vectors)
      MakeIterator(rows, iterator)
      IteratorGetNext(iterator, **vectors) == [[1, 2]]
  TextLineDataset:
    examples: |
      text = attrs(output_types=[string], output_shapes=[[]])
      WriteFile("pets.txt", "cat\ndog\n")
      lines = TextLineDataset("pets.txt", "", 0)
      iterator = AnonymousIteratorV3(**text)
      MakeIterator(lines, iterator)
      IteratorGetNext(iterator, **text) == ["cat"]
  ZipDataset:
    examples: |
      scalars = attrs(output_types=[int64], output_shapes=[[]])
      pairs = attrs(output_types=[int64, int64], output_shapes=[[], []])
      ones = RangeDataset(1, 2, 1, **scalars)
      tens = RangeDataset(10, 50, 10, **scalars)
      zipped = ZipDataset([ones, tens], **pairs)
      DatasetToSingleElement(zipped, **pairs) == [1, 10]
