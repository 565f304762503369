/// A protobuf message, split into its fields. It reads the few messages that the C API returns.
struct ProtoMessage {
  private enum Payload {
    case number(UInt64)
    case bytes(ArraySlice<UInt8>)
  }

  private var fields: [(number: UInt64, payload: Payload)] = []

  init(_ bytes: ArraySlice<UInt8>) throws {
    var rest = bytes
    while !rest.isEmpty {
      let tag = try rest.takeVarint()
      let payload: Payload =
        switch tag & 7 {
        case 0: .number(try rest.takeVarint())
        case 1: .bytes(try rest.take(8))
        case 2: .bytes(try rest.take(rest.takeVarint()))
        case 5: .bytes(try rest.take(4))
        default: throw malformed
        }
      fields.append((tag >> 3, payload))
    }
  }

  func has(_ field: UInt64) -> Bool { fields.contains { $0.number == field } }

  func blobs(_ field: UInt64) -> [ArraySlice<UInt8>] {
    fields.compactMap {
      guard $0.number == field, case .bytes(let bytes) = $0.payload else { return nil }
      return bytes
    }
  }

  func string(_ field: UInt64) -> String {
    String(decoding: blobs(field).last ?? [], as: UTF8.self)
  }

  func strings(_ field: UInt64) -> [String] {
    blobs(field).map { String(decoding: $0, as: UTF8.self) }
  }

  func messages(_ field: UInt64) throws -> [ProtoMessage] {
    try blobs(field).map(ProtoMessage.init)
  }

  func message(_ field: UInt64) throws -> ProtoMessage { try ProtoMessage(blobs(field).last ?? []) }

  /// A `map<string, Message>` field.
  func map<Value>(_ field: UInt64, _ read: (ProtoMessage) throws -> Value) throws -> [String: Value]
  {
    let entries = try messages(field).map {
      ($0.string(Field.AttrEntry.key), try read($0.message(Field.AttrEntry.value)))
    }
    return Dictionary(entries) { _, last in last }
  }

  /// The values of a varint field, packed or not.
  func integers(_ field: UInt64) throws -> [Int] {
    var values: [Int] = []
    for (number, payload) in fields where number == field {
      switch payload {
      case .number(let value):
        values.append(Int(truncatingIfNeeded: value))
      case .bytes(var packed):
        while !packed.isEmpty { values.append(Int(truncatingIfNeeded: try packed.takeVarint())) }
      }
    }
    return values
  }

  func integer(_ field: UInt64) throws -> Int { try integers(field).last ?? 0 }

  /// The values of a float field, packed or not.
  func floats(_ field: UInt64) -> [Float] {
    Array(blobs(field).joined()).withUnsafeBytes { bytes in
      (0..<bytes.count / 4).map {
        let bits = bytes.loadUnaligned(fromByteOffset: $0 * 4, as: UInt32.self)
        return Float(bitPattern: UInt32(littleEndian: bits))
      }
    }
  }
}

private let malformed = TensorFlowError(.dataLoss, "a protobuf message is malformed")

extension ArraySlice<UInt8> {
  fileprivate mutating func takeVarint() throws -> UInt64 {
    var value: UInt64 = 0
    for shift in stride(from: 0, to: 64, by: 7) {
      guard let byte = popFirst() else { break }
      value |= UInt64(byte & 0x7f) << shift
      if byte < 0x80 { return value }
    }
    throw malformed
  }

  fileprivate mutating func take(_ length: UInt64) throws -> Self {
    guard length <= count else { throw malformed }
    defer { removeFirst(Int(length)) }
    return prefix(Int(length))
  }
}

/// Builds a protobuf message.
struct ProtoWriter {
  private(set) var bytes: [UInt8] = []

  mutating func write(_ field: UInt64, integer: Int) {
    append(varint: field << 3)
    append(varint: UInt64(truncatingIfNeeded: integer))
  }

  mutating func write(_ field: UInt64, float: Float) {
    append(varint: field << 3 | 5)
    withUnsafeBytes(of: float.bitPattern.littleEndian) { bytes += $0 }
  }

  mutating func write(_ field: UInt64, bytes content: some Collection<UInt8>) {
    append(varint: field << 3 | 2)
    append(varint: UInt64(content.count))
    bytes += content
  }

  mutating func write(_ field: UInt64, message build: (inout ProtoWriter) throws -> Void) rethrows {
    var nested = ProtoWriter()
    try build(&nested)
    write(field, bytes: nested.bytes)
  }

  mutating func append(varint: UInt64) {
    var rest = varint
    while rest >= 0x80 {
      bytes.append(UInt8(truncatingIfNeeded: rest) | 0x80)
      rest >>= 7
    }
    bytes.append(UInt8(rest))
  }
}
