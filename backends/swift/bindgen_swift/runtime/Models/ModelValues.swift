/// What a signature takes or gives under one key: a dense, sparse or ragged tensor.
public protocol ModelValue: Sendable {}

extension Tensor: ModelValue {}
extension AnyTensor: ModelValue {}

/// A tensor that is zero but for `values`, each at its row of `indices`.
public struct SparseTensor<Scalar: TensorScalar>: ModelValue {
  public var indices: [[Int]]
  public var values: Tensor<Scalar>
  public var denseShape: [Int]

  public init(indices: [[Int]], values: Tensor<Scalar>, denseShape: [Int]) {
    self.indices = indices
    self.values = values
    self.denseShape = denseShape
  }
}

/// Rows of different lengths: row `i` is `flatValues[splits[i]..<splits[i + 1]]`.
public struct RaggedTensor<Scalar: TensorScalar>: ModelValue {
  public var flatValues: Tensor<Scalar>
  /// The splits of each ragged dimension, the outermost first.
  public var nestedRowSplits: [[Int]]

  public init(flatValues: Tensor<Scalar>, nestedRowSplits: [[Int]]) {
    self.flatValues = flatValues
    self.nestedRowSplits = nestedRowSplits
  }
}

/// The outputs of one call of a signature.
public struct ModelOutputs: Sendable {
  let wiring: Wiring
  let tensors: [AnyTensor]

  public var keys: [String] { wiring.outputs.map(\.key) }

  public func tensor<Scalar>(_ key: String, of scalar: Scalar.Type = Scalar.self) throws
    -> Tensor<Scalar>
  {
    try parts(key, .dense, scalar)[0].typed()
  }

  public func sparse<Scalar>(_ key: String, of scalar: Scalar.Type = Scalar.self) throws
    -> SparseTensor<Scalar>
  {
    let parts = try parts(key, .sparse, scalar)
    let (flat, shape) = try (parts[0].integers(), parts[2].integers())
    let rows = (0..<(parts[0].shape.dimensions?.first ?? 0)).map {
      Array(flat.dropFirst($0 * shape.count).prefix(shape.count))
    }
    return try SparseTensor(indices: rows, values: parts[1].typed(), denseShape: shape)
  }

  public func ragged<Scalar>(_ key: String, of scalar: Scalar.Type = Scalar.self) throws
    -> RaggedTensor<Scalar>
  {
    let parts = try parts(key, .ragged(rank: 1), scalar)
    let splits = try parts.dropFirst().map { try $0.integers() }
    return try RaggedTensor(flatValues: parts[0].typed(), nestedRowSplits: splits)
  }

  func parts(_ key: String, _ layout: SavedModel.Layout, _ scalar: (any TensorScalar.Type)?) throws
    -> [AnyTensor]
  {
    guard let (port, range) = wiring.outputRanges[key] else {
      throw wiring.unknownKey(key, noun: "output", among: wiring.outputs)
    }
    guard port.info.layout.name == layout.name,
      scalar.map({ $0.dataType == port.info.dataType }) ?? true
    else {
      let asked = scalar.map { "\(layout.name) \($0.dataType)" } ?? layout.name
      throw invalidArgument("\(port.subject) is \(port.info), not \(asked)")
    }
    return Array(tensors[range])
  }
}

extension AnyTensor {
  fileprivate func integers() throws -> [Int] {
    guard dataType == .int32 else { return try typed(as: Int64.self).scalars.map { Int($0) } }
    return try typed(as: Int32.self).scalars.map { Int($0) }
  }
}

/// A value that is several tensors.
private protocol Composite {
  func split(for port: ModelPort) throws -> [AnyTensor]
}

extension SparseTensor: Composite {
  fileprivate func split(for port: ModelPort) throws -> [AnyTensor] {
    try port.require(.sparse)
    try port.require(values, shape: [-1], isPart: true)
    guard values.shape.admits([indices.count]), denseShape.allSatisfy({ $0 >= 0 }),
      indices.allSatisfy({ $0.elementsEqual(denseShape) { $0 >= 0 && $0 < $1 } })
    else { throw port.misfit }
    try port.require(TensorShape(denseShape), toFit: port.info.shape)
    let flat = indices.joined().map { Int64($0) }
    return try [
      Tensor(shape: [indices.count, denseShape.count], scalars: flat).erased,
      values.erased,
      Tensor(denseShape.map { Int64($0) }).erased,
    ]
  }
}

extension RaggedTensor: Composite {
  fileprivate func split(for port: ModelPort) throws -> [AnyTensor] {
    try port.require(.ragged(rank: 1))
    let rank = port.tensors.count - 1
    guard nestedRowSplits.count == rank else {
      throw invalidArgument("\(port.subject) must have \(rank) lists of row splits")
    }
    let flatShape = port.info.shape.dimensions.map { [-1] + $0.dropFirst(rank + 1) }
    try port.require(flatValues, shape: TensorShape(flatShape), isPart: true)
    var shape = flatValues.shape.dimensions ?? []
    var parts: [AnyTensor] = []
    for (splits, tensor) in zip(nestedRowSplits, port.tensors.dropFirst()).reversed() {
      let isNarrow = tensor.dataType == .int32
      guard splits.first == 0, splits.last == shape.first, !isNarrow || shape[0] <= Int32.max,
        zip(splits, splits.dropFirst()).allSatisfy({ $0 <= $1 })
      else { throw port.misfit }
      let wide = splits.map { Int64($0) }
      parts.append(try isNarrow ? Tensor(wide.map { Int32($0) }).erased : Tensor(wide).erased)
      shape = [splits.count - 1, -1] + shape.dropFirst()
    }
    try port.require(TensorShape(shape), toFit: port.info.shape)
    return [flatValues.erased] + parts.reversed()
  }
}

extension ModelPort {
  /// A caller's value as a tensor for each of `tensors`. TensorFlow checks none of this.
  func split(_ value: any ModelValue) throws -> [AnyTensor] {
    if let tensor = value as? any TensorProtocol {
      try require(.dense)
      try require(tensor, shape: info.shape, isPart: false)
      return [tensor.erased]
    }
    guard let composite = value as? any Composite else {
      throw invalidArgument("\(subject) must be a tensor, not a \(type(of: value))")
    }
    return try composite.split(for: self)
  }

  fileprivate var misfit: TensorFlowError {
    invalidArgument("the parts of \(subject) do not fit together")
  }

  fileprivate func require(_ given: SavedModel.Layout) throws {
    guard given.name == info.layout.name else {
      throw invalidArgument("\(subject) must be \(info.layout.name), not \(given.name)")
    }
  }

  fileprivate func require(_ tensor: any TensorProtocol, shape: TensorShape, isPart: Bool) throws {
    let prefix = isPart ? "a part of " : ""
    if let wanted = info.dataType, tensor.dataType != wanted {
      throw invalidArgument("\(prefix)\(subject) must be \(wanted), not \(tensor.dataType)")
    }
    try require(tensor.shape, toFit: shape, prefix: prefix)
  }

  fileprivate func require(_ found: TensorShape, toFit wanted: TensorShape, prefix: String = "")
    throws
  {
    guard wanted.admits(found) else {
      throw invalidArgument(
        "\(prefix)\(subject) must have the shape \(wanted.text), not \(found.text)")
    }
  }
}
