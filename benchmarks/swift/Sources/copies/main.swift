// Moves 64 MiB into and out of a tensor, beside one plain copy to new memory: copies CALLS.

import TFSDK
import Timing

let array = [Float](repeating: 1, count: 16 << 20)
let tensor = try Tensor(array)

@inline(never) @_optimize(none)
func copy(_ source: [Float]) -> [Float] { source.withUnsafeBufferPointer(Array.init) }

report("copy") { copy(array) }
try report("into") { try Tensor(array) }
try report("out") { try tensor.scalars }
