// Adds the numbers from 1 to 100 in one While op.

import TFSDK

let limit = try Tensor<Int32>(100)

let state = try Ops.while(
  [Tensor<Int32>(1), Tensor<Int32>(0)],
  cond: { (next: Tensor<Int32>, _: Tensor<Int32>) in [try next .<= limit] },
  body: { (next: Tensor<Int32>, sum: Tensor<Int32>) in try [next + 1, sum + next] }
)
print("sum =", try state[1].typed(as: Int32.self).scalar)
