// Moves 64 MiB into and out of a tensor: copies CALLS.

import TFSDK
import Timing

let array = [Float](repeating: 1, count: 16 << 20)
let tensor = try Tensor(array)

try report("into") { try Tensor(array) }
try report("out") { try tensor.scalars }
try report("view") { try tensor.withUnsafeScalars { $0[0] } }
