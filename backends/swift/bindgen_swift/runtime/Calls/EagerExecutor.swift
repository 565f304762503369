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
  @exclusivity(unchecked) private var op: OpaquePointer?
  @exclusivity(unchecked) private var state = State.blank
  @exclusivity(unchecked) private var attributes: [Request.Attribute] = []
  @exclusivity(unchecked) private var inputTypes: [DataType] = []

  init() throws {
    context = try EagerContext.shared()
    hasOneDevice = try Runtime.devices.count == 1
    status = TF_NewStatus()
  }

  deinit {
    TFE_DeleteOp(op)
    TF_DeleteStatus(status)
  }

  /// Functions are named by their content, so tracing a closure again registers nothing new.
  func register(_ functions: [FunctionDefinition]) throws {
    for function in functions where TFE_ContextHasFunction(context, function.name) == 0 {
      try withStatus { TFE_ContextAddFunction(context, function.pointer, $0) }
    }
  }

  func execute(
    _ request: inout Request,
    device: String?,
    outputCount: Int,
    into outputs: inout [TensorStorage]
  ) throws {
    do {
      let isRepeat = state == .warm && device == nil && repeats(&request)
      if !isRepeat { try prepare(&request, device: device) }
      for index in request.inputs.indices {
        TFE_OpAddInput(op, request.inputs[index].pointer, status)
        try check(status)
      }
      try collect(outputCount, into: &outputs)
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
      TF_SetStatus(status, 0, "")
      throw error
    }
  }

  private func repeats(_ request: inout Request) -> Bool {
    request.inputs.count == inputTypes.count && request.attributes.count == attributes.count
      && inputTypes.indices.allSatisfy { request.inputs[$0].dataType == inputTypes[$0] }
      && attributes.indices.allSatisfy { request.attributes[$0].repeats(attributes[$0]) }
  }

  private func remember(_ request: inout Request, isPlaced: Bool) {
    // Other values, such as tensors, may be large, and must not be kept.
    guard request.attributes.allSatisfy({ $0.repeats($0) }) else { return dropOp() }
    state = hasOneDevice && !isPlaced ? .warm : .used
    guard state == .warm else { return }
    attributes.replaceSubrange(attributes.indices, with: request.attributes)
    inputTypes.removeAll(keepingCapacity: true)
    for input in request.inputs { inputTypes.append(input.dataType) }
  }

  private func dropOp() {
    TFE_DeleteOp(op)
    op = nil
    state = .blank
  }

  private func prepare(_ request: inout Request, device: String?) throws {
    if op == nil {
      op = TFE_NewOp(context, request.op.cString, status)
      try check(status)
    }
    if let device {
      TFE_OpReset(op, request.op.cString, device, status)
    } else if state != .blank {
      TFE_OpReset(op, request.op.cString, nil, status)
    }
    try check(status)
    // Attributes go first: TensorFlow keeps the first value written, and inputs write guesses.
    for attribute in request.attributes { try set(attribute.name.cString, attribute.value) }
  }

  private func set(_ name: UnsafePointer<CChar>, _ value: AttributeValue) throws {
    switch value {
    case .bool(let value): TFE_OpSetAttrBool(op, name, value ? 1 : 0)
    case .int(let value): TFE_OpSetAttrInt(op, name, Int64(value))
    case .float(let value): TFE_OpSetAttrFloat(op, name, value)
    case .type(let value): TFE_OpSetAttrType(op, name, value.rawValue)
    case .string(let value): TFE_OpSetAttrString(op, name, value.bytes, value.bytes.count)
    case .ints(let values):
      values.withInt64s { TFE_OpSetAttrIntList(op, name, $0, $1) }
    default:
      let proto = try value.serialized()
      TFE_OpSetAttrValueProto(op, name, proto, proto.count, status)
      try check(status)
    }
  }

  private func collect(_ capacity: Int, into outputs: inout [TensorStorage]) throws {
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

extension Request.Attribute {
  /// Whether both set the same value. It is false for the kinds that are dear to compare.
  fileprivate func repeats(_ other: Self) -> Bool {
    guard name.utf8Start == other.name.utf8Start else { return false }
    return switch (value, other.value) {
    case (.bool(let ours), .bool(let theirs)): ours == theirs
    case (.int(let ours), .int(let theirs)): ours == theirs
    case (.float(let ours), .float(let theirs)): ours.bitPattern == theirs.bitPattern
    case (.type(let ours), .type(let theirs)): ours == theirs
    case (.string(let ours), .string(let theirs)): ours == theirs
    case (.shape(let ours), .shape(let theirs)): ours == theirs
    case (.ints(let ours), .ints(let theirs)): ours == theirs
    case (.types(let ours), .types(let theirs)): ours == theirs
    case (.shapes(let ours), .shapes(let theirs)): ours == theirs
    default: false
    }
  }
}
