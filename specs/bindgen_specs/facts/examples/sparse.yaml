# The calls are model-written. The results come from TensorFlow, to four digits.
overlay:
  CSRSparseMatrixComponents:
    examples: |
      matrix = SparseTensorToCSRSparseMatrix([[0, 1], [1, 2]], [5., 6.], [2, 3])
      CSRSparseMatrixComponents(matrix, 0, type=float) == ([0, 1, 2], [1, 2], [5., 6.])
  CSRSparseMatrixToDense:
    examples: &CSRSparseMatrixToDense |
      matrix = SparseTensorToCSRSparseMatrix([[0, 1], [1, 2]], [5., 6.], [2, 3])
      CSRSparseMatrixToDense(matrix, type=float) == [[0., 5., 0.], [0., 0., 6.]]
  DenseToDenseSetOperation:
    examples: |
      DenseToDenseSetOperation([[1, 2, 3]], [[2, 3, 4]], set_operation="intersection")
        == ([[0, 0], [0, 1]], [2, 3], [1, 2])
  DeserializeSparse:
    examples: &DeserializeSparse |
      serialized = SerializeSparse([[0, 1], [1, 2]], [5., 6.], [2, 3])
      DeserializeSparse(serialized, dtype=float) == ([[0, 1], [1, 2]], [5., 6.], [2, 3])
  SerializeSparse:
    examples: *DeserializeSparse
  SetSize:
    examples: SetSize([[0, 0], [0, 1], [1, 0]], [7, 7, 8], [2, 2]) == [1, 1]
  SparseAdd:
    examples: |
      SparseAdd([[0, 1], [1, 2]], [5., 6.], [2, 3], [[0, 1]], [10.], [2, 3], 0.)
        == ([[0, 1], [1, 2]], [15., 6.], [2, 3])
  SparseConcat:
    examples: |
      SparseConcat([[[0, 1]], [[0, 0]]], [[5.], [6.]], [[1, 2], [1, 2]], concat_dim=1)
        == ([[0, 1], [0, 2]], [5., 6.], [1, 4])
  SparseDenseCwiseAdd:
    examples: |
      SparseDenseCwiseAdd([[0, 1], [1, 2]], [5., 6.], [2, 3], [1., 10., 100.]) == [15., 106.]
  SparseDenseCwiseDiv:
    examples: |
      SparseDenseCwiseDiv([[0, 1], [1, 2]], [5., 6.], [2, 3], [1., 10., 100.]) == [0.5, 0.06]
  SparseDenseCwiseMul:
    examples: |
      SparseDenseCwiseMul([[0, 1], [1, 2]], [5., 6.], [2, 3], [1., 10., 100.]) == [50., 600.]
  SparseFillEmptyRows:
    examples: |
      SparseFillEmptyRows([[0, 1], [2, 0]], [5., 6.], [3, 2], -1.)
        == ([[0, 1], [1, 0], [2, 0]], [5., -1., 6.], [false, true, false], [0, 2])
  SparseMatMul:
    examples: |
      SparseMatMul([[0., 2.], [0., 0.]], [[1., 2.], [3., 4.]], a_is_sparse=true)
        == [[6., 8.], [0., 0.]]
  SparseMatrixMatMul:
    examples: |
      matrix = SparseTensorToCSRSparseMatrix([[0, 1], [1, 2]], [5., 6.], [2, 3])
      SparseMatrixMatMul(matrix, [[1.], [10.], [100.]]) == [[50.], [600.]]
  SparseMatrixNNZ:
    examples: |
      matrix = SparseTensorToCSRSparseMatrix([[0, 1], [1, 2]], [5., 6.], [2, 3])
      SparseMatrixNNZ(matrix) == 2
  SparseReduceMax:
    examples: SparseReduceMax([[0, 0], [0, 2], [1, 1]], [1., 2., 5.], [2, 3], [1]) == [2., 5.]
  SparseReduceSum:
    examples: SparseReduceSum([[0, 0], [0, 2], [1, 1]], [1., 2., 5.], [2, 3], [1]) == [3., 5.]
  SparseReduceSumSparse:
    examples: |
      SparseReduceSumSparse([[0, 0], [0, 2], [1, 1]], [1., 2., 5.], [2, 3], [1])
        == ([[0], [1]], [3., 5.], [2])
  SparseReorder:
    examples: SparseReorder([[1, 2], [0, 1]], [6., 5.], [2, 3]) == ([[0, 1], [1, 2]], [5., 6.])
  SparseReshape:
    examples: SparseReshape([[0, 1], [1, 2]], [2, 3], [3, 2]) == ([[0, 1], [2, 1]], [3, 2])
  SparseSegmentMean:
    examples: |
      SparseSegmentMean([[1., 2.], [3., 4.], [5., 6.]], [0, 2, 1], [0, 0, 1])
        == [[3., 4.], [3., 4.]]
  SparseSegmentMeanWithNumSegments:
    examples: |
      SparseSegmentMeanWithNumSegments([[1., 2.], [3., 4.], [5., 6.]], [0, 2], [0, 0], 2)
        == [[3., 4.], [0., 0.]]
  SparseSegmentSqrtN:
    examples: |
      SparseSegmentSqrtN([[1., 2.], [3., 4.], [5., 6.]], [0, 2, 1], [0, 0, 1])
        == [[4.243, 5.657], [3., 4.]]
  SparseSegmentSum:
    examples: |
      SparseSegmentSum([[1., 2.], [3., 4.], [5., 6.]], [0, 2, 1], [0, 0, 1]) == [[6., 8.], [3., 4.]]
  SparseSegmentSumWithNumSegments:
    examples: |
      SparseSegmentSumWithNumSegments([[1., 2.], [3., 4.], [5., 6.]], [0, 2], [0, 0], 2)
        == [[6., 8.], [0., 0.]]
  SparseSlice:
    examples: |
      SparseSlice([[0, 1], [1, 2]], [5., 6.], [2, 3], [1, 0], [1, 3]) == ([[0, 2]], [6.], [1, 3])
  SparseSoftmax:
    examples: SparseSoftmax([[0, 0], [0, 2], [1, 1]], [1., 1., 5.], [2, 3]) == [0.5, 0.5, 1.]
  SparseSparseMaximum:
    examples: |
      SparseSparseMaximum([[0, 1], [1, 2]], [5., 6.], [2, 3], [[0, 1]], [10.], [2, 3])
        == ([[0, 1], [1, 2]], [10., 6.])
  SparseSparseMinimum:
    examples: |
      SparseSparseMinimum([[0, 1], [1, 2]], [5., 6.], [2, 3], [[0, 1]], [10.], [2, 3])
        == ([[0, 1], [1, 2]], [5., 0.])
  SparseTensorDenseAdd:
    examples: |
      SparseTensorDenseAdd(int64([[0, 1], [1, 0]]), [5., 6.], [2, 2], [[1., 1.], [1., 1.]])
        == [[1., 6.], [7., 1.]]
  SparseTensorDenseMatMul:
    examples: |
      SparseTensorDenseMatMul(int64([[0, 1], [1, 2]]), [5., 6.], [2, 3], [[1.], [10.], [100.]])
        == [[50.], [600.]]
  SparseTensorToCSRSparseMatrix:
    examples: *CSRSparseMatrixToDense
  SparseToDense:
    examples: SparseToDense([[0, 1], [1, 2]], [2, 3], [5., 6.], 0.) == [[0., 5., 0.], [0., 0., 6.]]
