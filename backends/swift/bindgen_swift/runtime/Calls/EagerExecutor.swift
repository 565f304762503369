internal import CTFSDK

/// Runs the requests of one op at once, reusing one `TFE_Op`. It serves one thread at a time.
///
/// A `TFE_Op` that has run drops its inputs and keeps the rest, so a like request only adds inputs.
final class EagerExecutor {
  private enum State {
    /// There is no `op`, or it has just been reset.
    case blank
    case used
    /// Set up for `attributes` and `inputTypes`.
    case warm
  }

  private let context: OpaquePointer?
  private let status: OpaquePointer?
  /// A `TFE_Op` also keeps its placement, which is harmless only where there is no choice.
  private let hasOneDevice: Bool
  private var op: OpaquePointer?
  private var state = State.blank
  private var attributes: [Request.Attribute] = []
  private var inputTypes: [DataType] = []

  init() throws {
    let shared = try EagerContext.shared()
    context = shared.pointer
    hasOneDevice = shared.devices.count == 1
    status = TF_NewStatus()
  }

  deinit {
    TFE_DeleteOp(op)
    TF_DeleteStatus(status)
  }

  /// Whether the op is still set up for this request.
  func repeats(_ request: inout Request) -> Bool {
    let types = inputTypes
    return state == .warm && request.inputs.count == types.count
      && types.indices.allSatisfy { request.inputs[$0].dataType == types[$0] }
      && request.attributes == attributes
  }

  func execute(
    _ request: inout Request,
    isRepeat: Bool,
    device: String?,
    outputCount: Int,
    into outputs: inout [TensorStorage]
  ) throws {
    do {
      if !isRepeat { try prepare(request.op.cString, request.attributes, device: device) }
      try run(on: request.inputs, outputCount, into: &outputs)
      // The inputs stay behind when TensorFlow runs a rewritten copy, as it does for oneDNN.
      if TFE_OpGetFlatInputCount(op, status) > 0 {
        TFE_OpReset(op, request.op.cString, nil, status)
        state = .blank
      } else if !isRepeat {
        remember(&request, isPlaced: device != nil)
      }
    } catch {
      // An op that did not run to its end still holds its inputs.
      dropOp()
      throw error
    }
  }

  /// Runs an op or a function with a `TFE_Op` of its own, which keeps nothing afterwards.
  func executeOnce(
    _ name: UnsafePointer<CChar>,
    attributes: [Request.Attribute],
    inputs: [TensorStorage],
    device: String?,
    mayBlock: Bool,
    outputCount: Int
  ) throws -> [TensorStorage] {
    var outputs: [TensorStorage] = []
    try withCancellation(if: mayBlock) { manager in
      dropOp()
      defer { dropOp() }
      try prepare(name, attributes, device: device)
      if let manager { TFE_OpSetCancellationManager(op, manager, status) }
      try run(on: inputs, outputCount, into: &outputs)
    }
    return outputs
  }

  private func remember(_ request: inout Request, isPlaced: Bool) {
    state = hasOneDevice && !isPlaced ? .warm : .used
    guard state == .warm else { return }
    attributes.replaceSubrange(attributes.indices, with: request.attributes)
    inputTypes.removeAll(keepingCapacity: true)
    for input in request.inputs { inputTypes.append(input.dataType) }
  }

  private func dropOp() {
    TFE_DeleteOp(op)
    TF_SetStatus(status, 0, "")
    op = nil
    state = .blank
  }

  private func prepare(
    _ name: UnsafePointer<CChar>, _ attributes: [Request.Attribute], device: String?
  ) throws {
    if op == nil {
      op = TFE_NewOp(context, name, status)
      try check(status)
    }
    if let device {
      TFE_OpReset(op, name, device, status)
    } else if state != .blank {
      TFE_OpReset(op, name, nil, status)
    }
    try check(status)
    // Attributes go first: TensorFlow keeps the first value written, and inputs write guesses.
    for attribute in attributes { try set(attribute.name.cString, attribute.value) }
  }

  private func set(_ name: UnsafePointer<CChar>, _ value: AttributeValue) throws {
    switch value {
    case .bool(let value): TFE_OpSetAttrBool(op, name, value ? 1 : 0)
    case .int(let value): TFE_OpSetAttrInt(op, name, Int64(value))
    case .float(let value): TFE_OpSetAttrFloat(op, name, value)
    case .type(let value):
      _ = try value.size()
      TFE_OpSetAttrType(op, name, value.rawValue)
    case .string(let value): TFE_OpSetAttrString(op, name, value.bytes, value.bytes.count)
    case .ints(let values):
      values.withInt64s { TFE_OpSetAttrIntList(op, name, $0, $1) }
    default:
      let proto = try value.serialized()
      TFE_OpSetAttrValueProto(op, name, proto, proto.count, status)
      try check(status)
    }
  }

  private func run(on inputs: [TensorStorage], _ capacity: Int, into outputs: inout [TensorStorage])
    throws
  {
    let op = op
    for input in inputs {
      TFE_OpAddInput(op, input.pointer, status)
      try check(status)
    }
    try withUnsafeTemporaryAllocation(of: OpaquePointer?.self, capacity: max(capacity, 1)) {
      handles in
      var count = Int32(clamping: capacity)
      TFE_Execute(op, handles.baseAddress, &count, status)
      try check(status)
      var unowned = handles[..<Int(count)]
      defer { for handle in unowned { TFE_DeleteTensorHandle(handle) } }
      while let handle = unowned.popFirst() { outputs.append(try TensorStorage(owning: handle)) }
    }
  }
}
