// The cases of c/calls.c: calls CALLS_PER_CASE.

import TFSDK
import Timing

func run() throws {
  let vector = try Tensor<Float>([1, 2, 3, 4])
  let matrix = try Tensor<Float>([[1, 2], [3, 4]])
  let image = try Tensor(shape: [1, 4, 4, 1], scalars: (1...16).map(Float.init))
  let filter = try Tensor<Float>(shape: [2, 2, 1, 1], scalars: [1, 2, 3, 4])
  let mask = try Tensor([true, false, true, false])
  let words = try Tensor<ByteString>(["hello", "world"])
  let (zero, two) = try (Tensor<Int32>(0), Tensor<Int32>(2))
  let (flat, swap) = try (Tensor<Int32>([4]), Tensor<Int32>([1, 0]))
  let indices = try Tensor<Int32>([3, 1, 1, 0])

  try report("AddV2") { try Ops.addV2(vector, vector) }
  try report("Mul") { try Ops.mul(vector, vector) }
  try report("Neg") { try Ops.neg(vector) }
  try report("Less") { try Ops.less(vector, vector) }
  try report("Shape") { try Ops.shape(matrix) }
  try report("Reshape") { try Ops.reshape(matrix, shape: flat) }
  try report("Transpose") { try Ops.transpose(matrix, perm: swap) }
  try report("SelectV2") { try Ops.selectV2(mask, t: vector, e: vector) }
  try report("GatherV2") { try Ops.gatherV2(vector, indices: indices, axis: zero) }
  try report("Cast") { try Ops.cast(vector, dstT: Int32.self) }
  try report("Sum") { try Ops.sum(matrix, axis: zero, keepDims: true) }
  try report("LeakyRelu") { try Ops.leakyRelu(vector, alpha: 0.5) }
  try report("MatMul") { try Ops.matMul(matrix, matrix, transposeA: true) }
  try report("Conv2D") {
    try Ops.conv2D(image, filter: filter, strides: [1, 1, 1, 1], padding: .valid)
  }
  try report("AddN") { try Ops.addN([vector, vector, vector]) }
  try report("Pack") { try Ops.pack([vector, vector], axis: 1) }
  try report("ConcatV2") { try Ops.concatV2([vector, vector, vector], axis: zero) }
  try report("Split") { try Ops.split(zero, value: vector, numSplit: 2) }
  try report("TopKV2") { try Ops.topKV2(vector, k: two) }
  try report("UniqueWithCounts") { try Ops.uniqueWithCounts(indices) }
  try report("StringJoin") { try Ops.stringJoin([words, words], separator: ", ") }
  try report("StringLength") { try Ops.stringLength(words) }
}

try run()
