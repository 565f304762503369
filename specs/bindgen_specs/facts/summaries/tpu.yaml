# These summaries are model-written, and their category is model-labelled.
category: tpu
summaries:
  AllToAll: Splits a tensor among a group of TPU replicas, and joins the pieces that each one receives.
  CollateTPUEmbeddingMemory: Combines every host's plan of embedding memory into one, during TPU set-up.
  CollectivePermute: Sends each TPU replica's tensor to another replica, by a list of source and target pairs.
  ComputeDedupDataSize: Counts the elements in the embedding core's deduplication data, from its configuration.
  ComputeDedupDataSizeV2: Counts the elements in the embedding core's deduplication data, from explicit partitions and topology.
  ComputeDedupDataTupleMask: Describes which runs of the deduplication data are integers and which are floats.
  ComputeDedupDataTupleMaskV2: Describes the integer and float runs of the deduplication data, from explicit partitions and topology.
  ConfigureAndInitializeGlobalTPU: Starts a TPU system for DTensor, and gives the ids of this host's cores.
  ConfigureDistributedTPU: Starts a TPU system across its hosts, and gives a serialized description of its topology.
  ConfigureTPUEmbedding: Prepares the embedding tables of a whole TPU system from one serialized configuration.
  ConfigureTPUEmbeddingHost: Prepares one host's embedding engine, and gives the network details that other hosts need.
  ConfigureTPUEmbeddingMemory: Plans the memory for embedding tables on one TPU host.
  ConnectTPUEmbeddingHosts: Links the embedding engines of all TPU hosts, from each one's network details.
  ConvertToCooTensor: Turns dense, sparse or ragged embedding ids into row ids, column ids and gains for SparseCore.
  ConvertToListOfSparseCoreCooTensors: Turns embedding ids into row ids, column ids and gains, with one set for each SparseCore.
  ConvertToSparseCoreCsrWrappedCooTensor: Packs sorted embedding ids into the row pointers and padded buffers that SparseCore lookups take.
  CrossReplicaSum: Gives each TPU replica the total of a tensor over its group of replicas.
  DTensorSetGlobalTPUArray: Hands a host the serialized topology, so that DTensor can address every TPU core.
  DynamicEnqueueTPUEmbeddingArbitraryTensorBatch: Queues dense, sparse or ragged ids for embedding lookup, on a TPU core that is chosen at run time.
  DynamicEnqueueTPUEmbeddingRaggedTensorBatch: Queues ragged rows of ids for embedding lookup, on a TPU core that is chosen at run time.
  EnqueueTPUEmbeddingArbitraryTensorBatch: Queues dense, sparse or ragged ids of each feature for the TPU's next embedding lookup.
  EnqueueTPUEmbeddingBatch: Queues serialized batches of feature ids for the TPU's next embedding lookup.
  EnqueueTPUEmbeddingIntegerBatch: Queues exactly one id for each sample and table for the TPU's next embedding lookup.
  EnqueueTPUEmbeddingRaggedTensorBatch: Queues ragged rows of weighted ids for the TPU's next embedding lookup.
  EnqueueTPUEmbeddingSparseBatch: Queues weighted ids with their sample numbers, table by table, for the TPU's next embedding lookup.
  EnqueueTPUEmbeddingSparseTensorBatch: Queues sparse tensors of weighted ids, feature by feature, for the TPU's next embedding lookup.
  ExecuteTPUEmbeddingPartitioner: Decides how embedding tables are divided among TPU hosts, and gives that plan serialized.
  FinalizeTPUEmbedding: Completes the set-up of TPU embeddings, once every host has been prepared and linked.
  FinalizeTPUEmbeddingV2: Completes the set-up of TPU embeddings, and gives the partitions and buffer layout that were chosen.
  GetMinibatchSplitsWithPhysicalReplica: Sorts embedding ids and decides where to cut them into minibatches that fit a SparseCore.
  GetMinibatchesInCsrWithPhysicalReplica: Packs sorted embedding ids into compressed-row minibatches for SparseCore, at given cuts.
  GetStatsFromListOfSparseCoreCooTensors: Measures the most ids, and the most distinct ids, that any one SparseCore would receive.
  GetTpuTaskId: Tells which task of the TPU topology this host is.
  GlobalIterId: Gives the number of the current step of a TPU training loop.
  InfeedDequeue: Receives, inside a TPU program, the next tensor that the host has queued.
  InfeedDequeueTuple: Receives, inside a TPU program, the next tuple of tensors that the host has queued.
  InfeedEnqueue: Queues one tensor from the host for a running TPU program.
  InfeedEnqueuePrelinearizedBuffer: Queues data that is already in the device's memory layout for a running TPU program.
  InfeedEnqueueTuple: Queues several tensors from the host, as one tuple, for a running TPU program.
  IsTPUEmbeddingInitialized: Tells whether the TPU's embedding engine has been set up for a configuration.
  KthOrderStatistic: Finds the value of a given rank in each row on a TPU, by a binary search over bit patterns.
  LoadAllTPUEmbeddingParameters: Copies every embedding table and its optimizer state from the host to TPU memory.
  LoadTPUEmbeddingADAMParameters: Copies a shard of an embedding table and Adam's two moments from the host to TPU memory.
  LoadTPUEmbeddingAdadeltaParameters: Copies a shard of an embedding table and Adadelta's two running averages from the host to TPU memory.
  LoadTPUEmbeddingAdagradMomentumParameters: Copies a shard of an embedding table and Adagrad's accumulators and momenta from the host to TPU memory.
  LoadTPUEmbeddingAdagradParameters: Copies a shard of an embedding table and Adagrad's accumulators from the host to TPU memory.
  LoadTPUEmbeddingCenteredRMSPropParameters: Copies a shard of an embedding table and centred RMSProp's averages and momenta from the host to TPU memory.
  LoadTPUEmbeddingFTRLParameters: Copies a shard of an embedding table and FTRL's accumulators and linear terms from the host to TPU memory.
  LoadTPUEmbeddingFrequencyEstimatorParameters: Copies a shard of an embedding table and the step at which each row was last used from the host to TPU memory.
  LoadTPUEmbeddingMDLAdagradLightParameters: Copies a shard of an embedding table and MDL Adagrad Light's accumulators, weights and benefits from the host to TPU memory.
  LoadTPUEmbeddingMomentumParameters: Copies a shard of an embedding table and its momenta from the host to TPU memory.
  LoadTPUEmbeddingProximalAdagradParameters: Copies a shard of an embedding table and proximal Adagrad's accumulators from the host to TPU memory.
  LoadTPUEmbeddingProximalYogiParameters: Copies a shard of an embedding table and proximal Yogi's two moments from the host to TPU memory.
  LoadTPUEmbeddingRMSPropParameters: Copies a shard of an embedding table and RMSProp's mean squares and momenta from the host to TPU memory.
  LoadTPUEmbeddingStochasticGradientDescentParameters: Copies a shard of an embedding table that plain gradient descent trains from the host to TPU memory.
  MakeUnique: Changes the lowest bits of the floats in each row so that no two are equal, on a TPU.
  MergeDedupData: Interleaves an integer and a float tensor into the tuple of the embedding core's deduplication data.
  OutfeedDequeue: Waits on the host for the next tensor that a TPU program sends out.
  OutfeedDequeueTuple: Waits on the host for the next tuple of tensors that a TPU program sends out.
  OutfeedDequeueTupleV2: Waits on the host for the next tuple from a TPU core that is chosen at run time.
  OutfeedDequeueV2: Waits on the host for the next tensor from a TPU core that is chosen at run time.
  OutfeedEnqueue: Sends one tensor from inside a TPU program out to the host.
  OutfeedEnqueueTuple: Sends several tensors from inside a TPU program out to the host, as one tuple.
  Prelinearize: Converts a tensor to the TPU's memory layout ahead of time, so that feeding it is quick.
  PrelinearizeTuple: Converts several tensors to the TPU's memory layout ahead of time, as one buffer.
  RecvTPUEmbeddingActivations: Receives the looked-up and combined embeddings of the queued batch inside a TPU program.
  RetrieveAllTPUEmbeddingParameters: Copies every embedding table and its optimizer state from TPU memory to the host.
  RetrieveTPUEmbeddingADAMParameters: Copies a shard of an embedding table and Adam's two moments from TPU memory to the host.
  RetrieveTPUEmbeddingAdadeltaParameters: Copies a shard of an embedding table and Adadelta's two running averages from TPU memory to the host.
  RetrieveTPUEmbeddingAdagradMomentumParameters: Copies a shard of an embedding table and Adagrad's accumulators and momenta from TPU memory to the host.
  RetrieveTPUEmbeddingAdagradParameters: Copies a shard of an embedding table and Adagrad's accumulators from TPU memory to the host.
  RetrieveTPUEmbeddingCenteredRMSPropParameters: Copies a shard of an embedding table and centred RMSProp's averages and momenta from TPU memory to the host.
  RetrieveTPUEmbeddingFTRLParameters: Copies a shard of an embedding table and FTRL's accumulators and linear terms from TPU memory to the host.
  RetrieveTPUEmbeddingFrequencyEstimatorParameters: Copies a shard of an embedding table and the step at which each row was last used from TPU memory to the host.
  RetrieveTPUEmbeddingMDLAdagradLightParameters: Copies a shard of an embedding table and MDL Adagrad Light's accumulators, weights and benefits from TPU memory to the host.
  RetrieveTPUEmbeddingMomentumParameters: Copies a shard of an embedding table and its momenta from TPU memory to the host.
  RetrieveTPUEmbeddingProximalAdagradParameters: Copies a shard of an embedding table and proximal Adagrad's accumulators from TPU memory to the host.
  RetrieveTPUEmbeddingProximalYogiParameters: Copies a shard of an embedding table and proximal Yogi's two moments from TPU memory to the host.
  RetrieveTPUEmbeddingRMSPropParameters: Copies a shard of an embedding table and RMSProp's mean squares and momenta from TPU memory to the host.
  RetrieveTPUEmbeddingStochasticGradientDescentParameters: Copies a shard of an embedding table that plain gradient descent trains from TPU memory to the host.
  SendTPUEmbeddingGradients: Hands the gradients of looked-up embeddings to the TPU's embedding engine, which updates the tables.
  ShutdownDistributedTPU: Stops the TPU system that `ConfigureDistributedTPU` started, and fails if none is running.
  ShutdownTPUSystem: Stops the TPU system that DTensor started, and tells whether that worked.
  SortListOfSparseCoreCooTensors: Orders the embedding ids of several features by the SparseCore that owns them, and counts them.
  SplitDedupData: Separates the tuple of the embedding core's deduplication data into an integer and a float tensor.
  StoreMinibatchStatisticsInFdo: Records how many ids SparseCore minibatches held, so that later compilations can size their buffers.
  TPUAnnotateTensorsWithDynamicShape: Marks tensors so that the TPU compiler treats their sizes as upper bounds.
  TPUCompilationResult: Gives the outcome of compiling a TPU computation, as a serialized status message.
  TPUCompile: Turns a function into TPU programs, and gives the keys by which `TPUExecute` finds them.
  TPUCompileSucceededAssert: Fails with the compiler's error unless a TPU compilation went well.
  TPUCopyWithDynamicShape: Copies padded tensors from the host to a TPU, moving only the part that is in use.
  TPUDummyInput: Makes zeros directly on a TPU, for an input whose real value another replica will broadcast.
  TPUEmbeddingActivations: Passes looked-up embeddings through, tied to a variable so that their gradients can be collected.
  TPUExecute: Runs a compiled program, found by its key, on one TPU core.
  TPUExecuteAndUpdateVariables: Runs a compiled TPU program that reads variables and overwrites them in place.
  TPUOrdinalSelector: Chooses the TPU cores on which the next `TPUPartitionedCall` should run, to spread the load.
  TPUPartitionedCall: Runs a function on a chosen TPU core, compiling it on first use, as serving does.
  TPUPartitionedInput: Presents shards that are split along one axis as a single input of a TPU computation.
  TPUPartitionedInputV2: Presents shards that are split along several axes as a single input of a TPU computation.
  TPUPartitionedOutput: Hands out a TPU computation's result as shards that are split along one axis.
  TPUPartitionedOutputV2: Hands out a TPU computation's result as shards that are split along several axes.
  TPUReplicateMetadata: Holds the replica count and device assignment of a TPU computation, for the graph rewrite to read.
  TPUReplicatedInput: Presents one tensor for each replica as a single input of a replicated TPU computation.
  TPUReplicatedOutput: Hands out the result of a replicated TPU computation as one tensor for each replica.
  TPUReshardVariables: Rearranges variables in TPU memory into the sharding that a compiled program prefers, or back.
  TPURoundRobin: Gives the number of the next TPU core each time it runs, cycling through them all.
  TopKUnique: Finds the k greatest distinct values of each row on a TPU, with their positions.
  TopKWithUnique: Finds the k greatest values of each row on a TPU, after changing low bits to break ties.
  UpdateTaskIdAndGlobalCoreArray: Tells the TPU runtime which embedding shard each task holds.
  XlaRecvTPUEmbeddingActivations: Receives looked-up embeddings inside a compiled TPU program, given the deduplication data.
  XlaRecvTPUEmbeddingActivationsV2: Receives looked-up embeddings inside a compiled TPU program, with explicit partitions and topology.
  XlaRecvTPUEmbeddingDeduplicationData: Receives the tuple that tells a compiled TPU program how repeated ids were merged.
  XlaRecvTPUEmbeddingDeduplicationDataV2: Receives the tuple that tells how repeated ids were merged, with explicit partitions and topology.
  XlaSendTPUEmbeddingGradients: Hands embedding gradients from a compiled TPU program to the engine that updates the tables.
  XlaSendTPUEmbeddingGradientsV2: Hands embedding gradients to the engine that updates the tables, with explicit partitions and topology.
  XlaSparseActivationsUnstack: Separates the stacked result of a SparseCore lookup into one tensor for each table.
  XlaSparseCoreAdagrad: Gives an embedding table with chosen rows updated by Adagrad, on a SparseCore.
  XlaSparseCoreAdagradMomentum: Gives an embedding table with chosen rows updated by Adagrad with momentum, on a SparseCore.
  XlaSparseCoreAdam: Gives an embedding table with chosen rows updated by Adam, on a SparseCore.
  XlaSparseCoreFtrl: Gives an embedding table with chosen rows updated by FTRL, on a SparseCore.
  XlaSparseCoreSgd: Gives an embedding table with chosen rows updated by plain gradient descent, on a SparseCore.
  XlaSparseDenseMatmul: Looks up and sums weighted embeddings on a SparseCore, from row and column ids.
  XlaSparseDenseMatmulCustomCombinerOnTcGradWithAdagradAndCsrInput: Updates a SparseCore embedding table by Adagrad from a lookup's gradients, together with a custom combiner's weights.
  XlaSparseDenseMatmulCustomCombinerOnTcGradWithAdagradMomentumAndCsrInput: Updates a SparseCore embedding table by Adagrad with momentum from a lookup's gradients, together with a custom combiner's weights.
  XlaSparseDenseMatmulCustomCombinerOnTcGradWithAdamAndCsrInput: Updates a SparseCore embedding table by Adam from a lookup's gradients, together with a custom combiner's weights.
  XlaSparseDenseMatmulCustomCombinerOnTcGradWithCsrInput: Updates embedding tables and a custom combiner's weights from gradients, with optimizers given as functions.
  XlaSparseDenseMatmulCustomCombinerOnTcGradWithFtrlAndCsrInput: Updates a SparseCore embedding table by FTRL from a lookup's gradients, together with a custom combiner's weights.
  XlaSparseDenseMatmulCustomCombinerOnTcGradWithSgdAndCsrInput: Updates a SparseCore embedding table by plain gradient descent from a lookup's gradients, together with a custom combiner's weights.
  XlaSparseDenseMatmulCustomCombinerOnTcWithCsrInput: Looks up embeddings on a SparseCore, and combines each sample's with a function on the TensorCore.
  XlaSparseDenseMatmulGradWithAdagradAndCsrInput: Updates a SparseCore embedding table by Adagrad from a lookup's gradients, with ids in compressed rows.
  XlaSparseDenseMatmulGradWithAdagradAndStaticBufferSize: Updates a SparseCore embedding table by Adagrad from a lookup's gradients, with fixed limits on the number of ids.
  XlaSparseDenseMatmulGradWithAdagradMomentumAndCsrInput: Updates a SparseCore embedding table by Adagrad with momentum from a lookup's gradients, with ids in compressed rows.
  XlaSparseDenseMatmulGradWithAdagradMomentumAndStaticBufferSize: Updates a SparseCore embedding table by Adagrad with momentum from a lookup's gradients, with fixed limits on the number of ids.
  XlaSparseDenseMatmulGradWithAdamAndCsrInput: Updates a SparseCore embedding table by Adam from a lookup's gradients, with ids in compressed rows.
  XlaSparseDenseMatmulGradWithAdamAndStaticBufferSize: Updates a SparseCore embedding table by Adam from a lookup's gradients, with fixed limits on the number of ids.
  XlaSparseDenseMatmulGradWithCsrInput: Updates embedding tables on a SparseCore from a lookup's gradients, with an optimizer given as a function.
  XlaSparseDenseMatmulGradWithFtrlAndCsrInput: Updates a SparseCore embedding table by FTRL from a lookup's gradients, with ids in compressed rows.
  XlaSparseDenseMatmulGradWithFtrlAndStaticBufferSize: Updates a SparseCore embedding table by FTRL from a lookup's gradients, with fixed limits on the number of ids.
  XlaSparseDenseMatmulGradWithSgdAndCsrInput: Updates a SparseCore embedding table by plain gradient descent from a lookup's gradients, with ids in compressed rows.
  XlaSparseDenseMatmulGradWithSgdAndStaticBufferSize: Updates a SparseCore embedding table by plain gradient descent from a lookup's gradients, with fixed limits on the number of ids.
  XlaSparseDenseMatmulPositionalWeightedGradWithAdagradAndCsrInput: Updates a SparseCore embedding table by Adagrad, and its position weights, from a lookup's gradients.
  XlaSparseDenseMatmulPositionalWeightedWithCsrInput: Looks up embeddings on a SparseCore, and sums each sample's with a learned weight for each position.
  XlaSparseDenseMatmulWithCsrInput: Looks up and sums weighted embeddings on a SparseCore, from ids in compressed rows.
  XlaSparseDenseMatmulWithStaticBufferSize: Looks up and sums weighted embeddings on a SparseCore, with fixed limits on the number of ids.
  XlaSparseGradientsStack: Combines the gradients of several tables into the stacked form that a SparseCore update takes.
