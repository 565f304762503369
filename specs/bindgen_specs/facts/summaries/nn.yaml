# These summaries are model-written, and their category is model-labelled.
category: nn
summaries:
  AllCandidateSampler: Lists every class as a candidate, which makes a sampled loss exact for testing.
  AvgPool: Shrinks a batch of images by taking the mean of each sliding window.
  AvgPool3D: Shrinks a batch of volumes by taking the mean of each sliding box.
  AvgPool3DGrad: Carries a gradient back through `AvgPool3D`, sharing it evenly within each box.
  AvgPoolGrad: Carries a gradient back through `AvgPool`, sharing it evenly within each window.
  BatchNormWithGlobalNormalization: Normalizes the channels of images with a given mean and variance, then scales and shifts them.
  BatchNormWithGlobalNormalizationGrad: Carries a gradient back to all five inputs of `BatchNormWithGlobalNormalization`.
  BiasAdd: Adds a vector to a tensor along its channel axis, one value for each channel.
  BiasAddGrad: Gives the gradient of the bias in `BiasAdd` by summing over every axis but the channels.
  BiasAddV1: Adds a vector to a tensor along its last axis, with no choice of data format.
  BlockLSTM: Runs an LSTM over a whole sequence, with weights ordered as input, cell, forget and output gates.
  BlockLSTMGrad: Carries gradients back through all the time steps of `BlockLSTM`.
  BlockLSTMGradV2: Carries gradients back through all the time steps of `BlockLSTMV2`.
  BlockLSTMV2: Runs an LSTM over a whole sequence, with weights ordered as input, forget, cell and output gates.
  CTCBeamSearchDecoder: Finds the likeliest label sequences in per-step scores by keeping several candidates at each step.
  CTCGreedyDecoder: Takes the best class at each time step, dropping blanks and optionally merging repeats.
  CTCLoss: Scores label sequences against unaligned per-step logits, with the last class as the blank.
  CTCLossV2: Scores label sequences against unaligned per-step logits on a GPU, with class 0 as the blank.
  ComputeAccidentalHits: Finds sampled classes that happen to be true labels, with large negative weights to cancel them.
  Conv: Slides filters over an input with two or three spatial axes, with optional groups and extra batch axes.
  Conv2D: Slides a bank of filters over a batch of images, the usual 2-D convolution of a neural network.
  Conv2DBackpropFilter: Gives the gradient of the filters in `Conv2D`, from the input and the filters' shape.
  Conv2DBackpropFilterV2: Gives the gradient of the filters in `Conv2D`, taking the filters themselves for their shape.
  Conv2DBackpropInput: Gives the gradient of the images in `Conv2D`, which also serves as a transposed convolution.
  Conv2DBackpropInputV2: Gives the gradient of the images in `Conv2D`, taking the images themselves for their shape.
  Conv3D: Slides a bank of filters over a batch of volumes, as a convolution in depth, height and width.
  Conv3DBackpropFilter: Gives the gradient of the filters in `Conv3D`, taking the filters themselves for their shape.
  Conv3DBackpropFilterV2: Gives the gradient of the filters in `Conv3D`, from the input and the filters' shape.
  Conv3DBackpropInput: Gives the gradient of the volumes in `Conv3D`, taking the volumes themselves for their shape.
  Conv3DBackpropInputV2: Gives the gradient of the volumes in `Conv3D`, which also serves as a transposed convolution.
  CudnnRNN: Runs a multi-layer RNN, LSTM or GRU over sequences on an NVIDIA GPU, with all weights in one buffer.
  CudnnRNNBackprop: Gives the gradients of the data, states and weights of `CudnnRNN`.
  CudnnRNNBackpropV2: Gives the gradients of the data, states and weights of `CudnnRNNV2`.
  CudnnRNNBackpropV3: Gives the gradients of the data, states and weights of `CudnnRNNV3`.
  CudnnRNNCanonicalToParams: Packs separate weight matrices and biases into the opaque buffer that `CudnnRNN` takes.
  CudnnRNNCanonicalToParamsV2: Packs weight matrices and biases, LSTM projections included, into cuDNN's opaque buffer.
  CudnnRNNParamsSize: Tells how large the opaque weight buffer of a cuDNN recurrent network must be.
  CudnnRNNParamsToCanonical: Unpacks cuDNN's opaque buffer into weight matrices and biases that can be saved portably.
  CudnnRNNParamsToCanonicalV2: Unpacks cuDNN's opaque buffer into weight matrices and biases, LSTM projections included.
  CudnnRNNV2: Runs a recurrent network on an NVIDIA GPU, and records the chosen algorithm for the backward pass.
  CudnnRNNV3: Runs a recurrent network on an NVIDIA GPU over sequences that differ in length.
  DataFormatDimMap: Translates axis numbers from one layout, such as NHWC, to another, such as NCHW.
  DataFormatVecPermute: Reorders per-axis values, such as a shape, from one layout to another.
  DepthwiseConv2dNative: Applies a separate convolution to each channel of a batch of images, without mixing channels.
  DepthwiseConv2dNativeBackpropFilter: Gives the gradient of the filters in `DepthwiseConv2dNative`.
  DepthwiseConv2dNativeBackpropInput: Gives the gradient of the images in `DepthwiseConv2dNative`.
  Dilation2D: Takes the greatest sum of pixel and filter in each window, which thickens the bright parts of an image.
  Dilation2DBackpropFilter: Gives the gradient of the filter in `Dilation2D`.
  Dilation2DBackpropInput: Gives the gradient of the images in `Dilation2D`.
  Elu: Keeps positive elements, and replaces negative ones with exp(x) - 1.
  EluGrad: Carries a gradient back through `Elu`, given that op's output.
  FixedUnigramCandidateSampler: Draws candidate classes for a sampled loss, by frequencies from a list or a file.
  FractionalAvgPool: Averages over randomly cut regions, so that images shrink by a ratio that need not be whole.
  FractionalAvgPoolGrad: Carries a gradient back through `FractionalAvgPool`, given the regions that it cut.
  FractionalMaxPool: Takes the maximum of randomly cut regions, so that images shrink by a ratio that need not be whole.
  FractionalMaxPoolGrad: Carries a gradient back through `FractionalMaxPool`, given the regions that it cut.
  FusedBatchNorm: Normalizes each channel of float images by batch or given statistics, then scales and shifts it.
  FusedBatchNormGrad: Gives the gradients of the input, scale and offset of `FusedBatchNorm`.
  FusedBatchNormGradV2: Gives the gradients of the input, scale and offset of `FusedBatchNormV2`.
  FusedBatchNormGradV3: Gives the gradients of the input, scale and offset of `FusedBatchNormV3`.
  FusedBatchNormV2: Normalizes, scales and shifts each channel, allowing half-precision data with float statistics.
  FusedBatchNormV3: Normalizes each channel of images or volumes by batch or given statistics, then scales and shifts it.
  FusedPadConv2D: Mirrors the borders of images and applies a convolution, without storing the padded images.
  FusedResizeAndPadConv2D: Resizes images bilinearly, mirrors their borders and applies a convolution, all in one pass.
  GRUBlockCell: Advances a gated recurrent unit by one step, giving its gates and its new state.
  GRUBlockCellGrad: Carries a gradient back through one step of `GRUBlockCell`.
  InTopK: Tells for each row whether the true class is among the k best scores, with k fixed in an attr.
  InTopKV2: Tells for each row whether the true class is among the k best scores.
  L2Loss: Gives half the sum of the squares of all elements, as used for weight decay.
  LRN: Divides each activation by a power of the summed squares of its neighbouring channels.
  LRNGrad: Carries a gradient back through `LRN`, given that op's input and output.
  LSTMBlockCell: Advances an LSTM by one step, giving its gates, its cell state and its output.
  LSTMBlockCellGrad: Carries gradients back through one step of `LSTMBlockCell`.
  LeakyRelu: Keeps positive elements, and multiplies negative ones by a small slope.
  LeakyReluGrad: Carries a gradient back through `LeakyRelu`, given that op's input.
  LearnedUnigramCandidateSampler: Draws candidate classes for a sampled loss, by the frequencies of the labels seen so far.
  LogSoftmax: Turns scores along the last axis into logarithms of probabilities, without overflow.
  LogUniformCandidateSampler: Draws candidate classes for a sampled loss by Zipf's law, for classes sorted from common to rare.
  MaxPool: Shrinks a batch of images by keeping the greatest value of each sliding window.
  MaxPool3D: Shrinks a batch of volumes by keeping the greatest value of each sliding box.
  MaxPool3DGrad: Carries a gradient back through `MaxPool3D` to the cell that won each box.
  MaxPool3DGradGrad: Differentiates `MaxPool3DGrad` by picking, for each box, the value at the cell that won.
  MaxPoolGrad: Carries a gradient back through `MaxPool` to the pixel that won each window.
  MaxPoolGradGrad: Differentiates `MaxPoolGrad` by picking, for each window, the value at the pixel that won.
  MaxPoolGradGradV2: Differentiates `MaxPoolGradV2`, with the window and strides given as tensors.
  MaxPoolGradGradWithArgmax: Differentiates `MaxPoolGradWithArgmax` by picking the values at the recorded positions.
  MaxPoolGradV2: Carries a gradient back through `MaxPoolV2`, with the window and strides given as tensors.
  MaxPoolGradWithArgmax: Carries a gradient back through `MaxPoolWithArgmax` to the positions that it recorded.
  MaxPoolV2: Keeps the greatest value of each sliding window, with the window and strides given as tensors.
  MaxPoolWithArgmax: Keeps the greatest value of each sliding window, and tells its flattened position.
  Relu: Replaces each negative element with zero.
  Relu6: Limits each element to the range from 0 to 6.
  Relu6Grad: Carries a gradient back through `Relu6`, keeping it where the input lay between 0 and 6.
  ReluGrad: Carries a gradient back through `Relu`, keeping it where the input was positive.
  Selu: Applies an `Elu` with fixed factors that keep activations near zero mean and unit variance.
  SeluGrad: Carries a gradient back through `Selu`, given that op's output.
  Softmax: Turns scores along the last axis into probabilities that sum to 1.
  SoftmaxCrossEntropyWithLogits: Gives each row's classification loss and its gradient, from scores and target probabilities.
  Softplus: Applies log(1 + exp(x)) to each element, a smooth and always positive form of `Relu`.
  SoftplusGrad: Carries a gradient back through `Softplus`, given that op's input.
  Softsign: Squashes each element into the range -1 to 1 by dividing it by 1 plus its magnitude.
  SoftsignGrad: Carries a gradient back through `Softsign`, given that op's input.
  SparseSoftmaxCrossEntropyWithLogits: Gives each row's classification loss and its gradient, from scores and the number of the true class.
  ThreadUnsafeUnigramCandidateSampler: Draws candidate classes by the frequencies seen so far, updating its counts without a lock.
  UniformCandidateSampler: Draws candidate classes for a sampled loss, with the same chance for each.
