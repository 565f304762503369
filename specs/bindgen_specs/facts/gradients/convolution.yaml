# Convolutions. Each and its two backward ops differentiate one another.
format: 1
helpers:
  dilated(filter, steps): >-
    filter if steps == [1, 1]
    else StridedSliceGrad(
      (Shape(filter) - 1) * [*steps, 1, 1]
        + 1, [0, 0], [0, 0], steps, filter, begin_mask=3, end_mask=3)
  undilated(g, steps): >-
    g if steps == [1, 1] else StridedSlice(g, [0, 0], [0, 0], steps, begin_mask=3, end_mask=3)
  is_one_group(input, filter): >-
    input is not none and filter is not none and input[3] == filter[2] and input[3] >= 0
  # Keeps the weights between an input and an output of the same group.
  within_groups(filter, groups): >-
    masked(ExpandDims(group_of(Shape(filter)[2], groups), 1) == group_of(Shape(filter)[3], groups),
      filter)
  group_of(depth, groups): Range(0, depth, 1) // (depth // groups)
  ungrouped(filter, groups): >-
    filter if groups is none else within_groups(Tile(filter, [1, 1, groups, 1]), groups)
  regrouped(g, groups): >-
    g if groups is none
    else Sum(
      Reshape(within_groups(g, groups), [Shape(g)[0], Shape(g)[1], groups, -1, Shape(g)[3]]), 2)

  # Where oneDNN is on, a filter's gradient takes over 100 µs however small it is. With the padding
  # spelled out, TensorFlow runs its plain kernel, which is the quicker one up to this many products.
  is_small_convolution(input, filter, output): >-
    is_within(input, 262144) and is_within(filter, 262144) and is_within(output, 262144)
      and product(output) * product(filter[:3]) <= 262144
  spelled_padding(input, filter, output, strides): >-
    [0, 0, *both_ends((output[1] - 1) * strides[1] + filter[0] - input[1]),
      *both_ends((output[2] - 1) * strides[2] + filter[1] - input[2]), 0, 0]
  both_ends(total): "[0, 0] if total < 0 else [total // 2, total - total // 2]"

  # For each step of a dilation along an axis, the indices that it looks at. They count from a
  # border of one element, which stands for all the padding.
  tap_indices(size, taps, steps, stride, rate, padding): >-
    ClipByValue(
      ExpandDims(Range(0, steps, 1) * stride, 1) + Range(0, taps, 1) * rate + 1
        - (Maximum((steps - 1) * stride + (taps - 1) * rate + 1 - size, 0) // 2 if padding == "SAME"
        else int32(0)),
      0, size + 1)
  dilation_windows(x, border, filter, like, strides, rates, padding): >-
    windows_of(
      PadV2(x, [[0, 0], [1, 1], [1, 1], [0, 0]], border),
      tap_indices(Shape(x)[1], Shape(filter)[0], Shape(like)[1], strides[1], rates[1], padding),
      tap_indices(Shape(x)[2], Shape(filter)[1], Shape(like)[2], strides[2], rates[2], padding))
  filter_taps(filter): Transpose(Reshape(filter, [-1, Shape(filter)[2]]), [1, 0])
  at_maxima(values, windows): >-
    GatherV2(broadcast_like(values, windows), ArgMax(windows, 4), 4, batch_dims=4)
overlay:
  Conv2D:
    gradient:
      # The CPU's backward kernels know neither dilations nor groups, so both become zeros in a
      # larger filter. Only a GPU takes NCHW, and its kernels know both.
      let:
        steps: '[1, 1] if data_format == "NCHW" else dilations[1:3]'
        rates: dilations if data_format == "NCHW" else [1, 1, 1, 1]
        groups: >-
          none if data_format == "NCHW" or is_one_group(dims(input), dims(filter))
          else Shape(input)[3] // Shape(filter)[2]
        whole: ungrouped(dilated(filter, steps), groups)
      input: Conv2DBackpropInput(shape_of(input), whole, grad.output, dilations=rates, **attrs)
      filter: >-
        undilated(regrouped(
          Conv2DBackpropFilter(input, shape_of(whole), grad.output, strides=strides,
            padding="EXPLICIT",
            explicit_paddings=spelled_padding(dims(input), dims(whole), dims(grad.output), strides))
          if dtype(input) == float and data_format == "NHWC" and padding != "EXPLICIT"
            and is_small_convolution(dims(input), dims(whole), dims(grad.output))
          else Conv2DBackpropFilter(input, shape_of(whole), grad.output, dilations=rates, **attrs),
          groups), steps)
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
  # The backward kernels accept dilations but ignore them.
  DepthwiseConv2dNative:
    gradient:
      let:
        steps: dilations[2:] if data_format == "NCHW" else dilations[1:3]
        whole: dilated(filter, steps)
      input: >-
        DepthwiseConv2dNativeBackpropInput(
          shape_of(input), whole, grad.output, dilations=[1, 1, 1, 1], **attrs)
      filter: >-
        undilated(
          DepthwiseConv2dNativeBackpropFilter(
            input, shape_of(whole), grad.output, dilations=[1, 1, 1, 1], **attrs), steps)
  DepthwiseConv2dNativeBackpropInput:
    gradient:
      let: &undilated
        g: >-
          grad.output if dilations == [1, 1, 1, 1]
          else fail("the backward depthwise convolutions have no gradient with dilations")
      filter: DepthwiseConv2dNativeBackpropFilter(g, Shape(filter), out_backprop, **attrs)
      out_backprop: DepthwiseConv2dNative(g, filter, **attrs)
  DepthwiseConv2dNativeBackpropFilter:
    gradient:
      let: *undilated
      input: DepthwiseConv2dNativeBackpropInput(shape_of(input), g, out_backprop, **attrs)
      out_backprop: DepthwiseConv2dNative(input, g, **attrs)
  Dilation2D:
    gradient:
      input: Dilation2DBackpropInput(input, filter, grad.output, **attrs)
      filter: Dilation2DBackpropFilter(input, filter, grad.output, **attrs)
  Dilation2DBackpropInput:
    gradient:
      let: &sums
        sums: >-
          dilation_windows(input, -inf, filter, out_backprop, strides, rates, padding)
            + filter_taps(filter)
      input: none
      filter: none
      out_backprop: >-
        at_maxima(dilation_windows(grad.in_backprop, 0, filter, out_backprop, strides, rates,
          padding), sums)
  Dilation2DBackpropFilter:
    gradient:
      let: *sums
      input: none
      filter: none
      out_backprop: at_maxima(filter_taps(grad.filter_backprop), sums)
