/// The element type of a tensor, numbered as in TensorFlow.
public enum DataType: Int32, CaseIterable, Sendable {
  case float = 1
  case double, int32, uint8, int16, int8, string, complex64, int64, bool
  case qint8, quint8, qint32, bfloat16, qint16, quint16, uint16, complex128, half
  case resource, variant, uint32, uint64
  case float8E5m2, float8E4m3fn, float8E4m3fnuz, float8E4m3b11fnuz, float8E5m2fnuz
  case int4, uint4, int2, uint2, float4E2m1fn
}

extension DataType {
  /// TensorFlow adds this to the number of a type to mark a mutable reference.
  static let referenceOffset: Int32 = 100

  init(code: Int32) throws {
    guard let known = DataType(rawValue: code % Self.referenceOffset) else {
      throw TensorFlowError(.unimplemented, "this SDK does not know the data type \(code)")
    }
    self = known
  }

  var isDifferentiable: Bool {
    [.half, .bfloat16, .float, .double, .complex64, .complex128].contains(self)
  }

  /// Whether elements refer to objects inside TensorFlow, and so have no bytes to read.
  var isHandle: Bool { self == .resource || self == .variant }
}

extension [DataType] {
  /// For messages: `[float, int32]`.
  var listed: String { "[\(map { "\($0)" }.joined(separator: ", "))]" }
}
