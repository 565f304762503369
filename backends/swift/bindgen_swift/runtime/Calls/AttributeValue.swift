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

extension AttributeValue: Hashable {
  /// Whether TensorFlow would receive the same bytes. A NaN equals itself.
  public static func == (left: Self, right: Self) -> Bool {
    switch (left, right) {
    case (.bool(let left), .bool(let right)): left == right
    case (.int(let left), .int(let right)): left == right
    case (.float(let left), .float(let right)): left.bitPattern == right.bitPattern
    case (.type(let left), .type(let right)): left == right
    case (.string(let left), .string(let right)): left == right
    case (.shape(let left), .shape(let right)): left == right
    case (.function(let left), .function(let right)): left == right
    case (.ints(let left), .ints(let right)): left == right
    case (.types(let left), .types(let right)): left == right
    case (.shapes(let left), .shapes(let right)): left == right
    default:
      left.kind == right.kind && (try? left.serialized() == right.serialized()) == true
    }
  }

  public func hash(into hasher: inout Hasher) {
    switch self {
    case .bool(let value): hasher.combine(value)
    case .int(let value): hasher.combine(value)
    case .float(let value): hasher.combine(value.bitPattern)
    case .type(let value): hasher.combine(value)
    case .string(let value): value.bytes.withUnsafeBytes { hasher.combine(bytes: $0) }
    case .function(let name): hasher.combine(name)
    case .ints(let values): values.withUnsafeBytes { hasher.combine(bytes: $0) }
    case .types(let values): hasher.combine(values)
    default: (try? serialized())?.withUnsafeBytes { hasher.combine(bytes: $0) }
    }
  }
}

/// The kinds of attribute, spelled as in an op's definition.
enum AttributeKind: String, CaseIterable {
  case string, int, float, bool, type, shape, tensor
  case function = "func"

  /// The number of this kind's field in an `AttrValue`, or in its `ListValue`.
  func field(inList: Bool) -> UInt64 {
    switch self {
    case .string: inList ? Field.ListValue.s : Field.AttrValue.s
    case .int: inList ? Field.ListValue.i : Field.AttrValue.i
    case .float: inList ? Field.ListValue.f : Field.AttrValue.f
    case .bool: inList ? Field.ListValue.b : Field.AttrValue.b
    case .type: inList ? Field.ListValue.type : Field.AttrValue.type
    case .shape: inList ? Field.ListValue.shape : Field.AttrValue.shape
    case .tensor: inList ? Field.ListValue.tensor : Field.AttrValue.tensor
    case .function: inList ? Field.ListValue.func : Field.AttrValue.func
    }
  }
}

extension AttributeValue {
  var kind: AttributeKind {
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
      try proto.write(Field.AttrValue.list) { list in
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
    case .function(let name):
      proto.write(field) { $0.write(Field.NameAttrList.name, bytes: name.utf8) }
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
  init(proto: ProtoMessage, declared: AttributeKind? = nil) throws {
    let isList = proto.has(Field.AttrValue.list)
    let holder = isList ? try proto.message(Field.AttrValue.list) : proto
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
      self = choose(try holder.blobs(field).map(AnyTensor.init(proto:)), Self.tensor, Self.tensors)
    case .function:
      let names = try holder.messages(field).map { $0.string(Field.NameAttrList.name) }
      self = choose(names, Self.function, Self.functions)
    }
  }
}

extension AnyTensor {
  /// A `TensorProto` has many encodings, so TensorFlow decodes it.
  init(proto: ArraySlice<UInt8>) throws {
    let host = try HostTensor(.float, shape: [0]) { _ in }
    try proto.withUnsafeBytes { bytes in
      var buffer = TF_Buffer(data: bytes.baseAddress, length: bytes.count, data_deallocator: nil)
      try withStatus { TF_TensorFromProto(&buffer, host.pointer, $0) }
    }
    self.init(storage: try TensorStorage(host))
  }
}

extension TensorStorage {
  /// Writes a `TensorProto`.
  fileprivate func write(to proto: inout ProtoWriter) throws {
    guard !dataType.isHandle else {
      throw invalidArgument("an eager \(dataType) handle cannot be a constant")
    }
    let host = try host()
    proto.write(Field.TensorProto.dtype, integer: Int(dataType.rawValue))
    try proto.write(Field.TensorProto.tensorShape, message: shape.write)
    if dataType == .string {
      for string in host.strings { proto.write(Field.TensorProto.stringVal, bytes: string.bytes) }
    } else {
      host.withContent { proto.write(Field.TensorProto.tensorContent, bytes: $0) }
    }
  }
}
