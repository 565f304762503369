# These summaries are model-written, and their category is model-labelled.
category: quantization
summaries:
  CalibrationStatisticsSaver: Writes the ranges and histograms that calibration gathered to a file.
  CustomAggregator: Passes a tensor through, and gives its extremes and a histogram for calibrating quantization.
  Dequantize: Maps quantized integers back to the floats that they stand for within a range.
  FakeQuantWithMinMaxArgs: Rounds floats to the levels that quantization would leave, within a range fixed in attrs.
  FakeQuantWithMinMaxArgsGradient: Passes a gradient back through `FakeQuantWithMinMaxArgs` where the input lay within the range.
  FakeQuantWithMinMaxVars: Rounds floats to the levels that quantization would leave, within a range that can be learned.
  FakeQuantWithMinMaxVarsGradient: Gives the gradients of the input and of both bounds of `FakeQuantWithMinMaxVars`.
  FakeQuantWithMinMaxVarsPerChannel: Rounds floats to the levels that quantization would leave, with a range for each channel.
  FakeQuantWithMinMaxVarsPerChannelGradient: Gives the gradients of the input and the bounds of `FakeQuantWithMinMaxVarsPerChannel`.
  QuantizeAndDequantize: Imitates the rounding error of quantization on floats, with the range fixed in attrs.
  QuantizeAndDequantizeV2: Imitates the rounding error of quantization on floats, within a given or measured range.
  QuantizeAndDequantizeV3: Imitates the rounding error of quantization on floats, with the number of bits as a tensor.
  QuantizeAndDequantizeV4: Imitates the rounding error of quantization on floats, with a gradient of zero outside the range.
  QuantizeAndDequantizeV4Grad: Passes a gradient back through `QuantizeAndDequantizeV4` where the input lay within the range.
  QuantizeDownAndShrinkRange: Narrows 32-bit quantized values to 8 bits, over just the range that they really use.
  QuantizeV2: Maps floats within a range onto small integers, and gives the range that it used.
  QuantizedAdd: Sums two quantized tensors with broadcasting, and gives the float range of the result.
  QuantizedAvgPool: Takes the mean of each sliding window of quantized images, keeping their range.
  QuantizedBatchNormWithGlobalNormalization: Normalizes, scales and shifts the channels of quantized images, with quantized statistics.
  QuantizedBiasAdd: Adds a quantized vector along the last axis of a quantized tensor, and gives the new range.
  QuantizedConcat: Joins quantized tensors along an axis, rescaling them to one common range.
  QuantizedConcatV2: Joins quantized tensors along an axis that is given after them, in builds with oneDNN.
  QuantizedConv2D: Slides quantized filters over quantized images, and gives the float range of the sums.
  QuantizedConv2DAndRelu: Convolves quantized images and zeroes negative values, in one fused oneDNN kernel.
  QuantizedConv2DAndReluAndRequantize: Convolves quantized images, zeroes negative values and narrows the result to 8 bits, in one fused oneDNN kernel.
  QuantizedConv2DAndRequantize: Convolves quantized images and narrows the result to 8 bits, in one fused oneDNN kernel.
  QuantizedConv2DPerChannel: Slides quantized filters over quantized images, with a separate range for each output channel.
  QuantizedConv2DWithBias: Convolves quantized images and adds a bias, in one fused oneDNN kernel.
  QuantizedConv2DWithBiasAndRelu: Convolves quantized images, adds a bias and zeroes negative values, in one fused oneDNN kernel.
  QuantizedConv2DWithBiasAndReluAndRequantize: Convolves quantized images, adds a bias, zeroes negative values and narrows the result to 8 bits, in one fused oneDNN kernel.
  QuantizedConv2DWithBiasAndRequantize: Convolves quantized images, adds a bias and narrows the result to 8 bits, in one fused oneDNN kernel.
  QuantizedConv2DWithBiasSignedSumAndReluAndRequantize: Convolves quantized images, adds a bias, adds a signed tensor, zeroes negative values and narrows the result to 8 bits, in one fused oneDNN kernel.
  QuantizedConv2DWithBiasSumAndRelu: Convolves quantized images, adds a bias, adds another tensor and zeroes negative values, in one fused oneDNN kernel.
  QuantizedConv2DWithBiasSumAndReluAndRequantize: Convolves quantized images, adds a bias, adds another tensor, zeroes negative values and narrows the result to 8 bits, in one fused oneDNN kernel.
  QuantizedDepthwiseConv2D: Applies a separate quantized convolution to each channel of quantized images.
  QuantizedDepthwiseConv2DWithBias: Convolves each channel of quantized images and adds a bias, in one fused oneDNN kernel.
  QuantizedDepthwiseConv2DWithBiasAndRelu: Convolves each channel of quantized images, adds a bias and zeroes negative values, in one fused oneDNN kernel.
  QuantizedDepthwiseConv2DWithBiasAndReluAndRequantize: Convolves each channel of quantized images, adds a bias, zeroes negative values and narrows the result to 8 bits, in one fused oneDNN kernel.
  QuantizedInstanceNorm: Normalizes each channel of each quantized image by its own mean and variance.
  QuantizedMatMul: Takes the product of two quantized matrices, and gives the float range of the result.
  QuantizedMatMulWithBias: Multiplies quantized matrices and adds a bias, in one fused oneDNN kernel.
  QuantizedMatMulWithBiasAndDequantize: Multiplies quantized matrices, adds a bias and converts the result to floats, in one fused oneDNN kernel.
  QuantizedMatMulWithBiasAndRelu: Multiplies quantized matrices, adds a bias and zeroes negative values, in one fused oneDNN kernel.
  QuantizedMatMulWithBiasAndReluAndRequantize: Multiplies quantized matrices, adds a bias, zeroes negative values and narrows the result to 8 bits, in one fused oneDNN kernel.
  QuantizedMatMulWithBiasAndRequantize: Multiplies quantized matrices, adds a bias and narrows the result to 8 bits, in one fused oneDNN kernel.
  QuantizedMaxPool: Keeps the greatest value of each sliding window of quantized images, keeping their range.
  QuantizedMul: Multiplies two quantized tensors with broadcasting, and gives the float range of the result.
  QuantizedRelu: Raises each quantized value that stands for a negative number to the one that stands for 0.
  QuantizedRelu6: Limits quantized values to those that stand for the numbers from 0 to 6.
  QuantizedReluX: Limits quantized values to those that stand for the numbers from 0 to a given maximum.
  QuantizedReshape: Gives quantized values a new shape, and passes their range through.
  QuantizedResizeBilinear: Scales quantized images by blending the four nearest pixels, keeping their range.
  RequantizationRange: Measures the float range that the values of a quantized tensor really span.
  RequantizationRangePerChannel: Measures one float range that spans a tensor whose channels are quantized separately.
  Requantize: Narrows 32-bit quantized values to 8 bits, over a requested float range.
  RequantizePerChannel: Narrows values whose channels are quantized separately to 8 bits, over one requested range.
  UniformDequantize: Turns quantized integers into floats by subtracting a zero point and multiplying by a scale.
  UniformQuantize: Turns floats into quantized integers by dividing by a scale and adding a zero point.
  UniformQuantizedAdd: Sums two tensors that are quantized by scales and zero points, into a third such quantization.
  UniformQuantizedClipByValue: Limits quantized values to bounds that share their scale and zero point.
  UniformQuantizedConvolution: Applies a general convolution to two tensors that are quantized by scales and zero points.
  UniformQuantizedConvolutionHybrid: Applies a general convolution with quantized filters to a float input, giving floats.
  UniformQuantizedDot: Takes the product of two matrices that are quantized by scales and zero points.
  UniformQuantizedDotHybrid: Takes the product of a float matrix and a quantized one, giving floats.
  UniformRequantize: Converts quantized integers from one scale and zero point to another.
