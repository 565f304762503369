/// The sizes of a tensor's dimensions. In graphs and attributes, a size of -1 is unknown.
public struct TensorShape: Hashable, Sendable, ExpressibleByArrayLiteral, CustomStringConvertible {
  /// A shape of which not even the rank is known.
  public static let unknown = TensorShape(nil)

  /// The sizes, or nil when the rank is unknown. A scalar has none.
  public var dimensions: [Int]?

  public init(_ dimensions: [Int]?) { self.dimensions = dimensions }

  public init(arrayLiteral dimensions: Int...) { self.dimensions = dimensions }

  /// The size of one dimension, counted from the last if `axis` is negative.
  ///
  /// It is -1 if the size or the rank is unknown. An axis past a known rank traps, as in an array.
  public subscript(axis: Int) -> Int {
    dimensions.map { $0[axis < 0 ? axis + $0.count : axis] } ?? -1
  }

  public var rank: Int? { dimensions?.count }
  public var description: String { dimensions?.description ?? "unknown" }
}

extension TensorShape {
  /// Refuses the shapes for which TensorFlow would end the process.
  func validate() throws {
    guard let dimensions else { return }
    guard dimensions.count <= Limit.maxRank else {
      throw invalidArgument("the rank \(dimensions.count) is above \(Limit.maxRank)")
    }
    var product = 1
    for size in dimensions {
      guard size >= -1 else { throw invalidArgument("the shape \(self) has a negative size") }
      let (next, overflow) = product.multipliedReportingOverflow(by: max(size, 1))
      guard !overflow else { throw invalidArgument("the shape \(self) is too large") }
      product = next
    }
  }

  /// Whether one tensor could have both shapes.
  func admits(_ other: TensorShape) -> Bool {
    guard let dimensions, let others = other.dimensions else { return true }
    return dimensions.elementsEqual(others) { $0 == $1 || $0 == -1 || $1 == -1 }
  }

  /// Throws unless a tensor with values can have this shape.
  func elementCount() throws -> Int {
    try validate()
    guard let dimensions, !dimensions.contains(-1) else {
      throw invalidArgument("a tensor with values needs a fully known shape, not \(self)")
    }
    return dimensions.reduce(1, *)
  }

  func requireElements(_ count: Int) throws {
    let needed = try elementCount()
    guard needed == count else {
      throw invalidArgument("the shape \(self) holds \(needed) elements, but \(count) were given")
    }
  }

  /// Lends the sizes and the rank to C.
  func withSizes<Result>(_ body: (UnsafePointer<Int64>?, Int32) -> Result) -> Result {
    (dimensions ?? []).withInt64s(body)
  }

  /// Reads a `TensorShapeProto`.
  init(proto: ProtoMessage) throws {
    let sizes = try proto.messages(Field.TensorShapeProto.dim).map {
      try $0.integer(Field.Dim.size)
    }
    self.init(try proto.integer(Field.TensorShapeProto.unknownRank) != 0 ? nil : sizes)
  }

  /// Writes a `TensorShapeProto`.
  func write(to proto: inout ProtoWriter) throws {
    try validate()
    guard let dimensions else { return proto.write(Field.TensorShapeProto.unknownRank, integer: 1) }
    for size in dimensions {
      proto.write(Field.TensorShapeProto.dim) { $0.write(Field.Dim.size, integer: size) }
    }
  }
}
