internal import CTFSDK

/// An immutable array of any rank: an eager value, or the output of a node in a graph.
public struct Tensor<Scalar: TensorScalar>: TensorProtocol {
  let storage: TensorStorage

  public var erased: AnyTensor { AnyTensor(storage: storage) }
}

extension Tensor where Scalar: ValueScalar {
  /// Copies `scalars`, which are in row-major order.
  public init(shape: TensorShape, scalars: [Scalar]) throws {
    storage = try scalars.withUnsafeBytes { try Self.storage(shape: shape, copying: $0) }
  }

  /// A tensor of zeros, whose elements `fill` may write in place. Throws for strings.
  public init(shape: TensorShape, fill: (UnsafeMutableBufferPointer<Scalar>) throws -> Void) throws
  {
    try Self.requireFlat()
    let host = try HostTensor(Scalar.dataType, shape: shape) { bytes in
      bytes.initializeMemory(as: UInt8.self, repeating: 0)
      try fill(bytes.bindMemory(to: Scalar.self))
    }
    storage = try TensorStorage(host)
  }

  /// A tensor of rank 0.
  public init(_ scalar: Scalar) throws {
    storage = try withUnsafeBytes(of: scalar) { try Self.storage(shape: [], copying: $0) }
  }

  /// A vector.
  public init(_ scalars: [Scalar]) throws {
    try self.init(shape: [scalars.count], scalars: scalars)
  }

  /// A matrix. Throws if the rows differ in length.
  @_disfavoredOverload
  public init(_ rows: [[Scalar]]) throws {
    let width = rows.first?.count ?? 0
    guard rows.allSatisfy({ $0.count == width }) else {
      throw invalidArgument("the rows of a matrix must be equally long")
    }
    guard Scalar.self != ByteString.self else {
      try self.init(shape: [rows.count, width], scalars: Array(rows.joined()))
      return
    }
    try self.init(shape: [rows.count, width]) { scalars in
      for (index, row) in rows.enumerated() where width > 0 {
        _ = scalars[(index * width)...].update(fromContentsOf: row)
      }
    }
  }

  /// A copy of the elements in row-major order. Throws for a tensor in a graph.
  public var scalars: [Scalar] {
    get throws {
      guard Scalar.self == ByteString.self else { return try withUnsafeScalars { Array($0) } }
      try storage.require(.string)
      return try storage.host().strings as! [Scalar]
    }
  }

  /// The only element. Throws if there are more, or none.
  public var scalar: Scalar {
    get throws {
      let all = try scalars
      guard all.count == 1 else { throw invalidArgument("the shape \(shape) is not one element") }
      return all[0]
    }
  }

  /// Lends the elements without a copy. Throws for strings, which are not stored flat.
  public func withUnsafeScalars<Result>(
    _ body: (UnsafeBufferPointer<Scalar>) throws -> Result
  ) throws -> Result {
    try storage.require(Scalar.dataType)
    try Self.requireFlat()
    return try storage.host().withContent { try body($0.assumingMemoryBound(to: Scalar.self)) }
  }

  /// It takes bytes, since generic code spends as long on making an array as a small op takes.
  private static func storage(shape: TensorShape, copying scalars: UnsafeRawBufferPointer) throws
    -> TensorStorage
  {
    guard Scalar.self == ByteString.self else {
      return try TensorStorage(HostTensor(Scalar.dataType, shape: shape, content: scalars))
    }
    let strings = Array(scalars.assumingMemoryBound(to: ByteString.self))
    return try TensorStorage(HostTensor(shape: shape, strings: strings))
  }

  private static func requireFlat() throws {
    try requireLibrary()
    guard TF_DataTypeSize(Scalar.dataType.rawValue) == MemoryLayout<Scalar>.stride else {
      throw invalidArgument("\(Scalar.self) is not stored as flat \(Scalar.dataType) elements")
    }
  }
}

extension Tensor: CustomStringConvertible {
  public var description: String {
    let values = try? (Scalar.self as? any ValueScalar.Type)?.preview(of: storage)
    return "Tensor<\(Scalar.self)>(\(storage.summary)\(values.map { ", scalars: \($0)" } ?? ""))"
  }
}

extension ValueScalar {
  fileprivate static func preview(of storage: TensorStorage) throws -> String {
    let limit = 20
    let tensor = Tensor<Self>(storage: storage)
    let first: [String] =
      if dataType == .string {
        try tensor.scalars.prefix(limit + 1).map { "\($0)".debugDescription }
      } else {
        try tensor.withUnsafeScalars { $0.prefix(limit + 1).map { "\($0)" } }
      }
    let shown = first.count > limit ? first.dropLast() + ["..."] : first
    return "[\(shown.joined(separator: ", "))]"
  }
}
