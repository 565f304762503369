/// What a rule computes with. A data type is its number, and a sparse gradient is a list.
enum RuleValue: Sendable {
  case null
  case bool(Bool)
  case int(Int)
  case float(Double)
  case string([UInt8])
  case list([RuleValue])
  case tensor(TensorStorage)
  indirect case function(Function)
}

// bindgen has checked the rules, so a value of another kind reads as an empty one.
extension RuleValue {
  var isNull: Bool { if case .null = self { true } else { false } }
  var isList: Bool { if case .list = self { true } else { false } }
  var items: [RuleValue] { if case .list(let items) = self { items } else { [] } }
  var bytes: [UInt8] { if case .string(let bytes) = self { bytes } else { [] } }
  var text: String { String(decoding: bytes, as: UTF8.self) }
  var name: Name? { isNull ? nil : Name(copying: text) }
  var isTrue: Bool { int != 0 }
  var ints: [Int] { items.map { $0.int } }
  var double: Double { if case .float(let value) = self { value } else { Double(int) } }

  var int: Int {
    switch self {
    case .int(let value): value
    case .bool(let value): value ? 1 : 0
    case .float(let value): Int(exactly: value.rounded(.towardZero)) ?? 0
    default: 0
    }
  }

  init(_ type: DataType) { self = .int(Int(type.rawValue)) }

  init(_ shape: TensorShape) { self = shape.dimensions.map { .list($0.map(Self.int)) } ?? .null }

  func dataType() throws -> DataType { try DataType(code: Int32(clamping: int)) }

  func storage() throws -> TensorStorage {
    guard case .tensor(let tensor) = self else { throw misused("tensor") }
    return tensor
  }

  func function() throws -> Function {
    guard case .function(let function) = self else { throw misused("function") }
    return function
  }

  private func misused(_ kind: String) -> TensorFlowError {
    TensorFlowError(.internal, "a rule has \(isNull ? "none" : "another value") for a \(kind)")
  }

  /// Deep, and 1 equals 1.0.
  func equals(_ other: RuleValue) -> Bool {
    switch (self, other) {
    case (.int(let left), .int(let right)): left == right
    case (.null, .null): true
    case (.string(let left), .string(let right)): left == right
    case (.list(let left), .list(let right)): left.elementsEqual(right) { $0.equals($1) }
    case (.bool, .bool), (.bool, .int), (.int, .bool), (.float, .float), (.float, .int),
      (.int, .float):
      double == other.double
    default: false
    }
  }
}

extension RuleValue {
  /// Reads one value of the generated table, and moves `cursor` past it.
  init(reading cursor: inout UnsafePointer<UInt8>) {
    let first = Unicode.Scalar(cursor.pointee)
    if first == "(" {
      var items: [RuleValue] = []
      cursor += 1
      while cursor.pointee != UInt8(ascii: ")") {
        if cursor.pointee == UInt8(ascii: " ") { cursor += 1 }
        items.append(RuleValue(reading: &cursor))
      }
      cursor += 1
      self = .list(items)
      return
    }
    let start = cursor
    while cursor.pointee > UInt8(ascii: " "), cursor.pointee != UInt8(ascii: ")") { cursor += 1 }
    let word = UnsafeBufferPointer(start: start, count: cursor - start)
    switch first {
    case "N": self = .null
    case "T", "F": self = .bool(first == "T")
    case "'": self = .string(unescaped(word.dropFirst(), after: UInt8(ascii: "%")))
    case "f": self = .float(Double(String(decoding: word.dropFirst(), as: UTF8.self)) ?? .nan)
    default: self = .int(Int(String(decoding: word, as: UTF8.self)) ?? 0)
    }
  }
}

/// `escape` and two hexadecimal digits stand for one byte.
func unescaped(_ text: some Collection<UInt8>, after escape: UInt8) -> [UInt8] {
  let runs = Array(text).split(separator: escape, omittingEmptySubsequences: false)
  return runs.dropFirst().reduce(into: Array(runs[0])) { bytes, run in
    bytes.append(UInt8(String(decoding: run.prefix(2), as: UTF8.self), radix: 16) ?? escape)
    bytes += run.dropFirst(2)
  }
}

extension RuleValue {
  init(_ value: AttributeValue) {
    switch value {
    case .bool(let value): self = .bool(value)
    case .int(let value): self = .int(value)
    case .float(let value): self = .float(Double(value))
    case .string(let value): self = .string(value.bytes)
    case .type(let value): self.init(value)
    case .shape(let value): self.init(value)
    case .tensor(let value): self = .tensor(value.storage)
    case .function(let name): self = .function(Function(named: name))
    case .bools(let values): self = .list(values.map(Self.bool))
    case .ints(let values): self = .list(values.map(Self.int))
    case .floats(let values): self = .list(values.map { .float(Double($0)) })
    case .strings(let values): self = .list(values.map { .string($0.bytes) })
    case .types(let values): self = .list(values.map { Self($0) })
    case .shapes(let values): self = .list(values.map { Self($0) })
    case .tensors(let values): self = .list(values.map { .tensor($0.storage) })
    case .functions(let names): self = .list(names.map { .function(Function(named: $0)) })
    }
  }

  /// The value for an attribute of any kind but a function.
  func attribute(_ kind: AttributeKind?, isList: Bool) throws -> AttributeValue {
    func convert<Item>(
      _ item: (RuleValue) throws -> Item, _ one: (Item) -> AttributeValue,
      _ many: ([Item]) -> AttributeValue
    ) rethrows -> AttributeValue {
      try isList ? many(items.map(item)) : one(item(self))
    }
    typealias Value = AttributeValue
    return switch kind {
    case .bool: convert({ $0.isTrue }, Value.bool, Value.bools)
    case .int: convert({ $0.int }, Value.int, Value.ints)
    case .float: convert({ Float($0.double) }, Value.float, Value.floats)
    case .type: try convert({ try $0.dataType() }, Value.type, Value.types)
    case .shape: convert({ TensorShape($0.isNull ? nil : $0.ints) }, Value.shape, Value.shapes)
    case .tensor:
      try convert({ AnyTensor(storage: try $0.storage()) }, Value.tensor, Value.tensors)
    default: convert({ ByteString(bytes: $0.bytes) }, Value.string, Value.strings)
    }
  }
}
