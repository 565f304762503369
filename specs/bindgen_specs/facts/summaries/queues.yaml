# These summaries are model-written, and their category is model-labelled.
category: queues
summaries:
  Barrier: Makes a store that gathers the parts of keyed tuples and releases each tuple once it is complete.
  BarrierClose: Stops a barrier from taking new keys, and can cancel the inserts that are waiting.
  BarrierIncompleteSize: Counts the tuples in a barrier that still lack a part.
  BarrierInsertMany: Supplies one part of the tuple for each of several keys in a barrier.
  BarrierReadySize: Counts the tuples in a barrier that have all their parts.
  BarrierTakeMany: Removes a batch of complete tuples from a barrier, waiting until there are enough.
  Batch: Gathers the inputs of concurrent runs into one batch, which only one of those runs receives.
  BatchFunction: Gathers the inputs of concurrent calls into a batch, runs a function once, and gives each call its share.
  FIFOQueue: Makes a queue of tensor tuples that come out in the order in which they went in, by way of a ref handle.
  FIFOQueueV2: Makes a queue of tensor tuples that come out in the order in which they went in.
  FakeQueue: Wraps a queue's resource handle as a ref handle, for ops that take only those.
  MapClear: Discards every tuple in a staging map, complete or not.
  MapIncompleteSize: Counts the tuples in a staging map that still lack a part.
  MapPeek: Reads the tuple for a key in a staging map without removing it, waiting until it exists.
  MapSize: Counts the complete tuples in a staging map.
  MapStage: Puts a tuple, or some of its parts, into a staging map under an integer key.
  MapUnstage: Removes the tuple for a key from a staging map, waiting until it exists.
  MapUnstageNoKey: Removes any one tuple from a staging map, waiting while it is empty.
  OrderedMapClear: Discards every tuple in a sorted staging map, complete or not.
  OrderedMapIncompleteSize: Counts the tuples in a sorted staging map that still lack a part.
  OrderedMapPeek: Reads the tuple for a key in a sorted staging map without removing it, waiting until it exists.
  OrderedMapSize: Counts the complete tuples in a sorted staging map.
  OrderedMapStage: Puts a tuple, or some of its parts, into a sorted staging map under an integer key.
  OrderedMapUnstage: Removes the tuple for a key from a sorted staging map, waiting until it exists.
  OrderedMapUnstageNoKey: Removes the tuple with the least key from a sorted staging map, waiting while it is empty.
  PaddingFIFOQueue: Makes a first-in, first-out queue that pads tensors of different sizes with zeros when it batches them, by way of a ref handle.
  PaddingFIFOQueueV2: Makes a first-in, first-out queue that pads tensors of different sizes with zeros when it batches them.
  PriorityQueue: Makes a queue whose tuples come out by an int64 priority, lowest first, by way of a ref handle.
  PriorityQueueV2: Makes a queue whose tuples come out by an int64 priority, lowest first.
  QueueClose: Stops a queue from taking more tuples, while those in it can still be removed, by way of a ref handle.
  QueueCloseV2: Stops a queue from taking more tuples, while those in it can still be removed.
  QueueDequeue: Removes one tuple from a queue, waiting while it is empty, by way of a ref handle.
  QueueDequeueMany: Removes exactly n tuples from a queue as a batch, waiting until there are enough, by way of a ref handle.
  QueueDequeueManyV2: Removes exactly n tuples from a queue as a batch, waiting until there are enough.
  QueueDequeueUpTo: Removes n tuples from a queue as a batch, or fewer if the queue is closed, by way of a ref handle.
  QueueDequeueUpToV2: Removes n tuples from a queue as a batch, or fewer if the queue is closed.
  QueueDequeueV2: Removes one tuple from a queue, waiting while it is empty.
  QueueEnqueue: Adds one tuple to a queue, waiting while it is full, by way of a ref handle.
  QueueEnqueueMany: Adds each row of a batch to a queue as its own tuple, waiting while it is full, by way of a ref handle.
  QueueEnqueueManyV2: Adds each row of a batch to a queue as its own tuple, waiting while it is full.
  QueueEnqueueV2: Adds one tuple to a queue, waiting while it is full.
  QueueIsClosed: Tells whether a queue has stopped taking new tuples, by way of a ref handle.
  QueueIsClosedV2: Tells whether a queue has stopped taking new tuples.
  QueueSize: Counts the tuples that are waiting in a queue, by way of a ref handle.
  QueueSizeV2: Counts the tuples that are waiting in a queue.
  RandomShuffleQueue: Makes a queue whose tuples come out in a random order, keeping a minimum back for mixing, by way of a ref handle.
  RandomShuffleQueueV2: Makes a queue whose tuples come out in a random order, keeping a minimum back for mixing.
  Stage: Puts a tuple into a named first-in, first-out buffer on the device, waiting while it is full.
  StageClear: Discards every tuple in a staging buffer.
  StagePeek: Reads the tuple at a position in a staging buffer without removing it, waiting until it exists.
  StageSize: Counts the tuples in a staging buffer.
  Unbatch: Hands each concurrent run its own rows of a result that `Batch` had combined.
  UnbatchGrad: Carries gradients back through `Unbatch` by combining those of the concurrent runs again.
  Unstage: Removes the oldest tuple from a staging buffer, waiting while it is empty.
