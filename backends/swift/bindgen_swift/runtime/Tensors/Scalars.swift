/// A type that can be the element of a tensor.
public protocol TensorScalar: Sendable {
  static var dataType: DataType { get }
}

/// An element whose values Swift can read and write: all but `Resource` and `Variant`.
public protocol ValueScalar: TensorScalar, Hashable {}

/// The element of a handle to a variable, table, queue or iterator.
public enum Resource: TensorScalar {
  public static var dataType: DataType { .resource }
}

/// The element of a handle to a dataset, tensor list or optional.
public enum Variant: TensorScalar {
  public static var dataType: DataType { .variant }
}

extension Float: ValueScalar {
  public static var dataType: DataType { .float }
}

extension Double: ValueScalar {
  public static var dataType: DataType { .double }
}

extension Bool: ValueScalar {
  public static var dataType: DataType { .bool }
}

extension Int8: ValueScalar {
  public static var dataType: DataType { .int8 }
}

extension Int16: ValueScalar {
  public static var dataType: DataType { .int16 }
}

extension Int32: ValueScalar {
  public static var dataType: DataType { .int32 }
}

extension Int64: ValueScalar {
  public static var dataType: DataType { .int64 }
}

extension UInt8: ValueScalar {
  public static var dataType: DataType { .uint8 }
}

extension UInt16: ValueScalar {
  public static var dataType: DataType { .uint16 }
}

extension UInt32: ValueScalar {
  public static var dataType: DataType { .uint32 }
}

extension UInt64: ValueScalar {
  public static var dataType: DataType { .uint64 }
}

#if os(macOS) && arch(x86_64)
  /// The bits of a half-precision number. Intel Macs have no `Float16`.
  public struct Half: Hashable, Sendable {
    public var bitPattern: UInt16

    public init(bitPattern: UInt16) { self.bitPattern = bitPattern }
  }
#else
  /// A half-precision number.
  public typealias Half = Float16
#endif

extension Half: ValueScalar {
  public static var dataType: DataType { .half }
}

/// A number with the range of `Float` and 8 bits of precision.
public struct BFloat16: ValueScalar, ExpressibleByFloatLiteral, CustomStringConvertible {
  public static var dataType: DataType { .bfloat16 }

  public var bitPattern: UInt16

  public init(bitPattern: UInt16) { self.bitPattern = bitPattern }

  /// Rounds to the nearest value, with ties to even.
  public init(_ value: Float) {
    let bits = value.bitPattern
    let rounding: UInt32 = 0x7fff + (bits >> 16 & 1)
    bitPattern = value.isNaN ? 0x7fc0 : UInt16((bits + rounding) >> 16)
  }

  public init(floatLiteral value: Float) { self.init(value) }

  public var floatValue: Float { Float(bitPattern: UInt32(bitPattern) << 16) }
  public var description: String { floatValue.description }

  public static func == (left: Self, right: Self) -> Bool { left.floatValue == right.floatValue }

  public func hash(into hasher: inout Hasher) { hasher.combine(floatValue) }
}

/// A complex number in single precision.
public struct Complex64: ValueScalar {
  public static var dataType: DataType { .complex64 }

  public var real: Float
  public var imaginary: Float

  public init(real: Float, imaginary: Float) { (self.real, self.imaginary) = (real, imaginary) }
}

/// A complex number in double precision.
public struct Complex128: ValueScalar {
  public static var dataType: DataType { .complex128 }

  public var real: Double
  public var imaginary: Double

  public init(real: Double, imaginary: Double) { (self.real, self.imaginary) = (real, imaginary) }
}
