internal import CTFSDK

/// Runs requests at once, reusing one `TFE_Op`. It serves one thread at a time.
final class EagerExecutor {
  private let context: OpaquePointer?
  private let status: OpaquePointer?
  @exclusivity(unchecked) private var op: OpaquePointer?

  init() throws {
    context = try EagerContext.shared()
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
      try prepare(&request, device: device)
      try collect(outputCount, into: &outputs)
    } catch {
      // An op that did not run to its end still holds its inputs.
      TFE_DeleteOp(op)
      op = nil
      TF_SetStatus(status, 0, "")
      throw error
    }
  }

  private func prepare(_ request: inout Request, device: String?) throws {
    let isNew = op == nil
    if isNew {
      op = TFE_NewOp(context, request.op.cString, status)
      try check(status)
    }
    if let device {
      TFE_OpReset(op, request.op.cString, device, status)
    } else if !isNew {
      TFE_OpReset(op, request.op.cString, nil, status)
    }
    try check(status)
    // Attributes go first: TensorFlow keeps the first value written, and inputs write guesses.
    for attribute in request.attributes { try set(attribute.name.cString, attribute.value) }
    for input in request.inputs {
      TFE_OpAddInput(op, input.pointer, status)
      try check(status)
    }
  }

  private func set(_ name: UnsafePointer<CChar>, _ value: AttributeValue) throws {
    switch value {
    case .bool(let value): TFE_OpSetAttrBool(op, name, value ? 1 : 0)
    case .int(let value): TFE_OpSetAttrInt(op, name, Int64(value))
    case .float(let value): TFE_OpSetAttrFloat(op, name, value)
    case .type(let value): TFE_OpSetAttrType(op, name, value.rawValue)
    case .string(let value): TFE_OpSetAttrString(op, name, value.bytes, value.bytes.count)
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
