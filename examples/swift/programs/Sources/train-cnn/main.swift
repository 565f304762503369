// A convolution with batch norm learns which of an image's three channels is the brightest.

import TFSDK
import Training

let images = try noise([16, 8, 8, 3], seed: 1)
let labels = try Ops.argMax(Ops.sum(images, axis: [1, 2]), dimension: 1)

let filter = try Variable(noise([3, 3, 3, 4], seed: 2, scale: 0.3))
let scale = try Variable(Floats.ones([4]))
let offset = try Variable(Floats.zeros([4]))
let dense = try Variable(noise([64, 3], seed: 3, scale: 0.1))
let unused = try Floats.zeros([0])  // the running statistics, which training does not read

try train([filter, scale, offset, dense]) {
  let features = try Ops.conv2D(images, filter: filter, strides: [1, 1, 1, 1], padding: .same)
  let normal = try Ops.fusedBatchNormV3(
    features, scale: scale, offset: offset, mean: unused, variance: unused)
  let pooled = try Ops.maxPool(
    Ops.relu(normal.y), ksize: [1, 2, 2, 1], strides: [1, 2, 2, 1], padding: .valid)
  return try crossEntropy(matmul(Ops.reshape(pooled, shape: [-1, 64]), dense), labels: labels)
}
