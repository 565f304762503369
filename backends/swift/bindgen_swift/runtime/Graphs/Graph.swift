internal import CTFSDK

/// A computation that a `Session` runs. Many threads may add to one graph at once.
///
/// A wrapper adds a node, and computes nothing, when it is called inside `build(_:)` or when one
/// of its inputs is part of a graph. Eager tensors among its inputs become constants.
public final class Graph: @unchecked Sendable {
  let pointer: OpaquePointer
  let builder: Locked<GraphBuilder>
  let isFunctionBody: Bool

  /// An empty graph.
  public convenience init() throws {
    try self.init(trace: nil)
  }

  init(trace: Trace?) throws {
    try requireLibrary()
    isFunctionBody = trace != nil
    pointer = TF_NewGraph()
    // As in Python, an op without a shape function has outputs of unknown shape.
    TF_SetRequireShapeInferenceFns(pointer, false)
    builder = Locked(GraphBuilder(graph: pointer, trace: trace))
  }

  deinit { TF_DeleteGraph(pointer) }

  /// Makes the wrappers that `body` calls add their nodes to this graph.
  public func build<Result>(_ body: () throws -> Result) rethrows -> Result {
    try Scope.$current.withValue(.changed { $0.graph = self }, operation: body)
  }

  /// Adds an input, which each run of a session feeds.
  public func placeholder<Scalar>(
    _ scalar: Scalar.Type,
    shape: TensorShape = .unknown,
    name: String? = nil
  ) throws -> Tensor<Scalar> {
    if let name { try requireNodeName(name) }
    let output = try builder.withLock {
      try $0.addPlaceholder(Scalar.dataType, shape: shape, name: name)
    }
    return Tensor(storage: try TensorStorage(output, in: self))
  }

  /// All nodes, in the order in which they were added.
  public var nodes: [Node] {
    var position = 0
    var found: [Node] = []
    while let next = TF_GraphNextOperation(pointer, &position) {
      found.append(Node(next, in: self))
    }
    return found
  }

  public func node(named name: String) throws -> Node {
    try requireCString(name)
    guard let found = TF_GraphOperationByName(pointer, name) else {
      throw TensorFlowError(.notFound, "the graph has no node \(name.debugDescription)")
    }
    return Node(found, in: self)
  }

  /// The tensor with a name such as `MatMul:0`. A node's name alone means its first output.
  public func tensor(named name: String) throws -> AnyTensor {
    let parts = name.split(separator: ":", maxSplits: 1, omittingEmptySubsequences: false)
    let outputs = try node(named: String(parts[0])).outputs
    guard let index = parts.count == 1 ? 0 : Int(parts[1]), outputs.indices.contains(index) else {
      throw TensorFlowError(.notFound, "the graph has no tensor \(name.debugDescription)")
    }
    return outputs[index]
  }

  /// The graph as a serialized `GraphDef`.
  public func serialized() throws -> [UInt8] {
    try readBuffer { TF_GraphToGraphDef(pointer, $0, $1) }
  }

  /// Adds the nodes of a serialized `GraphDef`, with `prefix/` before their names if one is given.
  public func importNodes(from graphDef: [UInt8], prefix: String = "") throws {
    try requireCString(prefix)
    let options = TF_NewImportGraphDefOptions()
    defer { TF_DeleteImportGraphDefOptions(options) }
    TF_ImportGraphDefOptionsSetPrefix(options, prefix)
    try graphDef.withUnsafeBytes { bytes in
      var buffer = TF_Buffer(data: bytes.baseAddress, length: bytes.count, data_deallocator: nil)
      try builder.withLock { _ in
        try withStatus { TF_GraphImportGraphDef(pointer, &buffer, options, $0) }
      }
    }
  }
}

extension Graph {
  /// A function of this graph's library, traced here or imported.
  func definition(named name: String) throws -> FunctionDefinition? {
    try builder.withLock { try $0.definition(named: name) }
  }

  /// The output that stands for `tensor` in this graph.
  func resolve(_ tensor: TensorStorage) throws -> TF_Output {
    tensor.graph === self ? tensor.output : try builder.withLock { try $0.adopt(tensor) }
  }

  func add(_ request: Request, definition: OpDefinition, scope: Scope) throws -> Node {
    let op = request.op.description
    let name = scope.namePrefix + (scope.nodeName ?? String(op.map { $0 == ">" ? "_" : $0 }))
    var spec = NodeSpec(op: op, name: name, device: scope.device)
    spec.dependencies = try scope.dependencies.map { try requireMember($0).pointer }
    var rest = try request.inputs.map(resolve)[...]
    if !definition.hasReferences, spec.op != "Identity" {
      rest = try rest.map { try value(of: $0, after: spec.dependencies) }[...]
    }
    for argument in request.arguments {
      let outputs = Array(rest.prefix(argument.count))
      spec.inputs.append(argument.isList ? .list(outputs) : .single(outputs[0]))
      rest.removeFirst(argument.count)
    }
    spec.attributes = request.attributes.map { ($0.name.description, $0.value) }
    spec.functions = request.functionAttributes.flatMap {
      $0.functions.compactMap { $0.definition }
    }
    spec.traits = FunctionTraits(of: request, definition, calling: spec.functions)
    // A branch or a loop that stays one node has all of its ops on one device.
    if request.canBeLowered(definition), Setup.mayHaveSeveralDevices {
      spec.attributes.append(("_lower_using_switch_merge", .bool(true)))
      // The rounds of a lowered loop may overlap, and their effects must not.
      if definition.attribute("parallel_iterations") != nil,
        spec.functions.contains(where: { $0.traits.isStateful })
      {
        spec.attributes.removeAll { $0.name == "parallel_iterations" }
        spec.attributes.append(("parallel_iterations", .int(1)))
      }
    }
    return Node(try builder.withLock { try $0.add(spec) }, in: self)
  }

  /// Reads a ref through an Identity node, so that the op and its gradient see one value.
  private func value(of output: TF_Output, after dependencies: [OpaquePointer]) throws -> TF_Output
  {
    guard TF_OperationOutputType(output) > Limit.refOffset else { return output }
    let spec = NodeSpec(op: "Identity", inputs: [.single(output)], dependencies: dependencies)
    return TF_Output(oper: try builder.withLock { try $0.add(spec) }, index: 0)
  }

  /// TensorFlow accepts a node of another graph, and then fails or crashes much later.
  func requireMember(_ node: Node?) throws -> Node {
    guard let node else { throw invalidArgument("an eager value is not part of the graph") }
    guard node.graph === self else {
      throw invalidArgument("\(node.name) belongs to another graph")
    }
    return node
  }

  func requireOutput(_ tensor: any TensorProtocol) throws -> TF_Output {
    _ = try requireMember(tensor.node)
    return tensor.storage.output
  }
}
