// The cases of python/steps.py: steps CASE....

import TFSDK
import Timing

typealias Floats = Tensor<Float>
typealias Work = () throws -> Any

/// A classifier's logits as a function of nothing but its variables.
struct Model {
  let weights: [Variable<Float>]
  let batch: Int
  let logits: () throws -> Floats
}

func floats(_ shape: TensorShape) throws -> Floats { try Floats.randomNormal(shape) / 8 }

func variables(_ shapes: TensorShape...) throws -> [Variable<Float>] {
  try shapes.map { try Variable(floats($0)) }
}

func mlp(batch: Int = 32, width: Int = 64) throws -> Model {
  let (w, x) = try (
    variables([width, width], [width], [width, 10], [10]), floats([batch, width])
  )
  return Model(weights: w, batch: batch) {
    try matmul(Ops.relu(matmul(x, w[0]) + w[1]), w[2]) + w[3]
  }
}

func cnn() throws -> Model {
  let (w, x) = try (variables([3, 3, 1, 4], [4], [4, 10]), floats([4, 8, 8, 1]))
  return Model(weights: w, batch: 4) {
    let features = try Ops.conv2D(x, filter: w[0], strides: [1, 1, 1, 1], padding: .same)
    return try matmul(Ops.mean(Ops.relu(features + w[1]), axis: [1, 2]), w[2])
  }
}

func attention() throws -> Model {
  let (w, x) = try (variables([16, 16], [16, 16], [16, 16], [16, 10]), floats([4, 8, 16]))
  return Model(weights: w, batch: 4) {
    let scores = try matmul(matmul(x, w[0]), Ops.transpose(matmul(x, w[1]), perm: [0, 2, 1]))
    return try matmul(Ops.mean(matmul(Ops.softmax(scores * 0.25), matmul(x, w[2])), axis: 1), w[3])
  }
}

func embedding() throws -> Model {
  let w = try variables([1_000_000, 32], [32, 10])
  let ids = try Tensor((0..<256).map { _ in Int.random(in: 0..<1_000_000) })
  return Model(weights: w, batch: 256) { try matmul(w[0].gather(ids), w[1]) }
}

func training(_ model: Model, isTraced: Bool = false) throws -> Work {
  let (rate, labels) = try (Floats(1e-4), Tensor((0..<model.batch).map { $0 % 10 }))
  func step() throws -> Floats {
    let (loss, gradients) = try valueWithGradient(at: model.weights) {
      let losses = try Ops.sparseSoftmaxCrossEntropyWithLogits(model.logits(), labels: labels)
      return try Ops.mean(losses.loss, axis: 0)
    }
    for (weight, gradient) in zip(model.weights, gradients) {
      if let rows = gradient.rows {
        try Ops.resourceScatterSub(weight, indices: rows.indices, updates: rows.values * rate)
      } else {
        try Ops.resourceApplyGradientDescent(weight, alpha: rate, delta: gradient)
      }
    }
    return loss
  }
  guard isTraced else { return step }
  let traced = try Function.typed(step)
  return { try traced() }
}

func smallLoop() throws -> Work {
  let start = try Tensor<Int32>(0)
  let cond = try Function { (i: Tensor<Int32>) in [try i .< 10_000] }
  let body = try Function { (i: Tensor<Int32>) in [try i + 1] }
  return { try Ops.while([start], cond: cond, body: body) }
}

func longTape(_ count: Int) throws -> Work {
  let x = try floats([4])
  return { try valueWithGradient(at: x) { try (0..<count).reduce($0) { y, _ in try y * 1 } } }
}

func work(_ name: String) throws -> Work {
  let isTraced = name.hasSuffix("_traced")
  return switch isTraced ? String(name.dropLast(7)) : name {
  case "mlp": try training(mlp(), isTraced: isTraced)
  case "cnn": try training(cnn(), isTraced: isTraced)
  case "attention": try training(attention(), isTraced: isTraced)
  case "embedding": try training(embedding())
  case "wide_mlp": try training(mlp(batch: 512, width: 1024))
  case "small_loop": try smallLoop()
  case "tape_1e4": try longTape(10_000)
  case "tape_1e6": try longTape(1_000_000)
  default: throw TensorFlowError(.invalidArgument, "there is no case \(name)")
  }
}

for name in CommandLine.arguments.dropFirst() { try reportMedian(name, work(name)) }
