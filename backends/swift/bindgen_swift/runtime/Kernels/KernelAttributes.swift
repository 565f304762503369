internal import CTFSDK

/// The attributes of the node, or the eager call, that a kernel is created for.
public struct KernelAttributes: Sendable {
  /// By their names in the op's definition. Those left at their defaults are among them.
  public let values: [String: AttributeValue]
  let op: String

  init(_ construction: OpaquePointer?) throws {
    let node = try ProtoMessage(takeBuffer { TF_OpKernelConstruction_GetNodeDef(construction, $0) })
    op = node.string(Field.NodeDef.op)
    // Names with an underscore are TensorFlow's own annotations.
    let protos = try node.map(Field.NodeDef.attr) { $0 }.filter { !$0.key.hasPrefix("_") }
    values = try protos.mapValues { try AttributeValue(proto: $0) }
  }

  /// The value as a `Bool`, `Int`, `Float`, `ByteString`, `DataType`, `TensorShape`, `AnyTensor`
  /// or `Function`, or an array of one of those. Throws if the attribute is of another kind.
  public func value<Value>(_ name: String, as type: Value.Type = Value.self) throws -> Value {
    guard let value = values[name]?.content as? Value else {
      throw invalidArgument("the op has no attribute \(name) of type \(Value.self)")
    }
    return value
  }

  /// The value of a string attribute, as a case of its enum.
  public func option<Option: StringOption>(_ name: String) throws -> Option {
    try option(value(name), of: name)
  }

  public func options<Option: StringOption>(_ name: String) throws -> [Option] {
    try value(name, as: [ByteString].self).map { try option($0, of: name) }
  }

  /// The length of the lists whose length or types this attribute holds.
  func length(_ name: String) throws -> Int {
    if case .int(let count) = values[name] { return count }
    return try value(name, as: [DataType].self).count
  }

  private func option<Option: StringOption>(_ bytes: ByteString, of name: String) throws -> Option {
    guard let option = Option.allCases.first(where: { $0.byteString == bytes }) else {
      throw invalidArgument("the kernel does not know the \(name) \(bytes)")
    }
    return option
  }
}

extension AttributeValue {
  fileprivate var content: Any {
    switch self {
    case .bool(let value): value
    case .int(let value): value
    case .float(let value): value
    case .string(let value): value
    case .type(let value): value
    case .shape(let value): value
    case .tensor(let value): value
    case .function(let name): Function(named: name)
    case .bools(let values): values
    case .ints(let values): values
    case .floats(let values): values
    case .strings(let values): values
    case .types(let values): values
    case .shapes(let values): values
    case .tensors(let values): values
    case .functions(let names): names.map(Function.init(named:))
    }
  }
}
