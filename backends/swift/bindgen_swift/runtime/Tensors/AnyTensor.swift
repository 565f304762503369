/// What a tensor attribute accepts: an eager tensor or a `TensorLiteral`.
public protocol TensorSource: Sendable {
  func makeTensor() throws -> AnyTensor
}

/// A tensor of any element type. Lists that mix types hold these.
public protocol TensorProtocol: TensorSource, Runnable {
  /// The same tensor without its static type.
  var erased: AnyTensor { get }
}

extension TensorProtocol {
  public var dataType: DataType { storage.dataType }

  /// Fully known for an eager tensor. In a graph, it is what TensorFlow could infer.
  public var shape: TensorShape { storage.shape }

  /// The device that holds the value. In a graph, it is the one that was asked for, or empty.
  public var device: String { storage.device }

  /// The node that computes this tensor, or nil for an eager tensor.
  public var node: Node? { storage.node }

  /// The name in its graph, such as `MatMul:0`, or nil for an eager tensor.
  public var name: String? { storage.name }

  /// The same tensor with a static type. Throws if the elements have another type.
  public func typed<Scalar>(as scalar: Scalar.Type = Scalar.self) throws -> Tensor<Scalar> {
    try storage.require(Scalar.dataType)
    return Tensor(storage: storage)
  }

  public func makeTensor() -> AnyTensor { erased }

  var storage: TensorStorage { erased.wrapped }
}

/// A tensor whose element type is known only at run time.
public struct AnyTensor: TensorProtocol {
  fileprivate let wrapped: TensorStorage

  init(storage: TensorStorage) { wrapped = storage }

  public init(_ tensor: some TensorProtocol) { self = tensor.erased }

  public var erased: AnyTensor { self }
}

/// A constant that needs no TensorFlow until it is used, so that it can be a default argument.
public struct TensorLiteral: TensorSource {
  private let dataType: DataType
  private let shape: TensorShape
  private var content: [UInt8] = []
  private var strings: [ByteString]?

  /// Elements of a fixed size, as little-endian bytes in row-major order.
  public init(_ dataType: DataType, shape: TensorShape, content: [UInt8]) {
    self.dataType = dataType
    self.shape = shape
    self.content = content
  }

  public init(shape: TensorShape, strings: [ByteString]) {
    dataType = .string
    self.shape = shape
    self.strings = strings
  }

  public func makeTensor() throws -> AnyTensor {
    let host =
      try strings.map { try HostTensor(shape: shape, strings: $0) }
      ?? content.withUnsafeBytes { try HostTensor(dataType, shape: shape, content: $0) }
    return AnyTensor(storage: try TensorStorage(host))
  }
}

extension TensorStorage {
  func require(_ expected: DataType) throws {
    guard dataType == expected else {
      throw invalidArgument("the tensor holds \(dataType), not \(expected)")
    }
  }
}
