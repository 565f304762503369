internal import CTFSDK

extension SavedModel {
  /// By name. Signatures and `save(at:)` see changes to them, but `session` does not.
  public var variables: [String: any AnyVariable] { get throws { try eagerCopy().variables } }

  /// Those of `variables` that have this type, and that the model's author meant to be trained.
  public func trainableVariables<Scalar>(of scalar: Scalar.Type = Float.self) throws
    -> [String: Variable<Scalar>]
  {
    let copy = try eagerCopy()
    return copy.variables.filter {
      copy.trainable.contains($0.key) && $0.value.dataType == Scalar.dataType
    }
    .mapValues { Variable(handle: $0.handle, shape: $0.shape) }
  }

  func eagerCopy() throws -> EagerCopy {
    try copy.memo { try outsideScopes { try EagerCopy(of: self) } }
  }
}

/// A variable whose type is known only at run time.
struct ErasedVariable: AnyVariable {
  let handle: Tensor<Resource>
  let dataType: DataType
  let shape: TensorShape
}

/// A loaded model's state outside its session, where tapes and functions can reach it.
final class EagerCopy: @unchecked Sendable {
  private static let namingAttributes: Set = ["container", "shared_name", "use_node_name_sharing"]

  let trainable: Set<String>
  private(set) var variables: [String: ErasedVariable] = [:]
  private let graph: Graph
  /// What stands for each of the graph's resources and paths of assets.
  private var state: [Place: TensorStorage] = [:]
  private let functions = Locked<[[[Place]]: Function]>([:])

  init(of model: SavedModel) throws {
    graph = model.session.graph
    let meta = try MetaGraph(of: model)
    trainable = try meta.trainable()
    for node in graph.nodes where try node.inputs.isEmpty {
      for tensor in try node.outputs { try remake(tensor, of: node) }
    }
    if let saver = meta.saver {
      // Only the model's own saver knows all of its state.
      try FilePath.inTemporaryFolder { folder in
        let prefix = try (folder / "state").tensor
        try model.session.run(feeds: [saver.prefix: prefix], targets: [saver.save])
        try run(saver.restore, feeding: saver.prefix, prefix)
      }
    }
    // The set-up keeps the paths of assets in variables, which are no part of the state.
    let saved = try variables.filter { try $0.value.hasValue }
    for (tensor, name) in try meta.assets() {
      state[tensor.place] = try (model.folder / "assets" / name).tensor.storage
    }
    _ = try replay([:], fetches: [], targets: meta.setUp())
    if let lost = try variables.sortedByKey.first(where: { try !$0.value.hasValue }) {
      throw TensorFlowError(.failedPrecondition, TensorFlowError.lostVariable(lost.key))
    }
    variables = saved
  }

  /// Without its names, a resource is this model's alone.
  private func remake(_ tensor: AnyTensor, of node: Node) throws {
    guard TF_OperationOutputType(tensor.storage.output) < Limit.refOffset else {
      throw TensorFlowError(
        .unimplemented,
        "\(node.name) is a ref, so only the model's session can run it: "
          + "export the model with resource variables")
    }
    guard tensor.dataType == .resource else { return }
    let stored = try StoredCall(node.proto(), library: graph.definition(named:))
    var request = try stored.request(on: [])
    if stored.definition.facts.hasResourceName { request.unnamedResource = Name("shared_name") }
    request.attributes.removeAll { Self.namingAttributes.contains($0.name.description) }
    let call = Call(named: request.op)
    call.workspace.request = request
    let handle = try call.runForStorage()
    state[tensor.place] = handle
    if node.op == "VarHandleOp", case .type(let dataType) = try node.attribute("dtype"),
      case .shape(let shape) = try node.attribute("shape")
    {
      handle.reach?.origin?.variable = (dataType, shape)
      variables[node.name] = ErasedVariable(
        handle: Tensor(storage: handle), dataType: dataType, shape: shape)
    }
  }

  func run(_ target: Node, feeding tensor: AnyTensor, _ value: some TensorProtocol) throws {
    _ = try replay([tensor.place: value.storage], fetches: [], targets: [target])
  }

  func function(from fed: [AnyTensor], to fetches: [AnyTensor]) throws -> Function {
    let key = [fed.map(\.place), fetches.map(\.place)]
    if let known = functions.withLock({ $0[key] }) { return known }
    let function = try outsideScopes {
      try Function(inputTypes: fed.map(\.dataType), shapes: fed.map(\.shape)) { arguments in
        let feeds = Dictionary(zip(key[0], arguments.map(\.storage))) { first, _ in first }
        return try replay(feeds, fetches: fetches, targets: [])
      }
    }
    functions.withLock { $0[key] = function }
    return function
  }

  /// Makes the calls of the nodes that a session would run.
  private func replay(_ feeds: [Place: TensorStorage], fetches: [AnyTensor], targets: [Node]) throws
    -> [AnyTensor]
  {
    var values = state.merging(feeds) { _, fed in fed }
    let given = Set(values.keys.map(\.node))
    func makers(_ tensors: [AnyTensor]) -> [Node] {
      tensors.filter { values[$0.place] == nil }.compactMap(\.node)
    }
    func value(_ tensor: AnyTensor) throws -> TensorStorage {
      guard let found = values[tensor.place] else {
        throw TensorFlowError(.unimplemented, "the graph has a cycle, so it cannot run op by op")
      }
      return found
    }
    let order = try dependencyOrder(targets + makers(fetches)) { node in
      try node.controlInputs.filter { !given.contains($0.pointer) } + makers(node.inputs)
    }
    for node in order {
      let call = try StoredCall(node.proto(), library: graph.definition(named:))
      let results = try call.make(on: node.inputs.map(value)) { try $0.withOwnName() }
      for (tensor, result) in try zip(node.outputs, results) where values[tensor.place] == nil {
        values[tensor.place] = result
      }
    }
    return try fetches.map { AnyTensor(storage: try value($0)) }
  }
}

extension Node {
  fileprivate var controlInputs: [Node] {
    var found = [OpaquePointer?](repeating: nil, count: Int(TF_OperationNumControlInputs(pointer)))
    TF_OperationGetControlInputs(pointer, &found, Int32(found.count))
    return found.compactMap { $0 }.map { Node($0, in: graph) }
  }
}

extension ErasedVariable {
  fileprivate var hasValue: Bool {
    get throws {
      try (Call("VarIsInitializedOp", on: handle.storage).runForTensor() as Tensor<Bool>).scalar
    }
  }
}

extension FilePath {
  var tensor: Tensor<ByteString> { get throws { try Tensor(ByteString(description)) } }
}
