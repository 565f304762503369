# These summaries are model-written, and their category is model-labelled.
category: sparse
summaries:
  AddManySparseToTensorsMap: Stores each row of a sparse batch in a shared map, and gives an integer handle for each.
  AddSparseToTensorsMap: Stores a sparse tensor in a shared map, and gives an integer handle that can travel through queues.
  CSRSparseMatrixComponents: Gives the row pointers, column numbers and values of one compressed-row matrix in a batch.
  CSRSparseMatrixToDense: Expands a compressed-row matrix into an ordinary tensor, with zeros in the gaps.
  CSRSparseMatrixToSparseTensor: Lists the coordinates, values and shape of a compressed-row matrix.
  DenseCountSparseOutput: Tallies the integers of a vector, or of each row of a matrix, into a sparse tensor of counts.
  DenseToCSRSparseMatrix: Builds a compressed-row matrix from the entries of an ordinary one at given coordinates.
  DenseToDenseSetOperation: Takes the union, intersection or difference of matching rows of two dense tensors, as a sparse tensor.
  DenseToSparseSetOperation: Takes the union, intersection or difference of matching rows of a dense and a sparse tensor.
  DeserializeManySparse: Rebuilds a batch of serialized sparse tensors as one, with a new first axis.
  DeserializeSparse: Rebuilds serialized sparse tensors as one, keeping any leading axes that they were stacked in.
  SerializeManySparse: Packs each row of a sparse batch into three strings or variants.
  SerializeSparse: Packs the coordinates, values and shape of a sparse tensor into three strings or variants.
  SetSize: Counts the distinct values in each innermost row of a sparse tensor.
  SparseAdd: Sums two sparse tensors of one shape, dropping results whose magnitude is below a threshold.
  SparseAddGrad: Carries a gradient back through `SparseAdd` to the stored values of each operand.
  SparseBincount: Tallies the integers that a sparse tensor stores, row by row, into dense bins.
  SparseConcat: Joins sparse tensors end to end along an axis, shifting their coordinates to match.
  SparseCountSparseOutput: Tallies the integers that a sparse tensor stores, row by row, into a sparse tensor of counts.
  SparseCross: Forms every combination of several features in each row, as joined strings or as hashes.
  SparseCrossHashed: Forms every combination of several features in each row, and hashes each into a bucket.
  SparseCrossV2: Forms every combination of several features in each row, as strings joined by a chosen separator.
  SparseDenseCwiseAdd: Adds to each stored value of a sparse tensor the dense element at the same place.
  SparseDenseCwiseDiv: Divides each stored value of a sparse tensor by the dense element at the same place.
  SparseDenseCwiseMul: Multiplies each stored value of a sparse tensor by the dense element at the same place.
  SparseFillEmptyRows: Gives each row of a sparse matrix that stores nothing one default entry, and tells which rows those were.
  SparseFillEmptyRowsGrad: Carries a gradient back through `SparseFillEmptyRows` to the values and the default.
  SparseMatMul: Multiplies two dense matrices with an algorithm that is faster when one is mostly zeros.
  SparseMatrixAdd: Forms a weighted sum of two compressed-row matrices.
  SparseMatrixMatMul: Takes the matrix product of a compressed-row matrix and a dense one, giving a dense result.
  SparseMatrixMul: Scales the stored values of a compressed-row matrix by a scalar, or by one for each batch entry.
  SparseMatrixNNZ: Counts the entries that each compressed-row matrix in a batch stores.
  SparseMatrixOrderingAMD: Finds an order of rows and columns that keeps a sparse Cholesky factor small.
  SparseMatrixSoftmax: Turns the stored values in each row of a compressed-row matrix into probabilities.
  SparseMatrixSoftmaxGrad: Carries a gradient back through `SparseMatrixSoftmax`, given that op's output.
  SparseMatrixSparseCholesky: Factors a permuted positive-definite compressed-row matrix into a sparse lower triangle.
  SparseMatrixSparseMatMul: Takes the matrix product of two compressed-row matrices, giving another.
  SparseMatrixTranspose: Swaps the rows and columns of a compressed-row matrix, optionally conjugating it.
  SparseMatrixZeros: Makes a compressed-row matrix of a given shape that stores no entries.
  SparseReduceMax: Finds the greatest stored values of a sparse tensor along axes, as a dense tensor.
  SparseReduceMaxSparse: Finds the greatest stored values of a sparse tensor along axes, as a sparse tensor.
  SparseReduceSum: Adds up a sparse tensor along axes, giving a dense tensor.
  SparseReduceSumSparse: Adds up a sparse tensor along axes, giving a sparse tensor.
  SparseReorder: Sorts the entries of a sparse tensor by their coordinates, as most sparse ops require.
  SparseReshape: Works out the coordinates that a sparse tensor's entries have in another shape.
  SparseSegmentMean: Picks rows by index and averages those of each segment, as an embedding bag does.
  SparseSegmentMeanGrad: Carries a gradient back through `SparseSegmentMean` to every row of its data.
  SparseSegmentMeanGradV2: Carries a gradient back through `SparseSegmentMean` to just the rows that were picked, with their indices.
  SparseSegmentMeanWithNumSegments: Picks rows by index and averages those of each segment, into a given number of segments.
  SparseSegmentSqrtN: Picks rows by index and divides each segment's total by the square root of its count, as an embedding bag does.
  SparseSegmentSqrtNGrad: Carries a gradient back through `SparseSegmentSqrtN` to every row of its data.
  SparseSegmentSqrtNGradV2: Carries a gradient back through `SparseSegmentSqrtN` to just the rows that were picked, with their indices.
  SparseSegmentSqrtNWithNumSegments: Picks rows by index and divides each segment's total by the square root of its count, into a given number of segments.
  SparseSegmentSum: Picks rows by index and adds up those of each segment, as an embedding bag does.
  SparseSegmentSumGrad: Carries a gradient back through `SparseSegmentSum` to every row of its data.
  SparseSegmentSumGradV2: Carries a gradient back through `SparseSegmentSum` to just the rows that were picked, with their indices.
  SparseSegmentSumWithNumSegments: Picks rows by index and adds up those of each segment, into a given number of segments.
  SparseSlice: Keeps the entries of a sparse tensor that lie in a box, with coordinates relative to its corner.
  SparseSliceGrad: Carries a gradient back through `SparseSlice` to the stored values of its input.
  SparseSoftmax: Turns the stored values in each innermost row of a sparse tensor into probabilities.
  SparseSparseMaximum: Picks the larger value at each place where either of two sparse tensors stores one.
  SparseSparseMinimum: Picks the smaller value at each place where either of two sparse tensors stores one.
  SparseSplit: Cuts a sparse tensor into nearly equal pieces along one axis.
  SparseTensorDenseAdd: Adds the stored values of a sparse tensor into a dense tensor of the same shape.
  SparseTensorDenseMatMul: Takes the matrix product of a sparse matrix, given by coordinates, and a dense one.
  SparseTensorToCSRSparseMatrix: Builds a compressed-row matrix from sorted coordinates, values and a shape.
  SparseToDense: Writes values at given coordinates into a tensor that holds a default everywhere else.
  SparseToSparseSetOperation: Takes the union, intersection or difference of matching rows of two sparse tensors.
  TakeManySparseFromTensorsMap: Removes sparse tensors from a shared map by their handles, and stacks them into one batch.
