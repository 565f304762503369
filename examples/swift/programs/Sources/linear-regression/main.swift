// Fits y = 3x + 2 by gradient descent.

import TFSDK

let x = try Tensor<Float>([0, 1, 2, 3])
let y = try 3 * x + 2
let w = try Variable(Tensor<Float>(0))
let b = try Variable(Tensor<Float>(0))

for _ in 0..<500 {
  let (_, slopes) = try valueWithGradient(at: [w, b]) {
    try Ops.mean(Ops.square(w * x + b - y), axis: 0)
  }
  for (variable, slope) in zip([w, b], slopes) { try variable.assignSub(0.1 * slope.asTensor()) }
}
print("w =", try w.value.scalar)
print("b =", try b.value.scalar)
