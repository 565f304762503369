# The calls are model-written. The results come from TensorFlow, to four digits.
overlay:
  FIFOQueueV2:
    examples: &FIFOQueueV2 |
      queue = FIFOQueueV2(component_types=[float], shapes=[[]])
      QueueEnqueueV2(queue, [1.5])
      QueueEnqueueV2(queue, [2.5])
      QueueDequeueV2(queue, component_types=[float]) == [1.5]
  QueueCloseV2:
    examples: &QueueCloseV2 |
      queue = FIFOQueueV2(component_types=[float], shapes=[[]])
      QueueCloseV2(queue)
      QueueIsClosedV2(queue) == true
  QueueDequeueManyV2:
    examples: &QueueDequeueManyV2 |
      queue = FIFOQueueV2(component_types=[float], shapes=[[]])
      QueueEnqueueManyV2(queue, [[1., 2., 3.]])
      QueueDequeueManyV2(queue, 2, component_types=[float]) == [[1., 2.]]
  QueueDequeueV2:
    examples: *FIFOQueueV2
  QueueEnqueueManyV2:
    examples: *QueueDequeueManyV2
  QueueEnqueueV2:
    examples: *FIFOQueueV2
  QueueIsClosedV2:
    examples: *QueueCloseV2
  QueueSizeV2:
    examples: |
      queue = FIFOQueueV2(component_types=[float], shapes=[[]])
      QueueEnqueueManyV2(queue, [[1., 2., 3.]])
      QueueSizeV2(queue) == 3
