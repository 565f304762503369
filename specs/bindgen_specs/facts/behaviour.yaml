# How ops treat their inputs, outputs and resources. docs/facts.md describes the keys.
format: 1
overlay:
  InplaceAdd: {overwrites: [x]}
  InplaceSub: {overwrites: [x]}
  InplaceUpdate: {overwrites: [x]}
  SdcaOptimizer: {overwrites: [example_state_data]}
  SdcaOptimizerV2: {overwrites: [example_state_data]}
  # A dense table takes these for its buckets, and gives its buckets out.
  LookupTableImport: {overwrites: [keys, values]}
  LookupTableImportV2: {overwrites: [keys, values]}
  LookupTableExport: {lends: [keys, values]}
  LookupTableExportV2: {lends: [keys, values]}

  ReadVariableOp: {needs_value: [resource]}
  ResourceGather: {needs_value: [resource]}
  ResourceGatherNd: {needs_value: [resource]}
  ResourceStridedSliceAssign: {needs_value: [ref]}
  VariableShape: {needs_value: [input]}

  VarHandleOp: {resource: {anonymous_name: cd2c89b7-88b7-44c8-ad83-06c2a9158347}}
  HashTableV2: {resource: {twin: AnonymousHashTable}}
  Iterator: {resource: {twin: AnonymousIteratorV3}}
  IteratorV2: {resource: {twin: AnonymousIteratorV3}}
  MultiDeviceIterator: {resource: {twin: AnonymousMultiDeviceIteratorV3}}
  MutableDenseHashTableV2: {resource: {twin: AnonymousMutableDenseHashTable}}
  MutableHashTableOfTensorsV2: {resource: {twin: AnonymousMutableHashTableOfTensors}}
  MutableHashTableV2: {resource: {twin: AnonymousMutableHashTable}}
  FIFOQueueV2: &destroyed {resource: {freed_by: DestroyResourceOp}}
  PaddingFIFOQueueV2: *destroyed
  PriorityQueueV2: *destroyed
  RandomShuffleQueueV2: *destroyed
  FixedLengthRecordReaderV2: *destroyed
  IdentityReaderV2: *destroyed
  TFRecordReaderV2: *destroyed
  TextLineReaderV2: *destroyed
  WholeFileReaderV2: *destroyed
  MutexV2: *destroyed
  ResourceConditionalAccumulator: *destroyed
  AnonymousIterator: *destroyed
  StatsAggregatorHandle: *destroyed
  StatsAggregatorHandleV2: *destroyed
  ExperimentalStatsAggregatorHandle: *destroyed
  SummaryWriter: *destroyed
  # A pool's threads never end, so equal calls share one pool instead of getting fresh names.
  ThreadPoolHandle: &pool {resource: {name_attr: display_name, freed_by: DestroyResourceOp}}
  ExperimentalThreadPoolHandle: *pool
  # This kernel refuses any shared_name, but a container of its own sets a resource apart as well.
  OneShotIterator: {resource: {name_attr: container, freed_by: DestroyResourceOp}}
  TensorArrayV3: {resource: {freed_by: TensorArrayCloseV3}}
  StackV2: {resource: {freed_by: StackCloseV2}}

  QueueEnqueue: {blocks: true}
  QueueEnqueueMany: {blocks: true}
  QueueDequeue: {blocks: true}
  QueueDequeueMany: {blocks: true}
  QueueDequeueUpTo: {blocks: true}
  QueueClose: {blocks: true}
  ReaderRead: {blocks: true}
  ReaderReadUpTo: {blocks: true}
  BarrierTakeMany: {blocks: true}
  AccumulatorTakeGradient: {blocks: true}
  SparseAccumulatorTakeGradient: {blocks: true}
  Recv: {blocks: true}
  QueueEnqueueV2: {blocks: true}
  QueueEnqueueManyV2: {blocks: true}
  QueueDequeueV2: {blocks: true}
  QueueDequeueManyV2: {blocks: true}
  QueueDequeueUpToV2: {blocks: true}
  QueueCloseV2: {blocks: true}
  ReaderReadV2: {blocks: true}
  ReaderReadUpToV2: {blocks: true}
  MutexLock: {blocks: true}
  ResourceAccumulatorTakeGradient: {blocks: true}
  IteratorGetNext: {blocks: true}
  IteratorGetNextSync: {blocks: true}
  IteratorGetNextAsOptional: {blocks: true}
  DatasetToSingleElement: {blocks: true}
  DatasetToTFRecord: {blocks: true}
  MultiDeviceIteratorGetNextFromShard: {blocks: true}
  GetElementAtIndex: {blocks: true}
  ExperimentalDatasetToTFRecord: {blocks: true}
  InitializeTableFromDataset: {blocks: true}
  Unbatch: {blocks: true}
  UnbatchGrad: {blocks: true}
  RpcCheckStatus: {blocks: true}
  RpcGetValue: {blocks: true}
  CollectiveAllToAllV2: {blocks: true}
  CollectiveAllToAllV3: {blocks: true}
  CollectiveBcastRecv: {blocks: true}
  CollectiveBcastRecvV2: {blocks: true}
  CollectiveBcastSend: {blocks: true}
  CollectiveBcastSendV2: {blocks: true}
  CollectiveGather: {blocks: true}
  CollectiveGatherV2: {blocks: true}
  CollectiveInitializeCommunicator: {blocks: true}
  CollectiveReduce: {blocks: true}
  CollectiveReduceScatterV2: {blocks: true}
  CollectiveReduceV2: {blocks: true}
  CollectiveReduceV3: {blocks: true}
  Stage: {blocks: true}
  Unstage: {blocks: true}
  StagePeek: {blocks: true}
  MapStage: {blocks: true}
  MapPeek: {blocks: true}
  MapUnstage: {blocks: true}
  MapUnstageNoKey: {blocks: true}
  OrderedMapStage: {blocks: true}
  OrderedMapPeek: {blocks: true}
  OrderedMapUnstage: {blocks: true}
  OrderedMapUnstageNoKey: {blocks: true}

  Switch: {control_flow: true}
  Merge: {control_flow: true}
  Enter: {control_flow: true}
  Exit: {control_flow: true}
  NextIteration: {control_flow: true}
  RefSwitch: {control_flow: true}
  RefMerge: {control_flow: true}
  RefEnter: {control_flow: true}
  RefExit: {control_flow: true}
  RefNextIteration: {control_flow: true}
  LoopCond: {control_flow: true}
  ControlTrigger: {control_flow: true}
