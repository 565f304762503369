# These summaries are model-written, and their category is model-labelled.
category: data
summaries:
  AnonymousIterator: Makes an iterator that shares nothing with others, for `MakeIterator` to attach to a dataset.
  AnonymousIteratorV2: Makes an unshared iterator, together with a deleter tensor that frees it.
  AnonymousIteratorV3: Makes an unshared iterator that is freed with its last handle.
  AnonymousMemoryCache: Makes an unshared store for `CacheDatasetV2`, together with a deleter tensor that frees it.
  AnonymousMultiDeviceIterator: Makes an unshared iterator that feeds several devices, together with a deleter tensor.
  AnonymousMultiDeviceIteratorV3: Makes an unshared iterator that feeds several devices and is freed with its last handle.
  AnonymousRandomSeedGenerator: Makes an unshared source of a new shuffle seed for each epoch, together with a deleter tensor.
  AnonymousSeedGenerator: Makes an unshared source of shuffle seeds, either fixed or new for each epoch, with a deleter tensor.
  AssertCardinalityDataset: Declares how many elements a dataset has, and fails during iteration if that proves wrong.
  AssertNextDataset: Fails unless the named transformations directly follow this point, for testing pipeline rewrites.
  AssertPrevDataset: Fails unless the named transformations directly precede this point, for testing pipeline rewrites.
  AutoShardDataset: Rewrites a pipeline so that one worker reads only its share, by file where it can.
  BatchDataset: Stacks consecutive elements of a dataset into batches, the last of which may be smaller.
  BatchDatasetV2: Stacks consecutive elements of a dataset into batches, and can drop a short last one.
  BytesProducedStatsDataset: Passes elements through, and reports the size of each to a statistics aggregator.
  CSVDataset: Reads comma-separated files row by row, as one typed scalar for each chosen column.
  CSVDatasetV2: Reads comma-separated files row by row, with columns chosen by inclusion or exclusion.
  CacheDataset: Remembers a dataset's elements in memory or in a file, so that later passes skip the work.
  CacheDatasetV2: Remembers a dataset's elements in a file, or in a memory store that iterators can share.
  ChooseFastestBranchDataset: Times several equivalent transformations of a dataset, and goes on with the quickest.
  ChooseFastestDataset: Times several datasets that give the same elements, and goes on with the quickest.
  CompressElement: Packs the tensors of one element into a Snappy-compressed variant, for sending or storing.
  ComputeBatchSize: Works out the size of a dataset's full batches from its pipeline, or gives -1.
  ConcatenateDataset: Gives all the elements of one dataset, and then all those of another.
  DataServiceDataset: Receives the elements that remote tf.data workers produce for a registered dataset.
  DataServiceDatasetV2: Receives elements from remote tf.data workers, optionally in step with other consumers.
  DataServiceDatasetV3: Receives elements from remote tf.data workers, and can decompress them on arrival.
  DataServiceDatasetV4: Receives elements from remote tf.data workers, for a dataset whose id is a string.
  DatasetCardinality: Tells how many elements a dataset has without reading it, with -1 for endless and -2 for unknown.
  DatasetFingerprint: Hashes the definition of a pipeline into a 64-bit number.
  DatasetFromGraph: Rebuilds a dataset from the serialized graph that `DatasetToGraphV2` wrote.
  DatasetToGraph: Serializes the pipeline behind a dataset as a GraphDef, with a list of stateful ops to allow.
  DatasetToGraphV2: Serializes the pipeline behind a dataset as a GraphDef, with a policy for outside state.
  DatasetToSingleElement: Gives the tensors of a dataset's only element, and fails if it has none or several.
  DatasetToTFRecord: Stores each string of a dataset as one record of a TFRecord file.
  DeleteIterator: Frees an iterator that `AnonymousIteratorV2` made.
  DeleteMemoryCache: Frees a store that `AnonymousMemoryCache` made.
  DeleteMultiDeviceIterator: Frees an iterator that `AnonymousMultiDeviceIterator` made, after its per-device iterators.
  DeleteRandomSeedGenerator: Frees a source of seeds that `AnonymousRandomSeedGenerator` made.
  DeleteSeedGenerator: Frees a source of seeds that `AnonymousSeedGenerator` made.
  DenseToSparseBatchDataset: Batches elements that differ in shape into one sparse tensor, without padding.
  DeserializeIterator: Moves an iterator back to the position that `SerializeIterator` saved.
  DirectedInterleaveDataset: Takes each next element from the one of several datasets that a dataset of indices names.
  DistributedSave: Asks a tf.data service to have its workers write a dataset to a folder.
  DummyIterationCounter: Gives a stand-in handle, for which `DataServiceDataset` makes its own counter of epochs.
  DummyMemoryCache: Gives a stand-in handle, for which `CacheDatasetV2` makes its own memory store.
  DummySeedGenerator: Gives a stand-in handle, for which a shuffling dataset makes its own source of seeds.
  ExperimentalAssertNextDataset: Fails unless the named transformations directly follow this point, for testing pipeline rewrites; this is the earlier name of `AssertNextDataset`.
  ExperimentalAutoShardDataset: Rewrites a pipeline so that one worker reads only its share, by file where it can; this is the earlier name of `AutoShardDataset`.
  ExperimentalBytesProducedStatsDataset: Passes elements through, and reports the size of each to a statistics aggregator; this is the earlier name of `BytesProducedStatsDataset`.
  ExperimentalCSVDataset: Reads comma-separated files row by row, as one typed scalar for each chosen column; this is the earlier name of `CSVDataset`.
  ExperimentalChooseFastestDataset: Times several datasets that give the same elements, and goes on with the quickest; this is the earlier name of `ChooseFastestDataset`.
  ExperimentalDatasetCardinality: Tells how many elements a dataset has without reading it, with -1 for endless and -2 for unknown; this is the earlier name of `DatasetCardinality`.
  ExperimentalDatasetToTFRecord: Stores each string of a dataset as one record of a TFRecord file; this is the earlier name of `DatasetToTFRecord`.
  ExperimentalDenseToSparseBatchDataset: Batches elements that differ in shape into one sparse tensor, without padding; this is the earlier name of `DenseToSparseBatchDataset`.
  ExperimentalDirectedInterleaveDataset: Takes each next element from the one of several datasets that a dataset of indices names; this is the earlier name of `DirectedInterleaveDataset`.
  ExperimentalGroupByReducerDataset: Folds the elements that share a key into one result for each key; this is the earlier name of `GroupByReducerDataset`.
  ExperimentalGroupByWindowDataset: Collects elements that share a key into windows, and passes each full window to a function; this is the earlier name of `GroupByWindowDataset`.
  ExperimentalIgnoreErrorsDataset: Skips the elements of a dataset whose computation fails, and goes on with the rest; this is the earlier name of `IgnoreErrorsDataset`.
  ExperimentalIteratorGetDevice: Tells on which device an iterator lives; this is the earlier name of `IteratorGetDevice`.
  ExperimentalLMDBDataset: Reads the entries of LMDB databases, each as a key string and a value string; this is the earlier name of `LMDBDataset`.
  ExperimentalLatencyStatsDataset: Passes elements through, and reports how long each took to a statistics aggregator; this is the earlier name of `LatencyStatsDataset`.
  ExperimentalMapAndBatchDataset: Calls a function on elements in parallel, and writes the results straight into batches; this is the earlier name of `MapAndBatchDataset`.
  ExperimentalMapDataset: Replaces each element of a dataset with what a function gives for it; this is the earlier name of `MapDataset`.
  ExperimentalMatchingFilesDataset: Gives the paths that fit wildcard patterns, one at a time; this is the earlier name of `MatchingFilesDataset`.
  ExperimentalMaxIntraOpParallelismDataset: Limits how many threads each single op of a pipeline may use; this is the earlier name of `MaxIntraOpParallelismDataset`.
  ExperimentalNonSerializableDataset: Passes elements through but refuses to be written as a graph, which blocks rewrites in tests; this is the earlier name of `NonSerializableDataset`.
  ExperimentalParallelInterleaveDataset: Turns elements into datasets and takes from them in turn, with one prefetching thread each; this is the earlier name of `ParallelInterleaveDataset`.
  ExperimentalParseExampleDataset: Turns batches of binary tf.Example messages into feature tensors, several batches at once; this is the earlier name of `ParseExampleDataset`.
  ExperimentalPrivateThreadPoolDataset: Runs a pipeline on a number of threads of its own; this is the earlier name of `PrivateThreadPoolDataset`.
  ExperimentalRandomDataset: Gives an endless stream of random int64 scalars, as two seeds decide; this is the earlier name of `RandomDataset`.
  ExperimentalRebatchDataset: Divides each batch of a dataset into smaller ones, one for each replica; this is the earlier name of `RebatchDataset`.
  ExperimentalScanDataset: Maps elements with a function that also carries a state from each element to the next; this is the earlier name of `ScanDataset`.
  ExperimentalSetStatsAggregatorDataset: Makes a pipeline report its statistics to a given aggregator, under a prefix; this is the earlier name of `SetStatsAggregatorDataset`.
  ExperimentalSleepDataset: Waits a number of microseconds before each element, to imitate a slow source; this is the earlier name of `SleepDataset`.
  ExperimentalSlidingWindowDataset: Stacks overlapping runs of elements into batches, by a size, a shift and a stride; this is the earlier name of `SlidingWindowDataset`.
  ExperimentalSqlDataset: Gives the rows that a query finds in a SQLite database, one scalar for each column; this is the earlier name of `SqlDataset`.
  ExperimentalStatsAggregatorHandle: Makes a collector that keeps a pipeline's latency and size statistics in memory; this is the earlier name of `StatsAggregatorHandle`.
  ExperimentalStatsAggregatorSummary: Encodes what a statistics collector has gathered as a serialized TensorBoard summary; this is the earlier name of `StatsAggregatorSummary`.
  ExperimentalTakeWhileDataset: Gives the elements of a dataset up to the first for which a function gives false; this is the earlier name of `TakeWhileDataset`.
  ExperimentalThreadPoolDataset: Runs a pipeline on the threads of a pool that `ThreadPoolHandle` made; this is the earlier name of `ThreadPoolDataset`.
  ExperimentalThreadPoolHandle: Makes a named pool of threads that several pipelines can share; this is the earlier name of `ThreadPoolHandle`.
  ExperimentalUnbatchDataset: Gives each row of each element of a dataset as an element of its own; this is the earlier name of `UnbatchDataset`.
  ExperimentalUniqueDataset: Drops each scalar of a dataset that has already appeared in it; this is the earlier name of `UniqueDataset`.
  FilterByLastComponentDataset: Keeps the elements whose last tensor is true, and drops that tensor from them.
  FilterDataset: Keeps the elements of a dataset for which a function gives true.
  FinalizeDataset: Adds the optimizations, autotuning and threading that a dataset's options ask for.
  FixedLengthRecordDataset: Cuts binary files into records of one size, skipping a header and a footer.
  FixedLengthRecordDatasetV2: Cuts binary files, which may be compressed, into records of one size.
  FlatMapDataset: Turns each element into a dataset with a function, and gives those datasets' elements in order.
  GeneratorDataset: Produces elements by calling a function until it signals the end, between a set-up and a clean-up function.
  GetElementAtIndex: Reads one element by position from a dataset that allows random access.
  GetOptions: Reads the settings that a dataset carries, as a serialized Options message.
  GlobalShuffleDataset: Visits all the elements of a random-access dataset in a random order, without a buffer.
  GroupByReducerDataset: Folds the elements that share a key into one result for each key.
  GroupByWindowDataset: Collects elements that share a key into windows, and passes each full window to a function.
  IgnoreErrorsDataset: Skips the elements of a dataset whose computation fails, and goes on with the rest.
  IndexFlatMapDataset: Splits each element into several with a function, keeping random access through a map of positions.
  InterleaveDataset: Turns elements into datasets with a function, and takes blocks from several of those in turn.
  Iterator: Makes a named iterator that `MakeIterator` attaches to a dataset and that sessions can share.
  IteratorFromStringHandle: Finds the iterator that a string from `IteratorToStringHandle` names.
  IteratorFromStringHandleV2: Finds the iterator that a string names, on a CPU or an accelerator.
  IteratorGetDevice: Tells on which device an iterator lives.
  IteratorGetModelProto: Gives the autotuner's current performance model of an iterator's pipeline, serialized.
  IteratorGetNext: Takes one element from an iterator, and fails with an out-of-range error at the end.
  IteratorGetNextAsOptional: Takes one element from an iterator as an optional, which is empty at the end.
  IteratorGetNextSync: Takes one element from an iterator on the calling thread, instead of on a background one.
  IteratorToStringHandle: Gives a string that names an iterator, so that a session can feed the choice of one.
  IteratorV2: Makes a named iterator, on a CPU or an accelerator, that `MakeIterator` attaches to a dataset.
  LMDBDataset: Reads the entries of LMDB databases, each as a key string and a value string.
  LatencyStatsDataset: Passes elements through, and reports how long each took to a statistics aggregator.
  LegacyParallelInterleaveDatasetV2: Interleaves datasets with one prefetching thread each, and a three-way setting for keeping their order.
  ListDataset: Gives a fixed list of tensors one element at a time, without stacking them first.
  ListSnapshotChunksDataset: Gives the paths of the chunk files of a distributed snapshot, as they are finished.
  LoadDataset: Reads back the elements that `SaveDataset` wrote, with a function that orders the shards.
  MakeIterator: Points an iterator at the start of a dataset, discarding its earlier position.
  MapAndBatchDataset: Calls a function on elements in parallel, and writes the results straight into batches.
  MapDataset: Replaces each element of a dataset with what a function gives for it.
  MatchingFilesDataset: Gives the paths that fit wildcard patterns, one at a time.
  MaxIntraOpParallelismDataset: Limits how many threads each single op of a pipeline may use.
  ModelDataset: Tunes a pipeline's parallelism and buffer sizes while it runs, within budgets of CPU and memory.
  MultiDeviceIterator: Makes a named iterator that deals a dataset's elements out to several devices.
  MultiDeviceIteratorFromStringHandle: Finds the multi-device iterator that a string names.
  MultiDeviceIteratorGetNextFromShard: Takes the next element that a multi-device iterator has dealt to one device.
  MultiDeviceIteratorInit: Points a multi-device iterator at the start of a dataset, and gives an id for this pass.
  MultiDeviceIteratorToStringHandle: Gives a string that names a multi-device iterator, for passing to other devices.
  NonSerializableDataset: Passes elements through but refuses to be written as a graph, which blocks rewrites in tests.
  OneShotIterator: Makes an iterator that builds its own dataset with a function on first use, and cannot be restarted.
  OptimizeDataset: Rewrites a pipeline with the named graph optimizations, keeping its elements the same.
  OptimizeDatasetV2: Rewrites a pipeline with graph optimizations, chosen from enabled, disabled and default lists.
  OptionsDataset: Attaches serialized settings, such as determinism and threading, to a pipeline.
  PaddedBatchDataset: Stacks consecutive elements into batches, first extending each to a common shape.
  PaddedBatchDatasetV2: Stacks elements into batches after extending each to a common shape, and can drop a short last batch.
  ParallelBatchDataset: Stacks consecutive elements into batches, copying several batches at once.
  ParallelFilterDataset: Keeps the elements for which a function gives true, testing several at once.
  ParallelInterleaveDataset: Turns elements into datasets and takes from them in turn, with one prefetching thread each.
  ParallelInterleaveDatasetV2: Turns elements into datasets and takes from them in turn, with a set number of parallel calls.
  ParallelInterleaveDatasetV3: Interleaves datasets in parallel, with a three-way setting for keeping their order.
  ParallelInterleaveDatasetV4: Interleaves datasets in parallel, with control of their order and of how much is read ahead.
  ParallelMapDataset: Calls a function on several elements of a dataset at once.
  ParallelMapDatasetV2: Calls a function on several elements at once, with a three-way setting for keeping their order.
  ParseExampleDataset: Turns batches of binary tf.Example messages into feature tensors, several batches at once.
  ParseExampleDatasetV2: Turns batches of binary tf.Example messages into feature tensors, with a setting for keeping their order.
  PrefetchDataset: Prepares the coming elements of a dataset in the background, while the current one is in use.
  PrivateThreadPoolDataset: Runs a pipeline on a number of threads of its own.
  RandomDataset: Gives an endless stream of random int64 scalars, as two seeds decide.
  RandomDatasetV2: Gives an endless stream of random int64 scalars, which can differ in each epoch.
  RangeDataset: Gives the integers from a start up to but not including a stop, in equal steps.
  RebatchDataset: Divides each batch of a dataset into smaller ones, one for each replica.
  RebatchDatasetV2: Regroups the rows of a batched dataset into batches whose sizes cycle through a list.
  ReduceDataset: Folds all the elements of a dataset into one state with a function, and gives the final state.
  RegisterDataset: Sends a pipeline's definition to a tf.data dispatcher, and gives its integer id.
  RegisterDatasetV2: Sends a pipeline's definition to a tf.data dispatcher, and gives its id as a string.
  RepeatDataset: Goes through a dataset a number of times, or without end if that number is -1.
  RewriteDataset: Applies one named graph rewrite to a pipeline.
  SamplingDataset: Keeps each element of a dataset with a given probability.
  SaveDataset: Writes all the elements of a dataset to a folder, in shards that a function may choose.
  SaveDatasetV2: Writes the elements of a dataset to a folder as it is iterated, so that saving can be resumed.
  ScanDataset: Maps elements with a function that also carries a state from each element to the next.
  SerializeIterator: Saves an iterator's position and buffers in a variant tensor, for a checkpoint.
  SetStatsAggregatorDataset: Makes a pipeline report its statistics to a given aggregator, under a prefix.
  ShardDataset: Keeps every nth element of a dataset, starting at an index, to split it among workers.
  ShuffleAndRepeatDataset: Mixes elements through a buffer and goes through them a number of times, in one stage.
  ShuffleAndRepeatDatasetV2: Mixes elements through a buffer for a number of epochs, with seeds from a shared generator.
  ShuffleDataset: Mixes the order of elements by drawing each at random from a buffer of the coming ones.
  ShuffleDatasetV2: Mixes the order of elements through a buffer, with seeds only from a generator resource.
  ShuffleDatasetV3: Mixes the order of elements through a buffer, with two seeds and a generator that varies them by epoch.
  SkipDataset: Drops a number of elements from the start of a dataset, and gives the rest.
  SleepDataset: Waits a number of microseconds before each element, to imitate a slow source.
  SlidingWindowDataset: Stacks overlapping runs of elements into batches, by a size, a shift and a stride.
  SnapshotChunkDataset: Reads the elements stored in one chunk file of a distributed snapshot.
  SnapshotDataset: Stores a pipeline's elements on disk on the first run, and reads them from there on later runs.
  SnapshotDatasetReader: Reads the elements stored in one shard folder of a snapshot, from a given position.
  SnapshotDatasetV2: Stores a pipeline's elements on disk for later runs, with functions that choose and order the shards.
  SnapshotNestedDatasetReader: Wraps the readers of a snapshot's shards as one dataset of datasets.
  SparseTensorSliceDataset: Gives each row of a sparse tensor in turn, as coordinates, values and a shape.
  SqlDataset: Gives the rows that a query finds in a SQLite database, one scalar for each column.
  StatsAggregatorHandle: Makes a collector that keeps a pipeline's latency and size statistics in memory.
  StatsAggregatorHandleV2: Makes a collector that passes a pipeline's statistics on to a summary writer.
  StatsAggregatorSetSummaryWriter: Tells a statistics collector which TensorBoard log to write to.
  StatsAggregatorSummary: Encodes what a statistics collector has gathered as a serialized TensorBoard summary.
  TFRecordDataset: Reads TFRecord files, which may be compressed, giving each record as a string.
  TFRecordDatasetV2: Reads the records of TFRecord files, starting each file at a given byte offset.
  TakeDataset: Gives at most a number of elements from the start of a dataset.
  TakeWhileDataset: Gives the elements of a dataset up to the first for which a function gives false.
  TensorDataset: Makes a dataset with exactly one element, which consists of the given tensors.
  TensorSliceDataset: Makes a dataset whose elements are the rows of the given tensors.
  TextLineDataset: Reads text files, which may be compressed, giving each line without its line break.
  ThreadPoolDataset: Runs a pipeline on the threads of a pool that `ThreadPoolHandle` made.
  ThreadPoolHandle: Makes a named pool of threads that several pipelines can share.
  UnbatchDataset: Gives each row of each element of a dataset as an element of its own.
  UncompressElement: Recovers the tensors that `CompressElement` packed.
  UniqueDataset: Drops each scalar of a dataset that has already appeared in it.
  UnwrapDatasetVariant: Recovers the dataset that `WrapDatasetVariant` wrapped.
  WeightedFlatMapDataset: Draws from several datasets in proportion to weights, in a way that allows a global shuffle.
  WindowDataset: Groups runs of elements into small datasets, by a size, a shift and a stride.
  WindowOp: Makes a dataset from the listed tensors, to rebuild a window from a serialized graph.
  WrapDatasetVariant: Wraps a dataset so that its handle can be copied from one device to another.
  ZipDataset: Pairs up the elements of several datasets, and ends with the shortest.
