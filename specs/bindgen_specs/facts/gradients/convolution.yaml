# Convolutions and pooling. A convolution and its two backward ops differentiate one another.
format: 1
helpers:
  dilated(filter, steps): >-
    filter if steps == [1, 1]
    else StridedSliceGrad(
      (Shape(filter) - 1) * [*steps, 1, 1] + 1, [0, 0], [0, 0], steps, filter, begin_mask=3, end_mask=3)
  undilated(g, steps): g if steps == [1, 1] else StridedSlice(g, [0, 0], [0, 0], steps, begin_mask=3, end_mask=3)
  # Where the depths are not known, a kernel that lacks groups refuses them.
  group_count(input, filter): >-
    input[3] // filter[2] if input is not none and filter is not none and input[3] > 0 and filter[2] > 0 else 1
  # Keeps the weights between an input and an output of the same group.
  within_groups(filter, groups): >-
    masked(ExpandDims(group_of(Shape(filter)[2], groups), 1) == group_of(Shape(filter)[3], groups), filter)
  group_of(depth, groups): Range(0, depth, 1) // (depth // groups)
  ungrouped(filter, groups): filter if groups == 1 else within_groups(Tile(filter, [1, 1, groups, 1]), groups)
  regrouped(g, groups): g if groups == 1 else AddN(Split(2, within_groups(g, groups), num_split=groups))
  explicitly_padded(x, paddings, value): PadV2(x, Reshape(paddings, [4, 2]), value)
  # The patches that a dilation looks at, as [batch, rows, columns, taps, channels].
  dilation_patches(x, filter, like, strides, rates, padding): >-
    Reshape(
      ExtractImagePatches(x, ksizes=[1, *dims(filter)[:2], 1], strides=strides, rates=rates, padding=padding),
      ConcatV2([Shape(like)[:3], [product(dims(filter)[:2]), Shape(like)[3]]], 0))
    if has_known_shape(filter) else fail("the second derivative of Dilation2D needs the filter's shape")
  filter_taps(filter): Reshape(filter, [-1, Shape(filter)[2]])
  # Of `values`, those at the tap that won each maximum.
  at_best_taps(values, x, filter, like, strides, rates, padding): >-
    Sum(values * OneHot(
      ArgMax(SelectV2(
        dilation_patches(OnesLike(x), filter, like, strides, rates, padding) == 1,
        dilation_patches(x, filter, like, strides, rates, padding) + filter_taps(filter), -inf), 3),
      Shape(filter_taps(filter))[0], constant(1, dtype(x)), 0, axis=3), 3)
overlay:
  Conv2D:
    gradient:
      # The CPU's backward kernels know neither dilations nor groups, so both become zeros in a
      # larger filter. Only a GPU takes NCHW, and its kernels know both.
      let:
        steps: '[1, 1] if data_format == "NCHW" else dilations[1:3]'
        rates: dilations if data_format == "NCHW" else [1, 1, 1, 1]
        groups: 1 if data_format == "NCHW" else group_count(dims(input), dims(filter))
        whole: ungrouped(dilated(filter, steps), groups)
      input: Conv2DBackpropInput(shape_of(input), whole, grad.output, dilations=rates, **attrs)
      filter: >-
        undilated(regrouped(Conv2DBackpropFilter(input, shape_of(whole), grad.output, dilations=rates, **attrs), groups), steps)
  Conv2DBackpropInput:
    gradient:
      filter: Conv2DBackpropFilter(grad.output, Shape(filter), out_backprop, **attrs)
      out_backprop: Conv2D(grad.output, filter, **attrs)
  Conv2DBackpropFilter:
    gradient:
      input: Conv2DBackpropInput(shape_of(input), grad.output, out_backprop, **attrs)
      out_backprop: Conv2D(input, grad.output, **attrs)
  Conv3D:
    gradient:
      input: Conv3DBackpropInputV2(shape_of(input), filter, grad.output, **attrs)
      filter: Conv3DBackpropFilterV2(input, shape_of(filter), grad.output, **attrs)
  Conv3DBackpropInputV2:
    gradient:
      filter: Conv3DBackpropFilterV2(grad.output, Shape(filter), out_backprop, **attrs)
      out_backprop: Conv3D(grad.output, filter, **attrs)
  Conv3DBackpropFilterV2:
    gradient:
      input: Conv3DBackpropInputV2(shape_of(input), grad.output, out_backprop, **attrs)
      out_backprop: Conv3D(input, grad.output, **attrs)
  DepthwiseConv2dNative:
    gradient:
      input: DepthwiseConv2dNativeBackpropInput(shape_of(input), filter, grad.output, **attrs)
      filter: DepthwiseConv2dNativeBackpropFilter(input, shape_of(filter), grad.output, **attrs)
  DepthwiseConv2dNativeBackpropInput:
    gradient:
      filter: DepthwiseConv2dNativeBackpropFilter(grad.output, Shape(filter), out_backprop, **attrs)
      out_backprop: DepthwiseConv2dNative(grad.output, filter, **attrs)
  DepthwiseConv2dNativeBackpropFilter:
    gradient:
      input: DepthwiseConv2dNativeBackpropInput(shape_of(input), grad.output, out_backprop, **attrs)
      out_backprop: DepthwiseConv2dNative(input, grad.output, **attrs)
  Dilation2D:
    gradient:
      input: Dilation2DBackpropInput(input, filter, grad.output, **attrs)
      filter: Dilation2DBackpropFilter(input, filter, grad.output, **attrs)
  Dilation2DBackpropInput:
    gradient:
      input: none
      filter: none
      out_backprop: >-
        at_best_taps(
          dilation_patches(grad.in_backprop, filter, out_backprop, strides, rates, padding),
          input, filter, out_backprop, strides, rates, padding)
  Dilation2DBackpropFilter:
    gradient:
      input: none
      filter: none
      out_backprop: >-
        at_best_taps(filter_taps(grad.filter_backprop), input, filter, out_backprop, strides, rates, padding)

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
  MaxPoolV2: {gradient: {input: "MaxPoolGradV2(input, output, grad.output, ksize, strides, **attrs)"}}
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
          Shape(value, out_type=int64), grad.output, row_pooling_sequence, col_pooling_sequence, **attrs)
  FractionalMaxPool:
    gradient:
      ignores: *drawn
      value: FractionalMaxPoolGrad(value, output, grad.output, row_pooling_sequence, col_pooling_sequence, **attrs)
