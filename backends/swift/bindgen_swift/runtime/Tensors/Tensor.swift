/// An immutable array of any rank: an eager value, or the output of a node in a graph.
public struct Tensor<Scalar: TensorScalar>: TensorProtocol {
  let storage: TensorStorage

  public var erased: AnyTensor { AnyTensor(storage: storage) }
}

extension Tensor where Scalar: ValueScalar {
  /// Copies `scalars`, which are in row-major order.
  public init(shape: TensorShape, scalars: [Scalar]) throws {
    try self.init(shape: shape, rows: [scalars])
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
    guard Scalar.self != ByteString.self else {
      try self.init(shape: [], scalars: [scalar])
      return
    }
    let host = try withUnsafeBytes(of: scalar) {
      try HostTensor(Scalar.dataType, shape: [], content: $0)
    }
    try self.init(storage: TensorStorage(host))
  }

  /// A vector.
  public init(_ scalars: [Scalar]) throws {
    try self.init(shape: [scalars.count], scalars: scalars)
  }

  /// A matrix. Throws if the rows differ in length.
  @_disfavoredOverload
  public init(_ rows: [[Scalar]]) throws { try self.init(nested: rows) }

  /// A value, or arrays of them nested to any depth. An `Int` gives `Int64`, and a `String` gives
  /// `ByteString`. Throws if arrays side by side differ in length.
  public init<Value: HostValue>(_ value: Value) throws where Value.Leaf == Scalar {
    try self.init(nested: value)
  }

  init<Value: HostValue>(nested value: Value) throws where Value.Leaf == Scalar {
    let (shape, rows) = try value.flattened()
    try self.init(shape: shape, rows: rows)
  }

  private init(shape: TensorShape, rows: [[Scalar]]) throws {
    if Scalar.self == ByteString.self, let strings = Array(rows.joined()) as? [ByteString] {
      try self.init(storage: TensorStorage(HostTensor(shape: shape, strings: strings)))
      return
    }
    try Self.requireFlat()
    try shape.requireElements(rows.reduce(0) { $0 + $1.count })
    let host = try HostTensor(Scalar.dataType, shape: shape) { bytes in
      var start = 0
      for row in rows {
        row.withUnsafeBytes {
          UnsafeMutableRawBufferPointer(rebasing: bytes[start...]).copyMemory(from: $0)
          start += $0.count
        }
      }
    }
    try self.init(storage: TensorStorage(host))
  }

  /// A copy of the elements in row-major order. Throws for a tensor in a graph.
  public var scalars: [Scalar] {
    get throws {
      guard Scalar.self == ByteString.self else { return try withUnsafeScalars(copy) }
      try storage.require(.string)
      return try storage.host().strings as! [Scalar]
    }
  }

  private func copy(_ source: UnsafeBufferPointer<Scalar>) -> [Scalar] {
    Array(unsafeUninitializedCapacity: source.count) { target, count in
      preferLargePages(UnsafeMutableRawBufferPointer(target))
      count = target.initialize(fromContentsOf: source)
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

  private static func requireFlat() throws {
    guard try Scalar.dataType.size() == MemoryLayout<Scalar>.stride else {
      throw invalidArgument("\(Scalar.self) is not stored as flat \(Scalar.dataType) elements")
    }
  }
}

// Swift reads a deeply nested literal as `Int`s or `Double`s, whatever the tensor's type.
extension Tensor where Scalar: ValueScalar {
  /// Integers nested three or more deep. Throws if one does not fit.
  @_disfavoredOverload
  public init<Inner: HostValue>(_ nested: [[[Inner]]]) throws
  where Inner.Leaf == Int64, Scalar: ExpressibleByIntegerLiteral {
    let (shape, rows) = try nested.flattened()
    let numbers = rows.joined().map { RuleValue.int(Int($0)) }
    try self.init(storage: TensorStorage(numbers, as: Scalar.dataType, shape: shape))
  }

  /// Fractions nested three or more deep.
  @_disfavoredOverload
  public init<Inner: HostValue>(_ nested: [[[Inner]]]) throws
  where Inner.Leaf == Double, Scalar: ExpressibleByFloatLiteral {
    let (shape, rows) = try nested.flattened()
    let numbers = rows.joined().map(RuleValue.float)
    try self.init(storage: TensorStorage(numbers, as: Scalar.dataType, shape: shape))
  }
}
