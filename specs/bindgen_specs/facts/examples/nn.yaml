# The calls are model-written. The results come from TensorFlow, to four digits.
overlay:
  AvgPool:
    examples: |
      AvgPool([[[[1.], [2.]], [[3.], [4.]]]], ksize=[1, 2, 2, 1], strides=[1, 2, 2, 1],
        padding="VALID")
        == [[[[2.5]]]]
  AvgPool3D:
    examples: |
      AvgPool3D([[[[[1.], [2.]]], [[[3.], [4.]]]]], ksize=[1, 2, 1, 2, 1], strides=[1, 1, 1, 1, 1],
        padding="VALID")
        == [[[[[2.5]]]]]
  AvgPoolGrad:
    examples: |
      AvgPoolGrad([1, 2, 2, 1], [[[[1.]]]], ksize=[1, 2, 2, 1], strides=[1, 2, 2, 1],
        padding="VALID")
        == [[[[0.25], [0.25]], [[0.25], [0.25]]]]
  BiasAdd:
    examples: BiasAdd([[1., 2.], [3., 4.]], [10., 20.]) == [[11., 22.], [13., 24.]]
  BiasAddGrad:
    examples: BiasAddGrad([[1., 2.], [3., 4.]]) == [4., 6.]
  CTCGreedyDecoder:
    examples: |
      CTCGreedyDecoder([[[0., 5., 0.]], [[0., 5., 0.]], [[0., 0., 5.]], [[5., 0., 0.]]], [4],
        merge_repeated=true).decoded_values
        == [1, 0]
  CTCLoss:
    examples: |
      CTCLoss([[[2., 0., 0.]], [[0., 2., 0.]]], [[0, 0], [0, 1]], [0, 1], [2]).loss == [0.4791]
  Conv:
    examples: |
      Conv([[[[1.], [2.], [3.]]]], [[[[1.]], [[10.]]]], strides=[1, 1, 1, 1], padding="VALID")
        == [[[[21.], [32.]]]]
  Conv2D:
    examples: |
      Conv2D([[[[1.], [2.], [3.]], [[4.], [5.], [6.]]]], [[[[1.]], [[10.]]]], strides=[1, 1, 1, 1],
        padding="VALID")
        == [[[[21.], [32.]], [[54.], [65.]]]]
  Conv2DBackpropFilter:
    examples: |
      Conv2DBackpropFilter([[[[1.], [2.], [3.]]]], [1, 2, 1, 1], [[[[1.], [1.]]]],
        strides=[1, 1, 1, 1], padding="VALID")
        == [[[[3.]], [[5.]]]]
  Conv2DBackpropInput:
    examples: |
      Conv2DBackpropInput([1, 1, 3, 1], [[[[1.]], [[10.]]]], [[[[1.], [2.]]]],
        strides=[1, 1, 1, 1], padding="VALID")
        == [[[[1.], [12.], [20.]]]]
  Conv3D:
    examples: |
      Conv3D([[[[[1.], [2.], [3.]]]]], [[[[[1.]], [[10.]]]]], strides=[1, 1, 1, 1, 1],
        padding="VALID")
        == [[[[[21.], [32.]]]]]
  DataFormatDimMap:
    examples: DataFormatDimMap([1, 3], src_format="NHWC", dst_format="NCHW") == [2, 1]
  DataFormatVecPermute:
    examples: |
      DataFormatVecPermute([8, 32, 64, 3], src_format="NHWC", dst_format="NCHW") == [8, 3, 32, 64]
  DepthwiseConv2dNative:
    examples: |
      DepthwiseConv2dNative([[[[1., 2.], [3., 4.]]]], [[[[10.], [100.]]]], strides=[1, 1, 1, 1],
        padding="VALID")
        == [[[[10., 200.], [30., 400.]]]]
  Dilation2D:
    examples: |
      Dilation2D([[[[1.], [2.]], [[3.], [4.]]]], [[[0.], [0.]]], strides=[1, 1, 1, 1],
        rates=[1, 1, 1, 1], padding="VALID")
        == [[[[2.]], [[4.]]]]
  Elu:
    examples: Elu([-2., 0., 3.]) == [-0.8647, 0., 3.]
  EluGrad:
    examples: EluGrad([1., 1.], [-0.5, 2.]) == [0.5, 1.]
  FusedBatchNorm:
    examples: |
      FusedBatchNorm([[[[1.], [5.]]]], [1.], [0.], [3.], [4.], is_training=false).y
        == [[[[-1.], [1.]]]]
  FusedBatchNormV2:
    examples: |
      FusedBatchNormV2([[[[1.], [5.]]]], [1.], [0.], [3.], [4.], is_training=false).y
        == [[[[-1.], [1.]]]]
  FusedBatchNormV3:
    examples: |
      FusedBatchNormV3([[[[1.], [5.]]]], [1.], [0.], [3.], [4.], is_training=false).y
        == [[[[-1.], [1.]]]]
  GRUBlockCell:
    examples: |
      GRUBlockCell([[1.]], [[0.5]], [[1., 0.], [0., 1.]], [[1.], [1.]], [0., 0.], [0.]).h
        == [[0.6426]]
  InTopK:
    examples: InTopK([[0.1, 0.7, 0.2], [0.5, 0.3, 0.2]], [2, 2], k=2) == [true, false]
  InTopKV2:
    examples: InTopKV2([[0.1, 0.7, 0.2], [0.5, 0.3, 0.2]], [2, 2], 2) == [true, false]
  L2Loss:
    examples: L2Loss([3., 4.]) == 12.5
  LRN:
    examples: LRN([[[[1., 2., 2.]]]], depth_radius=1) == [[[[0.4082, 0.6325, 0.6667]]]]
  LSTMBlockCell:
    examples: |
      LSTMBlockCell([[1.]], [[0.]], [[0.]], [[1., 1., 1., 1.], [0., 0., 0., 0.]], [0.], [0.], [0.],
        [0., 0., 0., 0.]).h
        == [[0.3696]]
  LeakyRelu:
    examples: LeakyRelu([-2., 0., 3.], alpha=0.1) == [-0.2, 0., 3.]
  LeakyReluGrad:
    examples: LeakyReluGrad([1., 1., 1.], [-2., 3., 8.]) == [0.2, 1., 1.]
  LogSoftmax:
    examples: LogSoftmax([[1., 2., 3.]]) == [[-2.408, -1.408, -0.4076]]
  MaxPool:
    examples: |
      MaxPool([[[[1.], [2.]], [[3.], [4.]]]], ksize=[1, 2, 2, 1], strides=[1, 2, 2, 1],
        padding="VALID")
        == [[[[4.]]]]
  MaxPool3D:
    examples: |
      MaxPool3D([[[[[1.], [2.]]], [[[3.], [4.]]]]], ksize=[1, 2, 1, 2, 1], strides=[1, 1, 1, 1, 1],
        padding="VALID")
        == [[[[[4.]]]]]
  MaxPoolGrad:
    examples: |
      MaxPoolGrad([[[[1.], [2.]], [[3.], [4.]]]], [[[[4.]]]], [[[[1.]]]], ksize=[1, 2, 2, 1],
        strides=[1, 2, 2, 1], padding="VALID")
        == [[[[0.], [0.]], [[0.], [1.]]]]
  MaxPoolV2:
    examples: |
      MaxPoolV2([[[[1.], [2.]], [[3.], [4.]]]], [1, 2, 2, 1], [1, 2, 2, 1], padding="VALID")
        == [[[[4.]]]]
  MaxPoolWithArgmax:
    examples: |
      MaxPoolWithArgmax([[[[1.], [2.]], [[3.], [4.]]]], ksize=[1, 2, 2, 1], strides=[1, 2, 2, 1],
        padding="VALID")
        == ([[[[4.]]]], [[[[3]]]])
  Relu:
    examples: Relu([-2., 0., 3.]) == [0., 0., 3.]
  Relu6:
    examples: Relu6([-2., 3., 8.]) == [0., 3., 6.]
  Relu6Grad:
    examples: Relu6Grad([1., 1., 1.], [-2., 3., 8.]) == [0., 1., 0.]
  ReluGrad:
    examples: ReluGrad([1., 1., 1.], [-2., 3., 8.]) == [0., 1., 1.]
  Selu:
    examples: Selu([-2., 0., 3.]) == [-1.52, 0., 3.152]
  SeluGrad:
    examples: SeluGrad([1., 1.], [-0.5, 2.]) == [1.258, 1.051]
  Softmax:
    examples: Softmax([[1., 2., 3.]]) == [[0.09003, 0.2447, 0.6652]]
  SoftmaxCrossEntropyWithLogits:
    examples: |
      SoftmaxCrossEntropyWithLogits([[1., 2., 3.]], [[0., 0., 1.]])
        == ([0.4076], [[0.09003, 0.2447, -0.3348]])
  Softplus:
    examples: Softplus([-2., 0., 3.]) == [0.1269, 0.6931, 3.049]
  SoftplusGrad:
    examples: SoftplusGrad([1., 1., 1.], [-2., 3., 8.]) == [0.1192, 0.9526, 0.9997]
  Softsign:
    examples: Softsign([-2., 0., 3.]) == [-0.6667, 0., 0.75]
  SoftsignGrad:
    examples: SoftsignGrad([1., 1., 1.], [-2., 3., 8.]) == [0.1111, 0.0625, 0.01235]
  SparseSoftmaxCrossEntropyWithLogits:
    examples: |
      SparseSoftmaxCrossEntropyWithLogits([[1., 2., 3.]], int64([2]))
        == ([0.4076], [[0.09003, 0.2447, -0.3348]])
