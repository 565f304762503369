extension SavedModel {
  public enum Layout: Hashable, Sendable {
    case dense
    case sparse
    /// `rank` dimensions vary in size.
    case ragged(rank: Int)
    /// A composite tensor that no call can take or return.
    case other

    var name: String {
      switch self {
      case .dense: "dense"
      case .sparse: "sparse"
      case .ragged: "ragged"
      case .other: "composite"
      }
    }
  }

  /// One input or output of a signature.
  public struct TensorInfo: Hashable, Sendable, CustomStringConvertible {
    /// The tensor's name in the graph. It is empty for a sparse or ragged one.
    public fileprivate(set) var name = ""
    /// Nil for the layout `other`.
    public let dataType: DataType?
    /// As if it were dense.
    public let shape: TensorShape
    public let layout: Layout
    /// Whether a call may leave this input out.
    public fileprivate(set) var hasDefault: Bool

    public init(
      _ dataType: DataType?, shape: TensorShape, layout: Layout = .dense, hasDefault: Bool = false
    ) {
      self.dataType = dataType
      self.shape = shape
      self.layout = layout
      self.hasDefault = hasDefault
    }

    public var description: String {
      guard let dataType else { return layout.name }
      let text = "\(dataType) \(shape.text)"
      if case .ragged(let rank) = layout, rank > 1 {
        return "ragged \(text) of ragged rank \(rank)"
      }
      return layout == .dense ? text : "\(layout.name) \(text)"
    }
  }

  /// One way to call the model.
  public struct Signature: Hashable, Sendable {
    public let inputs: [String: TensorInfo]
    public let outputs: [String: TensorInfo]

    public init(inputs: [String: TensorInfo], outputs: [String: TensorInfo]) {
      self.inputs = inputs
      self.outputs = outputs
    }
  }
}

extension TensorShape {
  var text: String {
    guard let dimensions else { return "of any shape" }
    return "[\(dimensions.map { $0 < 0 ? "?" : "\($0)" }.joined(separator: ", "))]"
  }
}

func portSubject(_ noun: String, _ key: String, of signature: String) -> String {
  "the \(noun) \(key.debugDescription) of the signature \(signature.debugDescription)"
}

/// An input or output, with the tensors of the graph that stand for it.
final class ModelPort: Sendable {
  let key: String
  let subject: String
  let info: SavedModel.TensorInfo
  let tensors: [AnyTensor]
  /// An input's default as a `TensorProto`, where the graph does not hold it.
  let stored: ByteString?

  /// `defaults` is nil for an output.
  fileprivate init(
    _ key: String, subject: String, proto: ProtoMessage, graph: Graph,
    defaults: [String: ByteString]?
  ) throws {
    var (info, names) = try Self.decode(proto)
    // A signature may name a tensor that the graph lacks, and the others should still work.
    let found = names.compactMap { try? graph.tensor(named: $0) }
    self.key = key
    self.subject = subject
    tensors = found.count == names.count ? found : []
    stored = defaults?[key]
    let holdValues = found.allSatisfy { ["PlaceholderWithDefault", "Const"].contains($0.node?.op) }
    info.hasDefault = defaults != nil && !tensors.isEmpty && (stored != nil || holdValues)
    self.info = info
  }

  private static func decode(_ proto: ProtoMessage) throws -> (SavedModel.TensorInfo, [String]) {
    func dataType(_ code: Int) -> DataType? { try? DataType(code: Int32(clamping: code)) }

    guard proto.has(Field.TensorInfo.compositeTensor) else {
      let isSparse = proto.has(Field.TensorInfo.cooSparse)
      var info = try SavedModel.TensorInfo(
        dataType(proto.integer(Field.TensorInfo.dtype)),
        shape: TensorShape(proto: proto.message(Field.TensorInfo.tensorShape)),
        layout: isSparse ? .sparse : .dense)
      info.name = proto.string(Field.TensorInfo.name)
      let order = [
        Field.CooSparse.indicesTensorName, Field.CooSparse.valuesTensorName,
        Field.CooSparse.denseShapeTensorName,
      ]
      let parts = try proto.message(Field.TensorInfo.cooSparse)
      return (info, isSparse ? order.map(parts.string) : [info.name])
    }
    let composite = try proto.message(Field.TensorInfo.compositeTensor)
    let spec = try composite.message(Field.CompositeTensor.typeSpec)
    let state = try spec.message(Field.TypeSpecProto.typeState)
      .message(Field.StructuredValue.tupleValue).messages(Field.TupleValue.values)
    let names = try composite.messages(Field.CompositeTensor.components).map {
      $0.string(Field.TensorInfo.name)
    }
    let (sparseSpec, raggedSpec) = (1, 3)
    let layout: SavedModel.Layout
    switch (try spec.integer(Field.TypeSpecProto.typeSpecClass), names.count, state.count) {
    case (sparseSpec, 3, 2...): layout = .sparse
    case (raggedSpec, 2..., 2...): layout = .ragged(rank: names.count - 1)
    default: return (SavedModel.TensorInfo(nil, shape: .unknown, layout: .other), [])
    }
    let info = try SavedModel.TensorInfo(
      dataType(state[1].integer(Field.StructuredValue.tensorDtypeValue)),
      shape: TensorShape(proto: state[0].message(Field.StructuredValue.tensorShapeValue)),
      layout: layout)
    return (info, names)
  }
}

/// A signature that is ready to be called.
final class Wiring: Sendable {
  let key: String
  let inputs: [ModelPort]
  let outputs: [ModelPort]
  /// Where each output's parts lie among those of all outputs.
  let outputRanges: [String: (ModelPort, Range<Int>)]
  /// Why it cannot be called.
  let broken: TensorFlowError?
  /// Whether the last call was too short to gain from other threads.
  let isQuick = Locked(false)

  init(_ key: String, definition: ProtoMessage, graph: Graph) throws {
    func ports(_ noun: String, _ field: UInt64, _ defaults: [String: ByteString]?) throws
      -> [ModelPort]
    {
      try definition.map(field) { $0 }.sortedByKey.map { name, proto in
        let subject = portSubject(noun, name, of: key)
        return try ModelPort(name, subject: subject, proto: proto, graph: graph, defaults: defaults)
      }
    }
    var defaults: [String: ByteString] = [:]
    for entry in try definition.messages(Field.SignatureDef.defaults) {
      let value = ByteString(bytes: entry.blobs(Field.TensorEntry.value).joined())
      defaults[entry.string(Field.TensorEntry.key)] = value
    }
    self.key = key
    inputs = try ports("input", Field.SignatureDef.inputs, defaults)
    outputs = try ports("output", Field.SignatureDef.outputs, nil)
    var ranges: [String: (ModelPort, Range<Int>)] = [:]
    var start = 0
    for port in outputs {
      ranges[port.key] = (port, start..<start + port.tensors.count)
      start += port.tensors.count
    }
    outputRanges = ranges
    broken = (inputs + outputs).first { $0.tensors.isEmpty }.map { port in
      port.info.layout == .other
        ? TensorFlowError(
          .unimplemented, "\(port.subject) is a composite tensor that is neither sparse nor ragged")
        : TensorFlowError(.notFound, "\(port.subject) names a tensor that the graph lacks")
    }
  }

  var signature: SavedModel.Signature {
    func infos(_ ports: [ModelPort]) -> [String: SavedModel.TensorInfo] {
      Dictionary(uniqueKeysWithValues: ports.map { ($0.key, $0.info) })
    }
    return SavedModel.Signature(inputs: infos(inputs), outputs: infos(outputs))
  }

  func unknownKey(_ name: String, noun: String, among ports: [ModelPort]) -> TensorFlowError {
    invalidArgument(
      "the signature \(key.debugDescription) has no \(noun) \(name.debugDescription); "
        + "its \(noun)s are \(ports.map(\.key))")
  }
}
