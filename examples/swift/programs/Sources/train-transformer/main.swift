// An embedding and one transformer block learn to name the last token of a sequence at its start.

import TFSDK
import Training

let tokens = try Ops.argMax(noise([12, 5, 10], seed: 1), dimension: 2)
let embedding = try Variable(noise([10, 8], seed: 2))
let weights = try (3..<9).map { try Variable(noise([8, 8], seed: $0, scale: 0.3)) }
let positions = try noise([5, 8], seed: 9)

func layerNorm(_ x: Floats) throws -> Floats {
  let centred = try x - Ops.mean(x, axis: -1, keepDims: true)
  return try centred * Ops.rsqrt(Ops.mean(centred * centred, axis: -1, keepDims: true) + 1e-5)
}

func gelu(_ x: Floats) throws -> Floats { try 0.5 * x * (1 + Ops.erf(x / Float(2).squareRoot())) }

func block(_ x: Floats, _ w: [Variable<Float>]) throws -> Floats {
  let (q, k, v) = try (matmul(x, w[0]), matmul(x, w[1]), matmul(x, w[2]))
  let scores = try matmul(q, Ops.transpose(k, perm: [0, 2, 1])) / Float(x.shape[-1]).squareRoot()
  let mixed = try layerNorm(x + matmul(matmul(Ops.softmax(scores), v), w[3]))
  return try layerNorm(mixed + matmul(gelu(matmul(mixed, w[4])), w[5]))
}

try train([embedding] + weights) {
  let first = try block(embedding.gather(tokens) + positions, weights)[.all, 0]
  let logits = try Ops.matMul(first, embedding, transposeB: true)
  return try crossEntropy(logits, labels: tokens[.all, -1])
}
