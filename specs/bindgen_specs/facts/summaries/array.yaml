# These summaries are model-written, and their category is model-labelled.
category: array
summaries:
  BatchToSpace: Moves blocks from the batch axis of a 4-D tensor back into height and width, then crops.
  BatchToSpaceND: Moves blocks from the batch axis back into any number of spatial axes, then crops.
  Bitcast: Reads the bytes of a tensor as another dtype, adding or removing a last axis if the sizes differ.
  BroadcastArgs: Works out the shape that two shapes broadcast to.
  BroadcastGradientArgs: Lists, for each of two shapes, the axes over which a broadcast gradient must be summed.
  BroadcastTo: Repeats a tensor along new axes and axes of size 1 until it has a given shape.
  CompositeTensorVariantFromComponents: Packs the tensors of a composite value, with a description of its type, into one variant scalar.
  CompositeTensorVariantToComponents: Unpacks the tensors of a composite value from a variant scalar, checking its type.
  Concat: Joins tensors end to end along an existing axis, taking the axis as its first input.
  ConcatOffset: Gives the position at which each of several shapes would start in their concatenation.
  ConcatV2: Joins tensors end to end along an existing axis.
  ConjugateTranspose: Reorders the axes of a tensor and flips the sign of each imaginary part.
  Const: Produces the fixed tensor that is stored in its attr.
  DeepCopy: Duplicates a tensor into memory that shares nothing with the original.
  DepthToSpace: Spreads the channels of each pixel over a square block, making an image larger and shallower.
  Diag: Places values on the diagonal of a zero tensor of twice their rank.
  DiagPart: Reads the diagonal of a tensor whose second half of axes repeats the first.
  DynamicPartition: Deals the slices of a tensor into several tensors, by a partition number for each slice.
  DynamicStitch: Merges slices of several tensors into one at given positions; a later slice wins a clash.
  Empty: Allocates a tensor of a shape and dtype, whose contents are arbitrary unless zeros are asked for.
  EnsureShape: Passes a tensor through, and fails at run time if it does not fit a stated shape.
  ExpandDims: Adds an axis of length 1 at a given position, leaving the elements as they are.
  Fill: Makes a tensor of a given shape in which every element is the same value.
  Fingerprint: Hashes each slice of the first axis into 8 bytes that are the same on every run.
  Gather: Picks slices of the first axis by index.
  GatherNd: Picks elements or slices by coordinates, which the last axis of the indices holds.
  GatherV2: Picks slices by index along any axis, optionally with separate indices for each batch entry.
  GuaranteeConst: Passes a tensor through, and promises optimizers that its value stays the same between runs.
  HostConst: Produces a fixed tensor in host memory, even when the node is placed on an accelerator.
  Identity: Passes a tensor through unchanged, which gives a graph a node to name or to depend on.
  IdentityN: Passes several tensors of any dtypes through unchanged.
  ImmutableConst: Produces a constant that is mapped into memory from a file, instead of being stored in the graph.
  InplaceAdd: Adds values to the chosen rows of a tensor.
  InplaceSub: Subtracts values from the chosen rows of a tensor.
  InplaceUpdate: Replaces the chosen rows of a tensor with new values.
  InvertPermutation: Gives the ordering that undoes a given reordering of the integers from 0.
  ListDiff: Keeps the values of one vector that another lacks, with their positions, in order.
  LowerBound: Finds, row by row, the first position at which each value could enter a sorted sequence.
  MirrorPad: Extends a tensor at its edges with a reflection of its own contents.
  MirrorPadGrad: Carries a gradient back through `MirrorPad` by adding the borders onto the cells that they reflect.
  OneHot: Turns each index into a vector that has one value at that position and another everywhere else.
  OnesLike: Makes a tensor that is 1 everywhere, taking its shape and dtype from another.
  Pack: Stacks equally shaped tensors along a new axis.
  Pad: Surrounds a tensor with zeros, by given amounts before and after each axis.
  PadV2: Surrounds a tensor with a chosen value, by given amounts before and after each axis.
  ParallelConcat: Joins tensors that each hold one row, letting a graph copy each as soon as it is ready.
  ParallelDynamicStitch: Merges slices of several tensors into one at given positions, in no fixed order if they clash.
  Placeholder: Stands in a graph for a value that each run of a session must feed.
  PlaceholderV2: Stands in a graph for a value that must be fed, with a shape that is always stated.
  PlaceholderWithDefault: Stands in a graph for a value that a run may feed, and otherwise gives its input.
  PreventGradient: Passes a tensor through, and marks it so that asking for its gradient is an error.
  Rank: Counts the axes of a tensor.
  Reshape: Gives the same elements a new shape, in row-major order; one size may be -1 to be worked out.
  Reverse: Flips a tensor along each axis that a boolean vector marks.
  ReverseSequence: Flips the first few steps of each sequence in a batch, by a length for each.
  ReverseV2: Flips the order of a tensor's elements along the listed axes.
  Roll: Shifts elements along axes, wrapping those that fall off one end around to the other.
  ScatterNd: Builds a tensor of zeros and adds values into it at given coordinates.
  ScatterNdNonAliasingAdd: Gives a tensor with values added at given coordinates, reusing its memory when nothing else reads it.
  Shape: Lists the size of each axis of a tensor, as a vector of integers.
  ShapeN: Lists the axis sizes of each of several tensors.
  Size: Counts all the elements of a tensor.
  Slice: Cuts out a box given by a start and a size for each axis; a size of -1 takes the rest.
  Snapshot: Gives a tensor's present value in a buffer that later writes to the input cannot change.
  SpaceToBatch: Pads a 4-D tensor and moves interleaved blocks of height and width into the batch axis.
  SpaceToBatchND: Pads any number of spatial axes and moves interleaved blocks of them into the batch axis.
  SpaceToDepth: Folds each square block of pixels into channels, making an image smaller and deeper.
  Split: Cuts a tensor into equally large pieces along one axis.
  SplitV: Cuts a tensor into pieces of given sizes along one axis; one size may be -1.
  Squeeze: Drops axes of length 1, either all of them or the listed ones.
  StopGradient: Passes a tensor through, but makes differentiation treat it as a constant.
  StridedSlice: Cuts out a range with a step on each axis, as NumPy's basic indexing does.
  StridedSliceGrad: Carries a gradient back through `StridedSlice` by placing it in zeros of the original shape.
  TensorScatterAdd: Gives a copy of a tensor with values added at given coordinates.
  TensorScatterMax: Gives a copy of a tensor in which given coordinates hold the larger of the old and a new value.
  TensorScatterMin: Gives a copy of a tensor in which given coordinates hold the smaller of the old and a new value.
  TensorScatterSub: Gives a copy of a tensor with values subtracted at given coordinates.
  TensorScatterUpdate: Gives a copy of a tensor with new values at given coordinates.
  TensorStridedSliceUpdate: Gives a copy of a tensor in which a strided range is replaced with new values.
  Tile: Repeats a whole tensor a given number of times along each axis.
  TileGrad: Carries a gradient back through `Tile` by summing over the repeats.
  Transpose: Reorders the axes of a tensor, which for a matrix can swap rows and columns.
  Unique: Lists the distinct values of a vector in order of first appearance, and where each element went.
  UniqueV2: Lists the distinct slices along an axis in order of first appearance, and where each slice went.
  UniqueWithCounts: Lists the distinct values of a vector, where each element went, and how often each occurs.
  UniqueWithCountsV2: Lists the distinct slices along an axis, where each slice went, and how often each occurs.
  Unpack: Takes a tensor apart along one axis, into a list of tensors that lack that axis.
  UnravelIndex: Turns row-major positions into coordinates within a shape.
  UpperBound: Finds, row by row, the last position at which each value could enter a sorted sequence.
  Where: Lists the coordinates of every element that is true or not zero, one row each.
  ZerosLike: Makes a tensor that is 0 everywhere, taking its shape and dtype from another.
