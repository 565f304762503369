// Registers the kernel, or loads the libraries in the arguments, and calls the op's wrapper.

import RunningSum
import TFSDK

let libraries = CommandLine.arguments.dropFirst()
if libraries.isEmpty { try registerKernels() }
for library in libraries { try Runtime.loadOpLibrary(at: library) }

for x: [Float] in [[1, 2], [1, 2, 3], [0.5, 0.5]] {
  do {
    let (total, calls) = try Ops.runningSum(Tensor(x), scale: 2)
    print(try total.scalars, try calls.scalar)
  } catch let error as TensorFlowError where error.code == .invalidArgument {
    print("failed:", error.message)
  }
}

let graph = try Graph()
let (total, calls) = try graph.build { try Ops.runningSum(Tensor<Int32>([1, 2, 3]), scale: 10) }
print("shapes:", total.shape, calls.shape)
let session = try Session(graph)
for _ in 0..<2 { print(try session.run(total).scalars) }
