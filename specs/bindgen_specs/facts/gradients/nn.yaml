# Activations, losses, normalisation and quantisation.
format: 1
helpers:
  through_softmax(g, p): (g - Sum(g * p, -1, keep_dims=true)) * p
  # The kernel widens half by itself, but not bfloat16.
  bias_sums(g, format): >-
    BiasAddGrad(g, data_format=format) if dtype(g) != bfloat16
    else cast_like(BiasAddGrad(widened(g), data_format=format), g)
  is_channels_last(format): format in ["NHWC", "NDHWC"]
  other_axes(format): >-
    [i for i in range(len(split(format, ""))) if split(format, "")[i] != "C"]
  # Gives a vector of channels a shape that broadcasts in this layout.
  per_channel(v, format): >-
    v if is_channels_last(format) else Reshape(v, [-1, 1, 1] if format == "NCHW" else [-1, 1, 1, 1])
  channel_sums(x, format): Sum(x, other_axes(format))
  channel_means(x, format): Mean(x, other_axes(format), keep_dims=true)
  centred(x, format): x - channel_means(x, format)
  # Normalising removes from a change v its mean, and its part along the normalised values.
  through_norm(v, normal, format): centred(v, format) - normal * channel_means(v * normal, format)
  # What reaches x through the batch's mean and its unbiased variance, each of weight `factor`.
  through_statistics(g, of_mean, of_variance, x, factor, format): >-
    g if of_mean is none and of_variance is none
    else g + cast_like(factor * statistics_slope(of_mean, of_variance, widened(x), format), x)
  statistics_slope(of_mean, of_variance, x, format): >-
    (ZerosLike(x) if of_mean is none
    else per_channel(dense(of_mean), format) / batch_size(x, format))
    + (ZerosLike(x) if of_variance is none
       else per_channel(dense(of_variance), format) * 2 * centred(x, format)
         / Maximum(batch_size(x, format) - 1, 1))
  batch_size(x, format): Prod(cast_like(rows(Shape(x), other_axes(format)), x), 0)
  plus_given(g, more): g if more is none else g + dense(more)
  # The part of a running statistic that training keeps. With a factor of 1 it may be empty.
  kept_share(g, factor): none if g is none or factor == 1 else dense(g) * (1 - factor)
  # The sums over a window of channels.
  window_sums(x, radius): >-
    x @ MatrixBandPart(
      Fill([Shape(x)[-1], Shape(x)[-1]], constant(1, dtype(x))), Minimum(radius, Shape(x)[-1]),
        Minimum(radius, Shape(x)[-1]))
  # A clipped value stands for the bound that it was clipped to.
  within_or_bound(inside, below, of_inputs, of_min, of_max): >-
    SelectV2(inside == 1, of_inputs, SelectV2(below, of_min, of_max))
  unless_clipped(g, cs, clip): >-
    refused_if(Abs(cs) >= clip, g, "BlockLSTM has no gradient where cell_clip takes effect")
    if clip > 0 else g
overlay:
  Relu: {gradient: {features: "ReluGrad(grad.activations, activations)"}}
  ReluGrad: {gradient: {gradients: "ReluGrad(grad.backprops, features)", features: none}}
  Relu6: {gradient: {features: "Relu6Grad(grad.activations, activations)"}}
  Relu6Grad: {gradient: {gradients: "Relu6Grad(grad.backprops, features)", features: none}}
  LeakyRelu: {gradient: {features: "LeakyReluGrad(grad.activations, features, **attrs)"}}
  LeakyReluGrad:
    gradient:
      gradients: LeakyReluGrad(grad.backprops, features, **attrs)
      features: none
  Elu: {gradient: {features: "EluGrad(grad.activations, activations)"}}
  EluGrad:
    gradient:
      gradients: EluGrad(grad.backprops, outputs)
      outputs: &where_negative masked(outputs < 0, grad.backprops * gradients)
  Selu: {gradient: {features: "SeluGrad(grad.activations, activations)"}}
  SeluGrad: {gradient: {gradients: "SeluGrad(grad.backprops, outputs)", outputs: *where_negative}}
  Softplus: {gradient: {features: "SoftplusGrad(grad.activations, features)"}}
  SoftplusGrad:
    gradient:
      gradients: SoftplusGrad(grad.backprops, features)
      features: grad.backprops * backprops * Sigmoid(-features)
  Softsign: {gradient: {features: "SoftsignGrad(grad.activations, features)"}}
  SoftsignGrad:
    gradient:
      gradients: SoftsignGrad(grad.backprops, features)
      features: -2 * grad.backprops * backprops * Sign(features) / (Abs(features) + 1)
  BiasAdd: {gradient: {value: given.output, bias: "bias_sums(grad.output, data_format)"}}
  BiasAddV1: {gradient: {value: given.output, bias: 'bias_sums(grad.output, "NHWC")'}}
  BiasAddGrad: {gradient: {out_backprop: "BiasAdd(ZerosLike(out_backprop), grad.output, **attrs)"}}

  L2Loss: {gradient: {t: grad.output * t}}
  Softmax: {gradient: {logits: "through_softmax(grad.softmax, softmax)"}}
  LogSoftmax:
    gradient:
      logits: grad.logsoftmax - Exp(logsoftmax) * Sum(grad.logsoftmax, -1, keep_dims=true)
  SparseSoftmaxCrossEntropyWithLogits:
    gradient:
      let:
        of_loss: ExpandDims(grad.loss, -1) * backprop
      features: >-
        of_loss if given.backprop is none
        else of_loss + through_softmax(dense(given.backprop), Softmax(features))
  SoftmaxCrossEntropyWithLogits:
    gradient:
      let:
        g: ExpandDims(grad.loss, -1)
        targets: broadcast_like(labels, backprop)
        p: backprop + targets
        # `backprop` alone is the slope only for labels that sum to 1.
        of_loss: g * (backprop + p * (Sum(targets, -1, keep_dims=true) - 1))
      features: >-
        unbroadcast(
          of_loss if given.backprop is none
          else of_loss + through_softmax(dense(given.backprop), p), features)
      labels: >-
        -unbroadcast(
          plus_given(g * LogSoftmax(broadcast_like(features, backprop)), given.backprop), labels)
  CTCLoss: &ctc
    gradient:
      ignores: [preprocess_collapse_repeated, ctc_merge_repeated, ignore_longer_outputs_than_inputs]
      inputs: >-
        ExpandDims(grad.loss, -1) * gradient if given.gradient is none
        else fail("the CTC loss has no second derivative")
  CTCLossV2: *ctc

  LRN:
    gradient:
      let:
        norm: bias + alpha * window_sums(Square(input), depth_radius)
      input: >-
        grad.output * norm ** -beta
          - 2 * alpha * beta * input * window_sums(grad.output * output / norm, depth_radius)

  FusedBatchNormV3:
    gradient:
      let:
        fused: >-
          FusedBatchNormGradV3(
            grad.y, x, scale, reserve_space_1, reserve_space_2, reserve_space_3, **attrs)
          if is_training else none
        spread: &spread >-
          fail("the reserve spaces of a batch norm have no gradient")
          if given.reserve_space_1 is not none or given.reserve_space_2 is not none
          else none if is_training else Rsqrt(variance + epsilon)
        of_offset: &of_offset >-
          fused[2] if is_training else channel_sums(widened(grad.y), data_format)
        of_scale: &of_scale >-
          fused[1] if is_training
          else channel_sums(
            widened(grad.y) * (widened(x) - per_channel(mean, data_format)), data_format) * spread
      x: &norm_x >-
        through_statistics(
          fused[0], given.batch_mean, given.batch_variance, x, exponential_avg_factor, data_format)
        if is_training else cast_like(widened(grad.y) * per_channel(scale * spread, data_format), x)
      scale: of_scale
      offset: of_offset
      mean: &norm_mean >-
        kept_share(given.batch_mean, exponential_avg_factor) if is_training
        else plus_given(-of_offset * scale * spread, given.batch_mean)
      variance: &norm_variance >-
        kept_share(given.batch_variance, exponential_avg_factor) if is_training
        else plus_given(-0.5 * of_scale * scale * Square(spread), given.batch_variance)
  FusedBatchNormV2: &batch_norm
    gradient:
      let:
        fused: >-
          FusedBatchNormGradV2(grad.y, x, scale, reserve_space_1, reserve_space_2, **attrs)
          if is_training else none
        spread: *spread
        of_offset: *of_offset
        of_scale: *of_scale
      x: *norm_x
      scale: of_scale
      offset: of_offset
      mean: *norm_mean
      variance: *norm_variance
  FusedBatchNorm: *batch_norm
  # In training the reserve spaces only cache statistics of x, in a form that depends on the device,
  # so x takes their gradient. Otherwise they are the mean and the variance.
  FusedBatchNormGradV3:
    gradient:
      let: &norm_grad_values
        dy: widened(y_backprop)
        a: widened(grad.x_backprop)
        b: per_channel(grad.scale_backprop, data_format)
        gamma: per_channel(scale, data_format)
        deviation: >-
          centred(widened(x), data_format) if is_training
          else widened(x) - per_channel(reserve_space_1, data_format)
        s: >-
          Rsqrt(epsilon + (channel_means(Square(deviation), data_format) if is_training
            else per_channel(reserve_space_2, data_format)))
        normal: deviation * s
        slopes: a * s * (through_norm(dy, normal, data_format) if is_training else dy)
        of_normal: >-
          b * dy - gamma * s * (a * channel_means(dy * normal, data_format) + dy
            * channel_means(a * normal, data_format))
          if is_training else b * dy
      y_backprop: &norm_grad_dy >-
        cast_like(
          gamma * s * (through_norm(a, normal, data_format) if is_training else a)
            + b * normal + per_channel(grad.offset_backprop, data_format), x)
      x: &norm_grad_x >-
        cast_like(s * (
          through_norm(of_normal, normal, data_format)
            - gamma * normal * channel_means(slopes, data_format)
          if is_training else of_normal), x)
      scale: &norm_grad_scale channel_sums(slopes, data_format)
      reserve_space_1: &norm_grad_mean >-
        none if is_training else -channel_sums(s * of_normal, data_format)
      reserve_space_2: &norm_grad_variance >-
        none if is_training
        else -0.5 * channel_sums(Square(s) * (gamma * slopes + of_normal * normal), data_format)
      reserve_space_3: none
  FusedBatchNormGradV2: &batch_norm_grad
    gradient:
      let: *norm_grad_values
      y_backprop: *norm_grad_dy
      x: *norm_grad_x
      scale: *norm_grad_scale
      reserve_space_1: *norm_grad_mean
      reserve_space_2: *norm_grad_variance
  FusedBatchNormGrad: *batch_norm_grad

  BlockLSTM:
    gradient:
      ignores: [forget_bias]
      let:
        of_h: &of_h >-
          unless_clipped(grad.h, cs, cell_clip)
          if false not in [it is none for it in [given.i, given.f, given.o, given.ci, given.co]]
          else fail("of the outputs of BlockLSTM, only cs and h have a gradient")
        all: >-
          BlockLSTMGrad(seq_len_max, x, cs_prev, h_prev, w, wci, wcf, wco, b, i, cs, f, o, ci, co,
            h, grad.cs, of_h, **attrs)
      x: all[0]
      cs_prev: all[1]
      h_prev: all[2]
      w: all[3]
      wci: all[4]
      wcf: all[5]
      wco: all[6]
      b: all[7]
  BlockLSTMV2:
    gradient:
      let:
        of_h: *of_h
        all: >-
          BlockLSTMGradV2(seq_len_max, x, cs_prev, h_prev, w, wci, wcf, wco, b, i, cs, f, o, ci, co,
            h, grad.cs, of_h, **attrs)
      x: all[0]
      cs_prev: all[1]
      h_prev: all[2]
      w: all[3]
      wci: all[4]
      wcf: all[5]
      wco: all[6]
      b: all[7]

  # Training with quantisation treats the rounding as if it were not there.
  FakeQuantWithMinMaxArgs:
    gradient:
      inputs: FakeQuantWithMinMaxArgsGradient(grad.outputs, inputs, **attrs)
  FakeQuantWithMinMaxArgsGradient:
    gradient:
      gradients: FakeQuantWithMinMaxArgsGradient(grad.backprops, inputs, **attrs)
      inputs: none
  FakeQuantWithMinMaxVars:
    gradient:
      let:
        all: FakeQuantWithMinMaxVarsGradient(grad.outputs, inputs, min, max, **attrs)
      inputs: all[0]
      min: all[1]
      max: all[2]
  FakeQuantWithMinMaxVarsPerChannel:
    gradient:
      let:
        all: FakeQuantWithMinMaxVarsPerChannelGradient(grad.outputs, inputs, min, max, **attrs)
      inputs: all[0]
      min: all[1]
      max: all[2]
  FakeQuantWithMinMaxVarsGradient:
    gradient:
      gradients: >-
        within_or_bound(
          FakeQuantWithMinMaxVarsGradient(OnesLike(inputs), inputs, min, max, **attrs)[0],
          inputs < FakeQuantWithMinMaxVars(inputs, min, max, **attrs),
          grad.backprops_wrt_input, grad.backprop_wrt_min, grad.backprop_wrt_max)
      inputs: none
      min: none
      max: none
  FakeQuantWithMinMaxVarsPerChannelGradient:
    gradient:
      gradients: >-
        within_or_bound(
          FakeQuantWithMinMaxVarsPerChannelGradient(OnesLike(inputs), inputs, min, max, **attrs)[0],
          inputs < FakeQuantWithMinMaxVarsPerChannel(inputs, min, max, **attrs),
          grad.backprops_wrt_input, grad.backprop_wrt_min, grad.backprop_wrt_max)
      inputs: none
      min: none
      max: none
  QuantizeAndDequantizeV2:
    gradient:
      ignores: [signed_input, num_bits, range_given, round_mode, narrow_range, axis]
      input: given.output
      input_min: none
      input_max: none
  QuantizeAndDequantizeV3:
    gradient:
      ignores: [signed_input, range_given, narrow_range, axis]
      input: given.output
      input_min: none
      input_max: none
  QuantizeAndDequantizeV4:
    gradient:
      ignores: [signed_input, num_bits, round_mode, narrow_range]
      input: >-
        QuantizeAndDequantizeV4Grad(grad.output, input, input_min, input_max, axis=axis)[0]
        if range_given
        else grad.output
      input_min: none
      input_max: none
  QuantizeAndDequantizeV4Grad:
    gradient:
      gradients: >-
        QuantizeAndDequantizeV4Grad(grad.input_backprop, input, input_min, input_max, axis=axis)[0]
      input: none
      input_min: none
      input_max: none
