# These summaries are model-written, and their category is model-labelled.
category: ragged
summaries:
  RaggedBincount: Tallies the integers in each row of a ragged tensor into dense bins.
  RaggedCountSparseOutput: Tallies the integers in each row of a ragged tensor into a sparse tensor of counts.
  RaggedCross: Forms every combination of ragged, sparse and dense features in each row, as a ragged tensor.
  RaggedFillEmptyRows: Gives each empty row of a ragged tensor one default value, and tells which rows those were.
  RaggedFillEmptyRowsGrad: Carries a gradient back through `RaggedFillEmptyRows` to the values and the default.
  RaggedGather: Picks rows of a ragged tensor by index, giving new row splits and values.
  RaggedRange: Makes one counting sequence for each start and limit, as rows that differ in length.
  RaggedTensorFromVariant: Unpacks variants into the row splits and values of one ragged tensor.
  RaggedTensorToSparse: Lists the coordinates, values and bounding shape of a ragged tensor.
  RaggedTensorToTensor: Pads or cuts the rows of a ragged tensor to one length, giving a dense tensor.
  RaggedTensorToVariant: Packs a ragged tensor into one variant, or into one for each row.
  RaggedTensorToVariantGradient: Carries a gradient back through `RaggedTensorToVariant` to the flat values.
