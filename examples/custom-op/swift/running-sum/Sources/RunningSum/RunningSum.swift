import Synchronization
import TFSDK

/// Registers the op, and a kernel for each of its two types.
public func registerKernels() throws {
  try Kernels.registerRunningSum(RunningSum<Float>.self)
  try Kernels.registerRunningSum(RunningSum<Int32>.self)
}

final class RunningSum<T: FloatOrInt32Scalar & Summable>: RunningSumKernel {
  private let scale: Int
  // TensorFlow may run one kernel on several threads at once.
  private let state = Mutex<(total: Tensor<T>?, calls: Int64)>((nil, 0))

  init(scale: Int) { self.scale = scale }

  func compute(_ x: Tensor<T>, context: inout KernelContext) throws
    -> (total: Tensor<T>, calls: Tensor<Int64>)
  {
    try state.withLock { state in
      let before = try state.total ?? Tensor(shape: x.shape) { _ in }
      guard before.shape == x.shape else {
        throw TensorFlowError(.invalidArgument, "x has the shape \(x.shape), not \(before.shape)")
      }
      let sums = try zip(before.scalars, x.scalars).map { $0.adding($1, times: scale) }
      let total = try Tensor(shape: x.shape, scalars: sums)
      state = (total, state.calls + 1)
      return (total, try Tensor(state.calls))
    }
  }
}

protocol Summable: ValueScalar {
  func adding(_ other: Self, times scale: Int) -> Self
}

extension Float: Summable {
  func adding(_ other: Float, times scale: Int) -> Float { self + other * Float(scale) }
}

extension Int32: Summable {
  /// Wraps around, as TensorFlow's own ops do. An overflow of `+` would end the process.
  func adding(_ other: Int32, times scale: Int) -> Int32 {
    self &+ other &* Int32(truncatingIfNeeded: scale)
  }
}
