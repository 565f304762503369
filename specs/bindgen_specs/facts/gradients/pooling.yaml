# Pooling.
format: 1
helpers:
  explicitly_padded(x, paddings, value): PadV2(x, Reshape(paddings, [4, 2]), value)
  # A fractional pool's windows along an axis of this size start at `starts` and end at these.
  window_ends(starts, size, overlapping): >-
    ExpandDims(Minimum(starts[1:] - (0 if overlapping else 1), as_int64(size) - 1), 1)
  # A row of indices for each window. A short one repeats its last index.
  window_indices(starts, ends): >-
    Minimum(ExpandDims(starts[:-1], 1) + Range(0, Max(starts[1:] - starts[:-1], 0) + 1, 1), ends)
  # As [batch, rows, columns, channels, elements of a window].
  windows_of(x, down, across): >-
    Reshape(
      Transpose(GatherV2(GatherV2(x, across, 2), down, 1), [0, 1, 3, 5, 2, 4]),
      [Shape(x)[0], Shape(down)[0], Shape(across)[0], Shape(x)[3],
        Shape(down)[1] * Shape(across)[1]])
  # A matrix that takes the mean of each window.
  window_means(starts, size, overlapping, like): >-
    normalized_rows(cast_like(
      Range(0, as_int64(size), 1) >= ExpandDims(starts[:-1], 1)
        and Range(0, as_int64(size), 1) <= window_ends(starts, size, overlapping), like))
  normalized_rows(a): a / Sum(a, 1, keep_dims=true)
overlay:
  AvgPool: {gradient: {value: "AvgPoolGrad(shape_of(value), grad.output, **attrs)"}}
  AvgPoolGrad: {gradient: {grad: "AvgPool(grad.output, **attrs)"}}
  AvgPool3D: {gradient: {input: "AvgPool3DGrad(shape_of(input), grad.output, **attrs)"}}
  AvgPool3DGrad: {gradient: {grad: "AvgPool3D(grad.output, **attrs)"}}
  MaxPool: {gradient: {input: "MaxPoolGrad(input, output, grad.output, **attrs)"}}
  MaxPoolGrad:
    gradient:
      orig_input: none
      orig_output: none
      grad: >-
        MaxPoolGradGrad(orig_input, orig_output, grad.output, **attrs) if padding != "EXPLICIT"
        else MaxPoolGradGrad(
          explicitly_padded(orig_input, explicit_paddings, -inf), orig_output,
          explicitly_padded(grad.output, explicit_paddings, 0), padding="VALID", **attrs)
  MaxPoolGradGrad:
    gradient:
      orig_input: none
      orig_output: none
      grad: MaxPoolGrad(orig_input, orig_output, grad.output, **attrs)
  MaxPoolV2:
    gradient:
      input: MaxPoolGradV2(input, output, grad.output, ksize, strides, **attrs)
  MaxPoolGradV2:
    gradient:
      orig_input: none
      orig_output: none
      grad: MaxPoolGradGradV2(orig_input, orig_output, grad.output, ksize, strides, **attrs)
  MaxPoolGradGradV2:
    gradient:
      orig_input: none
      orig_output: none
      grad: MaxPoolGradV2(orig_input, orig_output, grad.output, ksize, strides, **attrs)
  MaxPool3D: {gradient: {input: "MaxPool3DGrad(input, output, grad.output, **attrs)"}}
  MaxPool3DGrad:
    gradient:
      orig_input: none
      orig_output: none
      grad: MaxPool3DGradGrad(orig_input, orig_output, grad.output, **attrs)
  MaxPool3DGradGrad:
    gradient:
      orig_input: none
      orig_output: none
      grad: MaxPool3DGrad(orig_input, orig_output, grad.output, **attrs)
  MaxPoolWithArgmax:
    gradient:
      ignores: [ksize, strides, padding]
      let:
        first: int64(1) if include_batch_in_index else first_positions(input, [1, 2, 3])
      input: moved_back(grad.output, as_int64(argmax) + first, input)
  FractionalAvgPool:
    gradient:
      ignores: &drawn [pooling_ratio, pseudo_random, deterministic, seed, seed2]
      value: >-
        FractionalAvgPoolGrad(
          Shape(value, out_type=int64), grad.output, row_pooling_sequence, col_pooling_sequence,
            **attrs)
  FractionalMaxPool:
    gradient:
      ignores: *drawn
      value: >-
        FractionalMaxPoolGrad(
          value, output, grad.output, row_pooling_sequence, col_pooling_sequence, **attrs)
  FractionalAvgPoolGrad:
    gradient:
      let:
        down: window_means(row_pooling_sequence, Shape(output)[1], overlapping, output)
        across: window_means(col_pooling_sequence, Shape(output)[2], overlapping, output)
      out_backprop: >-
        Einsum(
          [Einsum([grad.output, down], equation="bhwc,ih->biwc"), across], equation="biwc,jw->bijc")
  FractionalMaxPoolGrad:
    gradient:
      let:
        down: >-
          window_indices(
            row_pooling_sequence, window_ends(row_pooling_sequence, Shape(output)[1], overlapping))
        across: >-
          window_indices(
            col_pooling_sequence, window_ends(col_pooling_sequence, Shape(output)[2], overlapping))
      orig_input: none
      orig_output: none
      out_backprop: >-
        at_maxima(windows_of(grad.output, down, across), windows_of(orig_input, down, across))
