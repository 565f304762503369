extension TensorStorage {
  /// An eager tensor of any type, from a plain value or nested lists of them.
  convenience init(nested value: RuleValue, as type: DataType) throws {
    var sizes: [Int] = []
    var level = [value]
    while let first = level.first, first.isList {
      sizes.append(first.items.count)
      level = level.flatMap { $0.items }
    }
    try self.init(level, as: type, shape: TensorShape(sizes))
  }

  /// Rounds numbers to `type`, and throws for an integer that it cannot hold.
  convenience init(_ values: [RuleValue], as type: DataType, shape: TensorShape) throws {
    guard type != .string else {
      try self.init(HostTensor(shape: shape, strings: values.map { ByteString(bytes: $0.bytes) }))
      return
    }
    try shape.requireElements(values.count)
    let size = try type.size()
    let host = try HostTensor(type, shape: shape) { bytes in
      // The imaginary part of a complex number stays zero.
      bytes.initializeMemory(as: UInt8.self, repeating: 0)
      for (index, value) in values.enumerated() {
        try withUnsafeBytes(of: type.bits(of: value, size: size).littleEndian) { bits in
          UnsafeMutableRawBufferPointer(rebasing: bytes[(index * size)...])
            .copyMemory(from: UnsafeRawBufferPointer(rebasing: bits.prefix(size)))
        }
      }
    }
    try self.init(host)
  }
}

extension DataType {
  fileprivate func bits(of value: RuleValue, size: Int) throws -> UInt64 {
    switch self {
    case .float, .complex64: return UInt64(Float(value.double).bitPattern)
    case .double, .complex128: return value.double.bitPattern
    case .half: return UInt64(halfBits(value.double))
    case .bfloat16: return UInt64(BFloat16(Float(value.double)).bitPattern)
    case .bool: return value.double == 0 ? 0 : 1
    default:
      let (number, isSigned) = (value.int, family != .unsigned)
      let excess = number >> (size * 8 - (isSigned ? 1 : 0))
      guard family == .float ? value.double == 0 : excess == 0 || excess == -1 && isSigned else {
        throw invalidArgument("\(number) does not fit \(self)")
      }
      return UInt64(truncatingIfNeeded: number)
    }
  }
}
