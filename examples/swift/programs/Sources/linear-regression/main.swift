// Fits y = 3x + 2 by gradient descent.

import TFSDK

let graph = try Graph()
let x = try graph.placeholder(Float.self, shape: [-1])
let y = try graph.placeholder(Float.self, shape: [-1])

let (parameters, initialize, train) = try graph.build {
  let variables = try (0..<2).map { _ in try Ops.varHandleOp(dtype: Float.self, shape: []) }
  let initialize = try variables.map { try Ops.assignVariableOp($0, value: Tensor<Float>(0)) }
  let parameters = try variables.map { try Ops.readVariableOp($0, dtype: Float.self) }

  let prediction = try Ops.addV2(Ops.mul(parameters[0], x), parameters[1])
  let loss = try Ops.mean(Ops.square(Ops.sub(prediction, y)), axis: Tensor<Int32>(0))
  let slopes = try gradients(of: loss, withRespectTo: parameters)

  // No variable may change until both gradients are known.
  let train = try withControlDependencies(slopes) {
    try zip(variables, slopes).map {
      try Ops.resourceApplyGradientDescent($0, alpha: Tensor<Float>(0.1), delta: $1)
    }
  }
  return (parameters, initialize, train)
}

let session = try Session(graph)
try session.run(targets: initialize)
let samples: Feeds = try [x: Tensor<Float>([0, 1, 2, 3]), y: Tensor<Float>([2, 5, 8, 11])]
for _ in 0..<500 {
  try session.run(feeds: samples, targets: train)
}
print("w =", try session.run(parameters[0]).scalar)
print("b =", try session.run(parameters[1]).scalar)
