// The kernel of c/kernel.c: kernel CALLS.

import TFSDK
import Timing

try Kernels.registerCopyFirst { x in try Tensor(x.withUnsafeScalars { $0[0] }) }
let vector = try Tensor<Float>([1, 2, 3, 4])
try report("CopyFirst") { try Ops.copyFirst(vector) }
