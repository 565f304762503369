# How ops call their function attrs. docs/facts.md describes the keys.
format: 1
overlay:
  PartitionedCall: &partitioned_call
    functions:
      f: {arguments: [args], results: [types(Tout)], captures: args}
  StatefulPartitionedCall: *partitioned_call
  RemoteCall: *partitioned_call
  TPUPartitionedCall: *partitioned_call
  XlaLaunchV2:
    functions:
      function: {arguments: [args], results: [types(Tresults)]}
  BatchFunction:
    functions:
      f:
        arguments: [unshaped(in_tensors), captured_tensors]
        results: [types(Tout)]
        captures: captured_tensors
  MapDefun:
    functions:
      f:
        arguments: [rows(arguments), captured_inputs]
        results: [types(output_types)]
        captures: captured_inputs
        result_shapes: output_shapes
  If: &if
    functions:
      then_branch: {arguments: [input], results: [types(Tout)], captures: input}
      else_branch: {arguments: [input], results: [types(Tout)], captures: input}
  StatelessIf: *if
  Case: &case
    functions:
      branches: {arguments: [input], results: [types(Tout)], captures: input}
  StatelessCase: *case
  XlaIf:
    functions:
      then_branch: {arguments: [inputs], results: [types(Tout)], captures: inputs}
      else_branch: {arguments: [inputs], results: [types(Tout)], captures: inputs}
  While: &while
    functions:
      cond: {arguments: [unshaped(input)], captures: input}
      body:
        arguments: [unshaped(input)]
        results: [unshaped(input)]
        captures: input
        returns_captures: true
        result_shapes: output_shapes
  StatelessWhile: *while
  XlaWhile:
    functions:
      cond: {arguments: [unshaped(input)], captures: input}
      body:
        arguments: [unshaped(input)]
        results: [unshaped(input)]
        captures: input
        returns_captures: true
  For:
    functions:
      body:
        arguments: [int32, unshaped(input)]
        results: [unshaped(input)]
        captures: input
        returns_captures: true
  MapDataset: &map_dataset
    functions:
      f:
        arguments: [elements(input_dataset), other_arguments]
        results: [types(output_types)]
        captures: other_arguments
        result_shapes: output_shapes
  ExperimentalMapDataset: *map_dataset
  ParallelMapDataset: *map_dataset
  ParallelMapDatasetV2: *map_dataset
  MapAndBatchDataset: &map_and_batch_dataset
    functions:
      f:
        arguments: [elements(input_dataset), other_arguments]
        results: [types(output_types)]
        captures: other_arguments
  ExperimentalMapAndBatchDataset: *map_and_batch_dataset
  FlatMapDataset: &flat_map_dataset
    functions:
      f:
        arguments: [elements(input_dataset), other_arguments]
        results: [dataset(output_types)]
        captures: other_arguments
        result_shapes: output_shapes
  InterleaveDataset: *flat_map_dataset
  ParallelInterleaveDataset: *flat_map_dataset
  ParallelInterleaveDatasetV2: *flat_map_dataset
  ParallelInterleaveDatasetV3: *flat_map_dataset
  ParallelInterleaveDatasetV4: *flat_map_dataset
  LegacyParallelInterleaveDatasetV2: *flat_map_dataset
  ExperimentalParallelInterleaveDataset: *flat_map_dataset
  FilterDataset: &filter_dataset
    functions:
      predicate:
        arguments: [elements(input_dataset), other_arguments]
        results: [bool]
        captures: other_arguments
  ParallelFilterDataset: *filter_dataset
  TakeWhileDataset: *filter_dataset
  ExperimentalTakeWhileDataset: *filter_dataset
  ScanDataset: &scan_dataset
    functions:
      f:
        arguments: [unshaped(initial_state), elements(input_dataset), other_arguments]
        results: [unshaped(initial_state), types(output_types)]
        captures: other_arguments
        result_shapes: output_shapes
  ExperimentalScanDataset: *scan_dataset
  ReduceDataset:
    functions:
      f:
        arguments: [unshaped(initial_state), elements(input_dataset), other_arguments]
        results: [types(output_types)]
        captures: other_arguments
        result_shapes: output_shapes
  GeneratorDataset:
    functions:
      init_func: {arguments: [init_func_other_args], captures: init_func_other_args}
      next_func:
        arguments: [results(init_func), next_func_other_args]
        results: [types(output_types)]
        captures: next_func_other_args
        result_shapes: output_shapes
      finalize_func:
        arguments: [results(init_func), finalize_func_other_args]
        captures: finalize_func_other_args
  GroupByReducerDataset: &group_by_reducer_dataset
    functions:
      key_func:
        arguments: [elements(input_dataset), key_func_other_arguments]
        results: [int64]
        captures: key_func_other_arguments
      init_func:
        arguments: [int64, init_func_other_arguments]
        captures: init_func_other_arguments
      reduce_func:
        arguments: [results(init_func), elements(input_dataset), reduce_func_other_arguments]
        results: [results(init_func)]
        captures: reduce_func_other_arguments
      finalize_func:
        arguments: [results(init_func), finalize_func_other_arguments]
        results: [types(output_types)]
        captures: finalize_func_other_arguments
        result_shapes: output_shapes
  ExperimentalGroupByReducerDataset: *group_by_reducer_dataset
  GroupByWindowDataset: &group_by_window_dataset
    functions:
      key_func:
        arguments: [elements(input_dataset), key_func_other_arguments]
        results: [int64]
        captures: key_func_other_arguments
      reduce_func:
        arguments: [int64, input_dataset, reduce_func_other_arguments]
        results: [dataset(output_types)]
        captures: reduce_func_other_arguments
        result_shapes: output_shapes
      window_size_func:
        arguments: [int64, window_size_func_other_arguments]
        results: [int64]
        captures: window_size_func_other_arguments
  ExperimentalGroupByWindowDataset: *group_by_window_dataset
  IndexFlatMapDataset:
    functions:
      map_func:
        arguments: [elements(input_dataset), map_func_other_args]
        captures: map_func_other_args
      index_map_func:
        arguments: [int64, index_map_func_other_args]
        captures: index_map_func_other_args
  # Another attr divides its inputs among the branches, so it takes no captures.
  ChooseFastestBranchDataset:
    functions:
      branches: {arguments: [input_dataset, other_arguments], results: [dataset(output_types)]}
  OneShotIterator:
    functions:
      dataset_factory:
        arguments: []
        results: [dataset(output_types)]
        result_shapes: output_shapes
  LoadDataset:
    functions:
      reader_func:
        arguments: [variant, reader_func_other_args]
        results: [variant]
        captures: reader_func_other_args
  SaveDataset: &save_dataset
    functions:
      shard_func:
        arguments: [elements(input_dataset), shard_func_other_args]
        captures: shard_func_other_args
  SaveDatasetV2: *save_dataset
  SnapshotDatasetV2:
    functions:
      reader_func:
        arguments: [variant, reader_func_other_args]
        results: [variant]
        captures: reader_func_other_args
      shard_func:
        arguments: [elements(input_dataset), shard_func_other_args]
        captures: shard_func_other_args
  RpcServerRegister:
    functions:
      f: {captures: captured_inputs}
