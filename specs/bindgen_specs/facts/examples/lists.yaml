# The calls are model-written. The results come from TensorFlow, to four digits.
overlay:
  EmptyTensorList:
    examples: &EmptyTensorList |
      empty = EmptyTensorList([2], -1, element_dtype=float)
      items = TensorListPushBack(empty, [1., 2.])
      TensorListStack(items, [2], element_dtype=float) == [[1., 2.]]
  EmptyTensorMap:
    examples: &EmptyTensorMap |
      empty = EmptyTensorMap()
      prices = TensorMapInsert(empty, "tea", 2.5)
      TensorMapLookup(prices, "tea", value_dtype=float) == 2.5
  OptionalFromValue:
    examples: &OptionalFromValue |
      maybe = OptionalFromValue([[1., 2.]])
      OptionalGetValue(maybe, output_types=[float], output_shapes=[[2]]) == [[1., 2.]]
  OptionalGetValue:
    examples: *OptionalFromValue
  OptionalHasValue:
    examples: &OptionalHasValue |
      maybe = OptionalNone()
      OptionalHasValue(maybe) == false
  OptionalNone:
    examples: *OptionalHasValue
  TensorListConcat:
    examples: |
      items = TensorListFromTensor([[1., 2.], [3., 4.]], [2])
      TensorListConcat(items, element_dtype=float, element_shape=[2]) == ([1., 2., 3., 4.], [2, 2])
  TensorListElementShape:
    examples: |
      items = TensorListFromTensor([[1., 2.], [3., 4.]], [2])
      TensorListElementShape(items, shape_type=int32) == [2]
  TensorListFromTensor:
    examples: &TensorListFromTensor |
      items = TensorListFromTensor([[1., 2.], [3., 4.]], [2])
      TensorListGetItem(items, 1, [2], element_dtype=float) == [3., 4.]
  TensorListGather:
    examples: |
      items = TensorListFromTensor([[1., 2.], [3., 4.]], [2])
      TensorListGather(items, [1, 0], [2], element_dtype=float) == [[3., 4.], [1., 2.]]
  TensorListGetItem:
    examples: *TensorListFromTensor
  TensorListLength:
    examples: |
      items = TensorListFromTensor([[1., 2.], [3., 4.]], [2])
      TensorListLength(items) == 2
  TensorListPopBack:
    examples: |
      items = TensorListFromTensor([[1., 2.], [3., 4.]], [2])
      TensorListPopBack(items, [2], element_dtype=float).tensor == [3., 4.]
  TensorListPushBack:
    examples: *EmptyTensorList
  TensorListReserve:
    examples: &TensorListReserve |
      unset = TensorListReserve([2], 2, element_dtype=float)
      items = TensorListSetItem(unset, 1, [3., 4.])
      TensorListStack(items, [2], element_dtype=float) == [[0., 0.], [3., 4.]]
  TensorListScatterV2:
    examples: |
      items = TensorListScatterV2([[1., 2.], [3., 4.]], [1, 0], [2], 2)
      TensorListStack(items, [2], element_dtype=float) == [[3., 4.], [1., 2.]]
  TensorListSetItem:
    examples: *TensorListReserve
  TensorListStack:
    examples: *TensorListReserve
  TensorMapHasKey:
    examples: |
      empty = EmptyTensorMap()
      prices = TensorMapInsert(empty, "tea", 2.5)
      TensorMapHasKey(prices, "milk") == false
  TensorMapInsert:
    examples: *EmptyTensorMap
  TensorMapLookup:
    examples: *EmptyTensorMap
