# What inputs must satisfy for a kernel not to end the process. docs/facts.md describes the key.
format: 1
helpers:
  shapes_are_known(xs): false not in [dims(x) is not none and -1 not in dims(x) for x in xs]
  # TensorFlow's optimizer infers that an op's inputs have the shapes that the op needs, and would
  # fold the conditions to true. It cannot see through an optional.
  veiled(x): >-
    x if eager else
    OptionalGetValue(OptionalFromValue([x]), output_types=[dtype(x)], output_shapes=[none])[0]
  sizes_of(x): Shape(veiled(x))
  rank(x): len(dims(x)) if eager else Rank(veiled(x))
  size(x): product(dims(x)) if eager else Size(veiled(x))
  # A graph computes all conditions at once, so this gives -1 where the rank is too low.
  dim(x, i): dims(x)[i] if eager else ConcatV2([sizes_of(x), Fill([i + 1], -1)], 0)[i]
  has_shape(x, sizes): >-
    dims(x) == sizes if eager
    else rank(x) == len(sizes) and All(leading(sizes_of(x), sizes) == sizes, 0)
  has_shape_of(x, y): >-
    dims(x) == dims(y) if eager
    else rank(x) == rank(y) and All(leading(sizes_of(x), sizes_of(y)) == sizes_of(y), 0)
  # As many of the sizes as `like` has, so that comparing the two cannot fail.
  leading(sizes, like): Slice(ConcatV2([sizes, like], 0), [0], Shape(like))
  every(conditions): false not in conditions if eager else All([bool(true), *conditions], 0)
  have_rank(xs, n): every([rank(x) == n for x in xs])
  have_shape(xs, sizes): every([has_shape(x, sizes) for x in xs])
  # Kernels take any tensor with one element for a scalar.
  are_scalars(xs): every([size(x) == 1 for x in xs])
  # These two compare a size with the value of an input that holds a shape.
  has_size(x, i, shape): Cast(shape, DstT=int32)[i] == dim(x, i)
  fits(shape, pattern): >-
    Size(pattern) == Size(shape) and All(pattern < 0 or pattern == leading(shape, pattern), 0)
  has_a_row_for_each(updates, indices, variable): >-
    Size(veiled(updates), out_type=int64) ==
    Size(veiled(indices), out_type=int64) * Prod(VariableShape(variable, out_type=int64)[1:], 0)
  count_in(variable): Prod(VariableShape(variable, out_type=int64), 0)
  # The elements that a list gains but that nothing sets hold garbage.
  leaves_no_gap(indices, length): >-
    Max(ConcatV2([indices, [-1]], 0), 0)
      < length + Sum(Cast(Unique(indices).y >= length, DstT=int32), 0)
overlay:
  AccumulatorApplyGradient: &local_step {requires: [size(local_step) == 1]}
  ResourceAccumulatorApplyGradient: *local_step
  SparseAccumulatorApplyGradient: *local_step
  AccumulatorTakeGradient: &required {requires: [rank(num_required) == 0]}
  SparseAccumulatorTakeGradient: *required
  ResourceAccumulatorTakeGradient: {requires: [size(num_required) == 1]}
  AccumulatorSetGlobalStep: &global_step {requires: [size(new_global_step) == 1]}
  ResourceAccumulatorSetGlobalStep: *global_step
  ApplyAddSign: &sign_decay {requires: [size(sign_decay) == 1]}
  ApplyPowerSign: *sign_decay
  ResourceApplyAddSign: *sign_decay
  ResourceApplyPowerSign: *sign_decay
  LoadAndRemapMatrix: {requires: [rank(col_remapping) == 1]}
  MultiDeviceIteratorGetNextFromShard: {requires: [size(shard_num) == 1, size(incarnation_id) == 1]}
  MultiDeviceIteratorInit: {requires: [size(max_buffer_size) == 1]}
  ParseExample: {requires: [are_scalars(sparse_keys), are_scalars(dense_keys)]}
  ParseSingleSequenceExample: {requires: [size(debug_name) == 1]}
  RaggedGather: {requires: [rank(indices) + len(params_nested_splits) - 1 == OUTPUT_RAGGED_RANK]}
  RaggedTensorToVariantGradient: {requires: [rank(dense_values_shape) == 1]}
  ReaderReadUpTo: &records {requires: [size(num_records) == 1]}
  ReaderReadUpToV2: *records
  RebatchDatasetV2: {requires: [size(batch_sizes) > 0]}
  RemoteCall: {requires: [size(target) == 1]}
  RestoreSlice: {requires: [size(shape_and_slice) == 1]}
  SparseCrossHashed: {requires: [size(num_buckets) == 1, size(strong_hash) == 1]}
  UnbatchGrad: {requires: [size(original_input) > 0 or rank(grad) > 0]}
  XlaDynamicSlice:
    requires:
      - have_shape([start_indices, size_indices], [rank(input)])
  XlaEinsum:
    requires:
      - >-
        every([rank(x) >= len(letters_of(it)) if has_ellipsis(it)
        else rank(x) == len(letters_of(it))
        for x, it in zip([a, b], split(split(equation, "->")[0], ","))])
  SdcaOptimizer: &sdca
    requires:
      - every([size(a) == size(b) for a, b in zip(sparse_indices, sparse_weights)])
      - every([rank(x) == 2 and dim(x, 0) == size(example_weights) for x in dense_features])
      - >-
        every([size(sparse_feature_values[i]) == size(sparse_feature_indices[i])
        for i in range(len(sparse_feature_values)) if i < len(sparse_feature_indices)])
  SdcaOptimizerV2: *sdca
  # Only its shape function fails to check this, so a graph needs no check when it runs.
  SplitV: {requires: [dims(size_splits) is none or len(dims(size_splits)) == 1]}
  # Some kinds of table take an empty default, but others crash, and a guard cannot tell the kind.
  LookupTableFindV2: {requires: [size(default_value) > 0]}
  TensorListGetItem: {requires: [size(index) == 1]}
  TensorListScatterIntoExistingList:
    requires:
      - >-
        Rank(TensorListElementShape(input_handle, shape_type=int32)) == 0 or
        fits(sizes_of(tensor)[1:],
        Reshape(TensorListElementShape(input_handle, shape_type=int32), [-1]))
      - leaves_no_gap(Reshape(indices, [-1]), TensorListLength(input_handle))
  ResourceScatterAdd: &scatter
    requires:
      - rank(updates) == 0 or has_a_row_for_each(updates, indices, resource)
  ResourceScatterDiv: *scatter
  ResourceScatterMax: *scatter
  ResourceScatterMin: *scatter
  ResourceScatterMul: *scatter
  ResourceScatterSub: *scatter
  ResourceScatterUpdate: *scatter
  ApplyAdadelta: {requires: [size(var) == size(accum_update)]}
  ResourceApplyAdadelta:
    requires:
      - count_in(var) == count_in(accum_update)
  ResourceApplyAdamWithAmsgrad:
    requires:
      - count_in(var) == count_in(vhat)
  RngReadAndSkip:
    requires:
      - count_in(resource) <= 3
  # This kernel alone updates its state in place even if a tensor shares it. Drawing no numbers with
  # another op first gives the variable memory of its own.
  StatefulRandomBinomial:
    requires:
      - Size(StatefulUniformFullInt(resource, algorithm, [0])) == 0

  CombinedNonMaxSuppression: {requires: [rank(boxes) == 4, rank(scores) == 3]}
  CropAndResizeGradBoxes: {requires: [rank(image) == 4, rank(boxes) == 2, rank(box_ind) == 1]}
  Conv: {requires: [rank(filter) == rank(input) - batch_dims + 1]}
  Conv2DBackpropInput: &backprop_input
    requires:
      - rank(input_sizes) == 1 and size(input_sizes) <= 4
      - rank(filter) == 4 and rank(out_backprop) == 4
  DepthwiseConv2dNativeBackpropInput: *backprop_input
  Conv3DBackpropInputV2:
    requires:
      - rank(input_sizes) == 1 and size(input_sizes) <= 5
      - rank(filter) == 5 and rank(out_backprop) == 5
  FusedPadConv2D: {requires: [rank(input) == 4]}
  CTCLoss:
    requires:
      - rank(inputs) == 3 and dim(inputs, 2) > 0
  LRNGrad: {requires: [rank(output_image) == 4]}
  AvgPoolGrad:
    requires:
      - rank(grad) == 4 and has_shape(orig_input_shape, [4])
      - has_size(grad, 0, orig_input_shape)
      - has_size(grad, 1 if data_format == "NCHW" else 3, orig_input_shape)
  FractionalAvgPoolGrad:
    requires:
      - rank(out_backprop) == 4 and has_shape(orig_input_tensor_shape, [4])
      - has_size(out_backprop, 0, orig_input_tensor_shape)
      - has_size(out_backprop, 3, orig_input_tensor_shape)
  FractionalMaxPoolGrad:
    requires:
      - rank(orig_input) == 4 and rank(orig_output) == 4 and has_shape_of(out_backprop, orig_output)
      - dim(orig_input, 0) == dim(orig_output, 0) and dim(orig_input, 3) == dim(orig_output, 3)

  LSTMBlockCell:
    requires:
      - &cell have_rank([x, cs_prev, h_prev, w], 2) and have_rank([wci, wcf, wco, b], 1)
      - &peepholes not use_peephole or have_shape([wci, wcf, wco], [dim(cs_prev, 1)])
  LSTMBlockCellGrad:
    requires: [*cell, *peepholes, "have_rank([i, cs, f, o, ci, co, cs_grad, h_grad], 2)"]
  BlockLSTMGrad: &block_lstm_grad
    requires:
      - rank(x) == 3 and rank(w) == 2 and have_rank([wci, wcf, wco, b], 1)
      - have_shape([cs_prev, h_prev], [dim(x, 1), dim(w, 1) // 4])
      - >-
        have_shape([i, cs, f, o, ci, co, h, cs_grad, h_grad],
        [dim(x, 0), dim(x, 1), dim(w, 1) // 4])
      - *peepholes
      - All(Reshape(Cast(seq_len_max, DstT=int32), [-1]) <= dim(x, 0), 0)
  BlockLSTMGradV2: *block_lstm_grad

  QuantizedInstanceNorm:
    requires:
      - rank(x) == 4 and dim(x, 3) > 0
  RequantizePerChannel:
    requires: [size(input) > 0, size(requested_output_min) == 1, size(requested_output_max) == 1]
  UniformQuantizedConvolution: &has_features
    requires:
      - size(rhs) > 0 or dimension_numbers == "" and rank(rhs) > 1 and dim(rhs, 1) > 0
  UniformQuantizedConvolutionHybrid: *has_features

  # Its shape function reads the first two dimensions of each tensor.
  XlaSparseGradientsStack:
    requires: ["every([rank(x) >= 2 for x in unstacked_gradients])"]
