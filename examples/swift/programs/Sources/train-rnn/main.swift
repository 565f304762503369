// A recurrent cell in a While loop learns which of a sequence's three features has the largest sum.

import TFSDK
import Training

let sequences = try noise([6, 16, 3], seed: 1)  // time, batch, features
let labels = try Ops.argMax(Ops.sum(sequences, axis: 0), dimension: 1)

let input = try Variable(noise([3, 8], seed: 2, scale: 0.3))
let recurrent = try Variable(noise([8, 8], seed: 3, scale: 0.3))
let output = try Variable(noise([8, 3], seed: 4, scale: 0.3))

// The loss is traced once, with its loop.
let loss = try Function.typed {
  let state = try Ops.while(
    [Tensor<Int32>(0), Floats.zeros([16, 8])],
    cond: { (time: Tensor<Int32>, _: Floats) in [try time .< Int32(sequences.shape[0])] },
    body: { (time: Tensor<Int32>, hidden: Floats) in
      let x = try Ops.gatherV2(sequences, indices: time, axis: 0)
      return try [time + 1, Ops.tanh(Ops.matMul(x, input) + Ops.matMul(hidden, recurrent))]
    }
  )
  return try crossEntropy(Ops.matMul(state[1].typed(as: Float.self), output), labels: labels)
}

try train([input, recurrent, output]) { try loss() }
