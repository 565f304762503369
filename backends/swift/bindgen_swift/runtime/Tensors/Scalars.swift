/// A type that can be the element of a tensor.
public protocol TensorScalar: Sendable {
  static var dataType: DataType { get }
}

/// An element whose values Swift can read and write: all but `Resource` and `Variant`.
public protocol ValueScalar: TensorScalar, Hashable, HostValue
where Leaf == Self, OperandScalar == Self {
  /// The element of `x / y`. As in NumPy, it is `Double` for integers.
  associatedtype Quotient: ValueScalar = Self
}

/// An element whose quotients have its own type.
public protocol FractionalScalar: ValueScalar where Quotient == Self {}

/// An element whose quotients are `Double`s.
public protocol WholeScalar: ValueScalar where Quotient == Double {}

/// A complex element.
public protocol ComplexNumber: FractionalScalar {
  /// The element of its absolute value, angle and parts.
  associatedtype RealPart: FloatOrDoubleScalar
}

/// An element that two of make a complex one.
public protocol ComplexPart: ValueScalar {
  associatedtype Complex: ComplexScalar
}

/// The element of a handle to a variable, table, queue or iterator.
public enum Resource: TensorScalar {
  public static var dataType: DataType { .resource }
}

/// The element of a handle to a dataset, tensor list or optional.
public enum Variant: TensorScalar {
  public static var dataType: DataType { .variant }
}

extension Float: ComplexPart {
  public typealias Complex = Complex64
}

extension Double: ComplexPart {
  public typealias Complex = Complex128
}

/// The bits of the nearest half-precision number, with ties to even.
func halfBits(_ value: Double) -> UInt16 {
  guard !value.isNaN else { return 0x7e00 }
  let magnitude = min(value.magnitude, 65536)
  let exponent = max(magnitude.exponent, -14)
  let steps = (magnitude * Double(sign: .plus, exponent: 10 - exponent, significand: 1))
  let bits = (exponent + 14) << 10 + Int(steps.rounded(.toNearestOrEven))
  return UInt16(bits) | (value.sign == .minus ? 0x8000 : 0)
}

#if os(macOS) && arch(x86_64)
  /// The bits of a half-precision number. Intel Macs have no `Float16`.
  public struct Half: Hashable, Sendable, ExpressibleByFloatLiteral, ExpressibleByIntegerLiteral {
    public var bitPattern: UInt16

    public init(bitPattern: UInt16) { self.bitPattern = bitPattern }

    public init(floatLiteral value: Double) { bitPattern = halfBits(value) }

    public init(integerLiteral value: Int) { bitPattern = halfBits(Double(value)) }
  }
#else
  /// A half-precision number.
  public typealias Half = Float16
#endif

/// A number with the range of `Float` and 8 bits of precision.
public struct BFloat16: ExpressibleByFloatLiteral, Hashable, Sendable, CustomStringConvertible {
  public var bitPattern: UInt16

  public init(bitPattern: UInt16) { self.bitPattern = bitPattern }

  /// Rounds to the nearest value, with ties to even.
  public init(_ value: Float) {
    let bits = value.bitPattern
    let rounding: UInt32 = 0x7fff + (bits >> 16 & 1)
    bitPattern = value.isNaN ? 0x7fc0 : UInt16((bits + rounding) >> 16)
  }

  public init(floatLiteral value: Float) { self.init(value) }

  public init(integerLiteral value: Float) { self.init(value) }

  public var floatValue: Float { Float(bitPattern: UInt32(bitPattern) << 16) }
  public var description: String { floatValue.description }

  public static func == (left: Self, right: Self) -> Bool { left.floatValue == right.floatValue }

  public func hash(into hasher: inout Hasher) { hasher.combine(floatValue) }
}

/// A complex number in single precision.
public struct Complex64: ComplexNumber, Hashable, Sendable, ExpressibleByFloatLiteral,
  ExpressibleByIntegerLiteral
{
  public typealias RealPart = Float

  public var real: Float
  public var imaginary: Float

  public init(real: Float, imaginary: Float) { (self.real, self.imaginary) = (real, imaginary) }

  public init(floatLiteral value: Float) { self.init(real: value, imaginary: 0) }

  public init(integerLiteral value: Float) { self.init(real: value, imaginary: 0) }
}

/// A complex number in double precision.
public struct Complex128: ComplexNumber, Hashable, Sendable, ExpressibleByFloatLiteral,
  ExpressibleByIntegerLiteral
{
  public typealias RealPart = Double

  public var real: Double
  public var imaginary: Double

  public init(real: Double, imaginary: Double) { (self.real, self.imaginary) = (real, imaginary) }

  public init(floatLiteral value: Double) { self.init(real: value, imaginary: 0) }

  public init(integerLiteral value: Double) { self.init(real: value, imaginary: 0) }
}
