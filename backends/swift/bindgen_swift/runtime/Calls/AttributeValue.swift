internal import CTFSDK

/// The value of an attribute.
public enum AttributeValue: Sendable {
  case bool(Bool)
  case int(Int)
  case float(Float)
  case string(ByteString)
  case type(DataType)
  case shape(TensorShape)
  case tensor(AnyTensor)
  /// The name of a function.
  case function(String)
  case bools([Bool])
  case ints([Int])
  case floats([Float])
  case strings([ByteString])
  case types([DataType])
  case shapes([TensorShape])
  case tensors([AnyTensor])
  case functions([String])
}

extension AttributeValue: Equatable {
  /// Whether TensorFlow would receive the same bytes. A NaN equals itself.
  public static func == (left: Self, right: Self) -> Bool {
    guard left.kind == right.kind, let bytes = try? left.serialized() else { return false }
    return bytes == (try? right.serialized())
  }
}

/// The kinds of attribute, spelled as in an op's definition.
enum AttributeKind: String, CaseIterable {
  case string, int, float, bool, type, shape, tensor
  case function = "func"

  /// The number of this kind's field in an `AttrValue`, or in its `ListValue`.
  func field(inList: Bool) -> UInt64 {
    switch self {
    case .string: 2
    case .int: 3
    case .float: 4
    case .bool: 5
    case .type: 6
    case .shape: 7
    case .tensor: 8
    case .function: inList ? 9 : 10
    }
  }
}

extension AttributeValue {
  private var kind: AttributeKind {
    switch self {
    case .bool, .bools: .bool
    case .int, .ints: .int
    case .float, .floats: .float
    case .string, .strings: .string
    case .type, .types: .type
    case .shape, .shapes: .shape
    case .tensor, .tensors: .tensor
    case .function, .functions: .function
    }
  }

  /// The value as an `AttrValue` message.
  func serialized() throws -> [UInt8] {
    var proto = ProtoWriter()
    try write(to: &proto, inList: false)
    return proto.bytes
  }

  private func write(to proto: inout ProtoWriter, inList: Bool) throws {
    func writeList(_ items: [AttributeValue]) throws {
      try proto.write(1) { list in
        for item in items { try item.write(to: &list, inList: true) }
      }
    }

    let field = kind.field(inList: inList)
    switch self {
    case .bool(let value): proto.write(field, integer: value ? 1 : 0)
    case .int(let value): proto.write(field, integer: value)
    case .float(let value): proto.write(field, float: value)
    case .string(let value): proto.write(field, bytes: value.bytes)
    case .type(let value): proto.write(field, integer: Int(value.rawValue))
    case .shape(let value): try proto.write(field, message: value.write)
    case .tensor(let value): try proto.write(field, message: value.storage.write)
    case .function(let name): proto.write(field) { $0.write(1, bytes: name.utf8) }
    case .bools(let values): try writeList(values.map(Self.bool))
    case .ints(let values): try writeList(values.map(Self.int))
    case .floats(let values): try writeList(values.map(Self.float))
    case .strings(let values): try writeList(values.map(Self.string))
    case .types(let values): try writeList(values.map(Self.type))
    case .shapes(let values): try writeList(values.map(Self.shape))
    case .tensors(let values): try writeList(values.map(Self.tensor))
    case .functions(let names): try writeList(names.map(Self.function))
    }
  }

  /// Reads an `AttrValue`. An empty list does not show its kind, so `declared` supplies that.
  /// Tensors have many encodings, so `tensors` has TensorFlow decode them.
  init(
    proto: ProtoMessage,
    declared: AttributeKind?,
    tensors: (_ count: Int, _ isList: Bool) throws -> [AnyTensor]
  ) throws {
    let isList = proto.has(1)
    let holder = isList ? try proto.message(1) : proto
    let found = AttributeKind.allCases.first { holder.has($0.field(inList: isList)) }
    guard found != nil || isList else {
      throw TensorFlowError(.unimplemented, "the attribute holds no value of a known kind")
    }
    let kind = found ?? declared ?? .string
    let field = kind.field(inList: isList)

    func choose<Item>(_ items: [Item], _ one: (Item) -> Self, _ many: ([Item]) -> Self) -> Self {
      isList ? many(items) : one(items[0])
    }

    switch kind {
    case .bool:
      self = choose(try holder.integers(field).map { $0 != 0 }, Self.bool, Self.bools)
    case .int:
      self = choose(try holder.integers(field), Self.int, Self.ints)
    case .float:
      self = choose(holder.floats(field), Self.float, Self.floats)
    case .string:
      self = choose(holder.blobs(field).map { ByteString(bytes: $0) }, Self.string, Self.strings)
    case .type:
      let types = try holder.integers(field).map { try DataType(code: Int32(clamping: $0)) }
      self = choose(types, Self.type, Self.types)
    case .shape:
      self = choose(
        try holder.messages(field).map(TensorShape.init(proto:)), Self.shape, Self.shapes)
    case .tensor:
      self = choose(try tensors(holder.blobs(field).count, isList), Self.tensor, Self.tensors)
    case .function:
      self = choose(try holder.messages(field).map { $0.string(1) }, Self.function, Self.functions)
    }
  }
}

extension TensorStorage {
  /// Writes a `TensorProto`.
  fileprivate func write(to proto: inout ProtoWriter) throws {
    guard !dataType.isHandle else {
      throw invalidArgument("an eager \(dataType) handle cannot be a constant")
    }
    let host = try host()
    proto.write(1, integer: Int(dataType.rawValue))
    try proto.write(2, message: shape.write)
    if dataType == .string {
      for string in host.strings { proto.write(8, bytes: string.bytes) }
    } else {
      host.withContent { proto.write(4, bytes: $0) }
    }
  }
}
