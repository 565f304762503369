# The calls are model-written. The results come from TensorFlow, to four digits.
overlay:
  RaggedBincount:
    examples: RaggedBincount([0, 3, 4], [1, 1, 2, 0], 3, int32([])) == [[0, 2, 1], [1, 0, 0]]
  RaggedGather:
    examples: |
      RaggedGather([int64([0, 2, 3])], [1., 2., 3.], [1, 0], OUTPUT_RAGGED_RANK=1)
        == ([[0, 1, 3]], [3., 1., 2.])
  RaggedRange:
    examples: RaggedRange([0, 5], [3, 7], 1) == ([0, 3, 5], [0, 1, 2, 5, 6])
  RaggedTensorToSparse:
    examples: |
      RaggedTensorToSparse([int64([0, 2, 3])], [1., 2., 3.])
        == ([[0, 0], [0, 1], [1, 0]], [1., 2., 3.], [2, 2])
  RaggedTensorToTensor:
    examples: |
      RaggedTensorToTensor(int64([2, 3]), [1., 2., 3.], 0., [int64([0, 2, 3])],
        row_partition_types=["ROW_SPLITS"])
        == [[1., 2., 0.], [3., 0., 0.]]
