# These summaries are model-written, and their category is model-labelled.
category: lists
summaries:
  EmptyTensorList: Starts a list of tensors that has no items yet, with an optional limit on its length.
  EmptyTensorMap: Starts a map from tensors to tensors that has no entries yet.
  OptionalFromValue: Wraps tensors in an optional, a value that may or may not be present.
  OptionalGetValue: Unwraps the tensors of an optional, and fails if it is empty.
  OptionalHasValue: Tells whether an optional holds tensors or is empty.
  OptionalNone: Makes an empty optional, which stands for an absent value.
  Stack: Makes a last-in, first-out store of tensors that lasts for one run of a graph, by way of a ref handle.
  StackClose: Discards a stack together with the tensors that are still on it, by way of a ref handle.
  StackCloseV2: Discards a stack together with the tensors that are still on it.
  StackPop: Takes the most recently pushed tensor off a stack, by way of a ref handle.
  StackPopV2: Takes the most recently pushed tensor off a stack.
  StackPush: Puts a tensor on top of a stack, and passes it through, by way of a ref handle.
  StackPushV2: Puts a tensor on top of a stack, and passes it through.
  StackV2: Makes a last-in, first-out store of tensors that lasts for one run of a graph.
  TensorArray: Makes an array of tensors, each written once, that the rounds of a loop can fill, in the first form of this op.
  TensorArrayClose: Frees a tensor array before the run of the graph ends, in the first form of this op.
  TensorArrayCloseV2: Frees a tensor array before the run of the graph ends, by way of a string handle.
  TensorArrayCloseV3: Frees a tensor array before the run of the graph ends.
  TensorArrayConcat: Joins all the elements of a tensor array along their first axis, in the first form of this op.
  TensorArrayConcatV2: Joins all the elements of a tensor array along their first axis, by way of a string handle.
  TensorArrayConcatV3: Joins all the elements of a tensor array along their first axis.
  TensorArrayGather: Stacks the elements at chosen positions of a tensor array, in the first form of this op.
  TensorArrayGatherV2: Stacks the elements at chosen positions of a tensor array, by way of a string handle.
  TensorArrayGatherV3: Stacks the elements at chosen positions of a tensor array.
  TensorArrayGrad: Finds or makes the companion array in which a tensor array's gradients add up, in the first form of this op.
  TensorArrayGradV2: Finds or makes the companion array in which a tensor array's gradients add up, by way of a string handle.
  TensorArrayGradV3: Finds or makes the companion array in which a tensor array's gradients add up.
  TensorArrayGradWithShape: Finds or makes the array that collects a tensor array's gradients, with extra leading axes on each.
  TensorArrayPack: Stacks all the elements of a tensor array into one tensor, given a ref handle.
  TensorArrayRead: Gives the tensor at one position of a tensor array, in the first form of this op.
  TensorArrayReadV2: Gives the tensor at one position of a tensor array, by way of a string handle.
  TensorArrayReadV3: Gives the tensor at one position of a tensor array.
  TensorArrayScatter: Writes the rows of a tensor to chosen positions of a tensor array, in the first form of this op.
  TensorArrayScatterV2: Writes the rows of a tensor to chosen positions of a tensor array, by way of a string handle.
  TensorArrayScatterV3: Writes the rows of a tensor to chosen positions of a tensor array.
  TensorArraySize: Counts the positions that a tensor array has now, in the first form of this op.
  TensorArraySizeV2: Counts the positions that a tensor array has now, by way of a string handle.
  TensorArraySizeV3: Counts the positions that a tensor array has now.
  TensorArraySplit: Cuts a tensor into pieces of given lengths, and writes them to a tensor array, in the first form of this op.
  TensorArraySplitV2: Cuts a tensor into pieces of given lengths, and writes them to a tensor array, by way of a string handle.
  TensorArraySplitV3: Cuts a tensor into pieces of given lengths, and writes them to a tensor array.
  TensorArrayUnpack: Writes each row of a tensor to its own element of a tensor array, given a ref handle.
  TensorArrayV2: Makes an array of tensors, each written once, that the rounds of a loop can fill, by way of a string handle.
  TensorArrayV3: Makes an array of tensors, each written once, that the rounds of a loop can fill.
  TensorArrayWrite: Stores a tensor at one position of a tensor array, in the first form of this op.
  TensorArrayWriteV2: Stores a tensor at one position of a tensor array, by way of a string handle.
  TensorArrayWriteV3: Stores a tensor at one position of a tensor array.
  TensorListConcat: Joins the items of a tensor list along their first axis, and gives the length of each.
  TensorListConcatLists: Appends each tensor list of one batch to the matching list of another.
  TensorListConcatV2: Joins the items of a tensor list along their first axis, with given sizes for items that were never set.
  TensorListElementShape: Tells what shape a tensor list requires of its items, with -1 for what is unknown.
  TensorListFromTensor: Makes a tensor list whose items are the rows of a tensor.
  TensorListGather: Stacks the items at chosen positions of a tensor list into one tensor.
  TensorListGetItem: Reads the item at one position of a tensor list.
  TensorListLength: Counts the items of a tensor list.
  TensorListPopBack: Splits a tensor list into its last item and a list of the others.
  TensorListPushBack: Gives a tensor list with one more item at its end.
  TensorListPushBackBatch: Appends each row of a tensor to the matching list in a batch of tensor lists.
  TensorListReserve: Makes a tensor list of a given length, whose items read as zeros until they are set.
  TensorListResize: Gives a tensor list that is cut short, or extended with unset items, to a new length.
  TensorListScatter: Makes a tensor list that has the rows of a tensor at chosen positions.
  TensorListScatterIntoExistingList: Gives a tensor list in which chosen positions are replaced with the rows of a tensor.
  TensorListScatterV2: Makes a tensor list of a given length that has the rows of a tensor at chosen positions.
  TensorListSetItem: Gives a tensor list in which the item at one position is replaced.
  TensorListSplit: Makes a tensor list by cutting a tensor's first axis into pieces of given lengths.
  TensorListStack: Turns a tensor list into one tensor, with the items along a new first axis.
  TensorMapErase: Gives a tensor map without the entry for one key.
  TensorMapHasKey: Tells whether a tensor map has an entry for a key.
  TensorMapInsert: Gives a tensor map that also has an entry from a key to a value.
  TensorMapLookup: Reads the tensor that a tensor map holds for a key, and fails if there is none.
  TensorMapSize: Counts the entries of a tensor map.
  TensorMapStackKeys: Lists the keys of a tensor map in one tensor, in no fixed order.
