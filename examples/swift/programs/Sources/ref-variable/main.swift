// Counts with a ref variable, which only a session can run.

import TFSDK

let graph = try Graph()
let counter = try graph.build { try Ops.variableV2(shape: [], dtype: Int32.self) }
// These add nodes without `build`, because `counter` is part of the graph.
let reset = try Ops.assign(counter, value: Tensor(10))
let increment = try Ops.assignAdd(counter, value: Tensor(5))

let session = try Session(graph)
try session.run(targets: [reset])
for _ in 0..<3 {
  print(try session.run(increment).scalar)
}
