# Tensor lists and other containers. The gradient of a container is one of the same kind.
#
# The gradient of a list has that list's length and any element shape. An element that was never set
# counts as zeros, so each read says what shape it expects.
format: 1
helpers:
  list_rows(g, indices, like): >-
    last_writes(TensorListGather(g, indices, Shape(like)[1:], element_dtype=dtype(like)), indices)
  resized_like(g, list): TensorListResize(g, TensorListLength(list))
overlay:
  TensorListFromTensor:
    gradient:
      tensor: TensorListStack(grad.output_handle, Shape(tensor)[1:], element_dtype=element_dtype)
  TensorListStack:
    gradient:
      ignores: [num_elements]
      input_handle: TensorListFromTensor(grad.tensor, -1)
  TensorListGetItem:
    gradient:
      input_handle: >-
        TensorListSetItem(
          TensorListReserve(-1, TensorListLength(input_handle), element_dtype=element_dtype), index,
            grad.item)
  TensorListSetItem:
    gradient:
      # The element that was replaced may have another shape, so a graph is not told the new one.
      let:
        before: >-
          resized_like(input_handle, output_handle) if resize_if_index_out_of_bounds
          else input_handle
        replaced: >-
          TensorListGetItem(before, index, PlaceholderWithDefault(Shape(item), shape=none),
            element_dtype=element_dtype)
        cleared: TensorListSetItem(grad.output_handle, index, ZerosLike(replaced))
      input_handle: >-
        resized_like(cleared, input_handle) if resize_if_index_out_of_bounds else cleared
      item: TensorListGetItem(grad.output_handle, index, Shape(item), element_dtype=element_dtype)
  TensorListPushBack:
    gradient:
      let:
        popped: TensorListPopBack(grad.output_handle, Shape(tensor), element_dtype=element_dtype)
      input_handle: popped.output_handle
      tensor: popped.tensor
  TensorListPopBack:
    gradient:
      input_handle: TensorListPushBack(grad.output_handle, grad.tensor)
  TensorListResize: {gradient: {input_handle: "resized_like(grad.output_handle, input_handle)"}}
  TensorListGather:
    gradient:
      let: {distinct: Unique(indices)}
      input_handle: >-
        TensorListScatterV2(
          sums_by(grad.values, distinct.idx, Size(distinct.y)), distinct.y, -1,
            TensorListLength(input_handle))
  TensorListScatter: &scatter
    gradient:
      tensor: &scattered_rows list_rows(grad.output_handle, indices, tensor)
  TensorListScatterV2: *scatter
  TensorListScatterIntoExistingList:
    gradient:
      # The gather fails if a replaced element had another shape, which these zeros could not have.
      let:
        replaced: >-
          TensorListGather(resized_like(input_handle, output_handle), indices, Shape(tensor)[1:],
            element_dtype=element_dtype)
      input_handle: >-
        resized_like(TensorListScatterIntoExistingList(grad.output_handle, ZerosLike(replaced),
          indices), input_handle)
      tensor: *scattered_rows
  TensorListConcat:
    gradient:
      ignores: [element_shape]
      input_handle: &pieces TensorListSplit(grad.tensor, -1, lengths)
  TensorListConcatV2: {gradient: {input_handle: *pieces}}
  TensorListSplit:
    gradient:
      tensor: >-
        TensorListConcatV2(
          grad.output_handle, ConcatV2([[-1], Shape(tensor)[1:]], 0), lengths,
            element_dtype=element_dtype).tensor

  OptionalFromValue:
    gradient:
      components: >-
        OptionalGetValue(
          grad.optional, output_types=Toutput_types, output_shapes=[dims(it) for it in components])
  OptionalGetValue:
    gradient:
      ignores: [output_shapes]
      optional: OptionalFromValue(grad.components)
  CompositeTensorVariantFromComponents:
    gradient:
      components: >-
        CompositeTensorVariantToComponents(grad.encoded, metadata=metadata, Tcomponents=Tcomponents)
  CompositeTensorVariantToComponents:
    gradient:
      encoded: CompositeTensorVariantFromComponents(grad.components, metadata=metadata)
  # A function's gradient asks about each of its arguments, and a table is often among them.
  LookupTableFindV2:
    gradient:
      table_handle: none
      keys: none
      default_value: fail("LookupTableFindV2 has no gradient in its default value")
