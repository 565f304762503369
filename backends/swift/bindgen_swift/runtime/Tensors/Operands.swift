/// What an op takes in place of a `Tensor<OperandScalar>`: a tensor, a `Variable`, a Swift value,
/// or nested arrays of values. An `Int` stands for an `Int32`, and a `String` for a `ByteString`.
public protocol TensorOperand<OperandScalar>: Sendable {
  associatedtype OperandScalar: TensorScalar

  /// The operand as a tensor. While a graph is built, a Swift value becomes one of its constants.
  func asTensor() throws -> Tensor<OperandScalar>
}

/// What an op takes in place of a `Tensor<Int64>`, which an `Int` may stand for too.
public protocol Int64Operand: Sendable {
  func asInt64Tensor() throws -> Tensor<Int64>
}

/// What an op takes in place of a `Tensor<Resource>`: such a handle, or a `Variable`.
public protocol ResourceOperand: Sendable {
  var handle: Tensor<Resource> { get }
}

/// A Swift value that a tensor can be made of: an element, or nested arrays of elements.
public protocol HostValue: TensorOperand {
  /// The element of the tensor that `Tensor.init` makes.
  associatedtype Leaf: ValueScalar

  /// The innermost arrays of `groups`, in order. Each depth adds its length to `sizes`.
  static func _rows(of groups: [[Self]], sizes: inout [Int]) throws -> [[Leaf]]
}

extension HostValue {
  func flattened() throws -> (shape: TensorShape, rows: [[Leaf]]) {
    var sizes: [Int] = []
    let rows = try Self._rows(of: [[self]], sizes: &sizes)
    return (TensorShape(Array(sizes.dropFirst())), rows)
  }

  public func asTensor() throws -> Tensor<OperandScalar> {
    guard Leaf.dataType != OperandScalar.dataType else {
      return Tensor(storage: try Tensor<Leaf>(nested: self).storage.inScope())
    }
    // Only an `Int` has two types.
    let (shape, rows) = try flattened()
    let numbers = (rows as? [[Int64]] ?? []).joined().map { RuleValue.int(Int($0)) }
    let storage = try TensorStorage(numbers, as: OperandScalar.dataType, shape: shape)
    return Tensor(storage: try storage.inScope())
  }
}

private func measure<Item>(_ groups: [[Item]], into sizes: inout [Int]) throws {
  let length = groups.first?.count ?? 0
  guard groups.allSatisfy({ $0.count == length }) else {
    throw invalidArgument("the rows of a tensor must be equally long")
  }
  sizes.append(length)
}

extension ValueScalar {
  public static func _rows(of groups: [[Self]], sizes: inout [Int]) throws -> [[Self]] {
    try measure(groups, into: &sizes)
    return groups
  }

  public func asTensor() throws -> Tensor<Self> {
    Tensor(storage: try Tensor<Self>(self).storage.inScope())
  }
}

extension Int: HostValue, Int64Operand {
  public static func _rows(of groups: [[Int]], sizes: inout [Int]) throws -> [[Int64]] {
    try Int64._rows(of: groups.map { $0.map { Int64($0) } }, sizes: &sizes)
  }

  public func asTensor() throws -> Tensor<Int32> {
    Tensor(storage: try TensorStorage([.int(self)], as: .int32, shape: []).inScope())
  }
}

extension Int64: Int64Operand {}

extension String: HostValue {
  public typealias OperandScalar = ByteString

  public static func _rows(of groups: [[String]], sizes: inout [Int]) throws -> [[ByteString]] {
    try ByteString._rows(of: groups.map { $0.map { ByteString($0) } }, sizes: &sizes)
  }
}

extension Array: TensorOperand where Element: HostValue {
  public typealias OperandScalar = Element.OperandScalar
}

extension Array: HostValue where Element: HostValue {
  public static func _rows(of groups: [[Self]], sizes: inout [Int]) throws -> [[Element.Leaf]] {
    try measure(groups, into: &sizes)
    return try Element._rows(of: groups.flatMap { $0 }, sizes: &sizes)
  }
}

extension Array: Int64Operand where Element: HostValue, Element.Leaf == Int64 {}

extension HostValue where Leaf == Int64 {
  public func asInt64Tensor() throws -> Tensor<Int64> {
    Tensor(storage: try Tensor<Int64>(nested: self).storage.inScope())
  }
}

extension TensorShape: TensorOperand, Int64Operand {
  public func asTensor() throws -> Tensor<Int32> { try knownSizes().asTensor() }

  public func asInt64Tensor() throws -> Tensor<Int64> { try knownSizes().asInt64Tensor() }

  private func knownSizes() throws -> [Int] {
    guard let dimensions else { throw invalidArgument("a shape of unknown rank is no tensor") }
    return dimensions
  }
}

extension Tensor: TensorOperand {
  public func asTensor() -> Tensor { self }
}

extension Tensor: Int64Operand where Scalar == Int64 {
  public func asInt64Tensor() -> Tensor { self }
}

extension Tensor: ResourceOperand where Scalar == Resource {
  public var handle: Tensor { self }
}
