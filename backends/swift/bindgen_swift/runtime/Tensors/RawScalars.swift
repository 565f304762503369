// Elements that Swift has no arithmetic for. Each holds the integer that TensorFlow stores.

/// A quantized `Int8`.
public struct QInt8: ValueScalar, RawRepresentable {
  public static var dataType: DataType { .qint8 }
  public var rawValue: Int8
  public init(rawValue: Int8) { self.rawValue = rawValue }
}

/// A quantized `UInt8`.
public struct QUInt8: ValueScalar, RawRepresentable {
  public static var dataType: DataType { .quint8 }
  public var rawValue: UInt8
  public init(rawValue: UInt8) { self.rawValue = rawValue }
}

/// A quantized `Int16`.
public struct QInt16: ValueScalar, RawRepresentable {
  public static var dataType: DataType { .qint16 }
  public var rawValue: Int16
  public init(rawValue: Int16) { self.rawValue = rawValue }
}

/// A quantized `UInt16`.
public struct QUInt16: ValueScalar, RawRepresentable {
  public static var dataType: DataType { .quint16 }
  public var rawValue: UInt16
  public init(rawValue: UInt16) { self.rawValue = rawValue }
}

/// A quantized `Int32`.
public struct QInt32: ValueScalar, RawRepresentable {
  public static var dataType: DataType { .qint32 }
  public var rawValue: Int32
  public init(rawValue: Int32) { self.rawValue = rawValue }
}

/// A signed integer in the low 4 bits of a byte.
public struct Int4: ValueScalar, RawRepresentable {
  public static var dataType: DataType { .int4 }
  public var rawValue: UInt8
  public init(rawValue: UInt8) { self.rawValue = rawValue }
}

/// An unsigned integer in the low 4 bits of a byte.
public struct UInt4: ValueScalar, RawRepresentable {
  public static var dataType: DataType { .uint4 }
  public var rawValue: UInt8
  public init(rawValue: UInt8) { self.rawValue = rawValue }
}

/// A signed integer in the low 2 bits of a byte.
public struct Int2: ValueScalar, RawRepresentable {
  public static var dataType: DataType { .int2 }
  public var rawValue: UInt8
  public init(rawValue: UInt8) { self.rawValue = rawValue }
}

/// An unsigned integer in the low 2 bits of a byte.
public struct UInt2: ValueScalar, RawRepresentable {
  public static var dataType: DataType { .uint2 }
  public var rawValue: UInt8
  public init(rawValue: UInt8) { self.rawValue = rawValue }
}

/// The bits of a `float8_e5m2` number.
public struct Float8E5M2: ValueScalar, RawRepresentable {
  public static var dataType: DataType { .float8E5m2 }
  public var rawValue: UInt8
  public init(rawValue: UInt8) { self.rawValue = rawValue }
}

/// The bits of a `float8_e4m3fn` number.
public struct Float8E4M3FN: ValueScalar, RawRepresentable {
  public static var dataType: DataType { .float8E4m3fn }
  public var rawValue: UInt8
  public init(rawValue: UInt8) { self.rawValue = rawValue }
}

/// The bits of a `float8_e4m3fnuz` number.
public struct Float8E4M3FNUZ: ValueScalar, RawRepresentable {
  public static var dataType: DataType { .float8E4m3fnuz }
  public var rawValue: UInt8
  public init(rawValue: UInt8) { self.rawValue = rawValue }
}

/// The bits of a `float8_e4m3b11fnuz` number.
public struct Float8E4M3B11FNUZ: ValueScalar, RawRepresentable {
  public static var dataType: DataType { .float8E4m3b11fnuz }
  public var rawValue: UInt8
  public init(rawValue: UInt8) { self.rawValue = rawValue }
}

/// The bits of a `float8_e5m2fnuz` number.
public struct Float8E5M2FNUZ: ValueScalar, RawRepresentable {
  public static var dataType: DataType { .float8E5m2fnuz }
  public var rawValue: UInt8
  public init(rawValue: UInt8) { self.rawValue = rawValue }
}

/// The bits of a `float4_e2m1fn` number.
public struct Float4E2M1FN: ValueScalar, RawRepresentable {
  public static var dataType: DataType { .float4E2m1fn }
  public var rawValue: UInt8
  public init(rawValue: UInt8) { self.rawValue = rawValue }
}
