// What the three training programs share.

import TFSDK

public typealias Floats = Tensor<Float>

/// Random numbers that are the same in every run.
public func noise(_ shape: TensorShape, seed: Int, scale: Float = 1) throws -> Floats {
  try Floats.randomNormal(shape, seed: seed) * scale
}

/// The mean cross-entropy of a batch.
public func crossEntropy(_ logits: Floats, labels: Tensor<Int64>) throws -> Floats {
  try Ops.mean(Ops.sparseSoftmaxCrossEntropyWithLogits(logits, labels: labels).loss, axis: 0)
}

/// Lowers `loss` with Adam. With the argument `--gradients`, it prints those of the first step.
public func train(_ weights: [Variable<Float>], steps: Int = 40, loss: () throws -> Floats) throws {
  let (rate, beta1, beta2, epsilon): (Float, Float, Float, Float) = (0.02, 0.9, 0.999, 1e-7)
  let moments = try weights.map {
    try (Variable(Floats.zeros($0.shape)), Variable(Floats.zeros($0.shape)))
  }
  var powers = (beta1, beta2)
  for step in 1...steps {
    let (value, gradients) = try valueWithGradient(at: weights, of: loss)
    if step == 1 || step == steps { print("loss \(step) =", try value.scalar) }
    for (index, gradient) in gradients.enumerated() {
      if step == 1, CommandLine.arguments.contains("--gradients") {
        print("gradient \(index) =", try gradient.asTensor().scalars)
      }
      try Ops.resourceApplyAdam(
        weights[index], m: moments[index].0, v: moments[index].1, beta1Power: powers.0,
        beta2Power: powers.1, lr: rate, beta1: beta1, beta2: beta2, epsilon: epsilon, grad: gradient
      )
    }
    powers = (powers.0 * beta1, powers.1 * beta2)
  }
}
