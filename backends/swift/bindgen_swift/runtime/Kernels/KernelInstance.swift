internal import CTFSDK

/// What TensorFlow holds for one node, or for the eager calls that have the same attributes.
final class KernelInstance: Sendable {
  /// The indices of each argument's tensors.
  let inputs: [Range<Int>]
  let outputs: [Range<Int>]
  let body: Kernels.Compute

  private init(_ construction: OpaquePointer?, deviceSlot: Int) throws {
    let attributes = try KernelAttributes(construction)
    let entry = try KernelRegistry.shared.withLock { try $0.find(attributes, deviceSlot) }
    inputs = try entry.definition.inputs.places(attributes.length)
    outputs = try entry.definition.outputs.places(attributes.length)
    body = try outsideScopes { try entry.create(attributes) }
  }

  /// TensorFlow passes these no state and no device, so each type of device needs its own.
  static let creators: [@Sendable @convention(c) (OpaquePointer?) -> UnsafeMutableRawPointer?] = [
    { create($0, 0) }, { create($0, 1) }, { create($0, 2) }, { create($0, 3) },
    { create($0, 4) }, { create($0, 5) }, { create($0, 6) }, { create($0, 7) },
  ]

  static let compute: @Sendable @convention(c) (UnsafeMutableRawPointer?, OpaquePointer?) -> Void =
    { state, pointer in
      guard let state else { return }
      do {
        try KernelContext.run(Unmanaged.fromOpaque(state).takeUnretainedValue(), pointer)
      } catch {
        report(error) { TF_OpKernelContext_Failure(pointer, $0) }
      }
    }

  /// TensorFlow also calls it, with nil, after a failed creation.
  static let delete: @Sendable @convention(c) (UnsafeMutableRawPointer?) -> Void = { state in
    if let state { Unmanaged<KernelInstance>.fromOpaque(state).release() }
  }

  private static func create(_ construction: OpaquePointer?, _ deviceSlot: Int)
    -> UnsafeMutableRawPointer?
  {
    do {
      return Unmanaged.passRetained(try Self(construction, deviceSlot: deviceSlot)).toOpaque()
    } catch {
      report(error) { TF_OpKernelConstruction_Failure(construction, $0) }
      return nil
    }
  }
}

private func report(_ error: any Error, to fail: (_ status: OpaquePointer?) -> Void) {
  let failure = error as? TensorFlowError ?? TensorFlowError(.unknown, "\(error)")
  let message = failure.op.map { "\($0): \(failure.message)" } ?? failure.message
  let status = TF_NewStatus()
  defer { TF_DeleteStatus(status) }
  TF_SetStatus(status, failure.code.rawValue, message.map { $0 == "\0" ? "\\0" : "\($0)" }.joined())
  fail(status)
}
