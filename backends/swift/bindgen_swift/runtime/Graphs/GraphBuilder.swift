internal import CTFSDK

/// All that is needed to add one node.
struct NodeSpec {
  enum Input {
    case single(TF_Output)
    case list([TF_Output])
  }

  let op: String
  var name: String?
  var device: String?
  var inputs: [Input] = []
  var attributes: [(name: String, value: AttributeValue)] = []
  var dependencies: [OpaquePointer] = []
  /// Those that the attributes name.
  var functions: [FunctionDefinition] = []
  var traits = FunctionTraits()
}

/// What a graph records while it is the body of a function.
struct Trace {
  /// Tensors from outside, each with the placeholder that stands for it.
  var captures: [(tensor: TensorStorage, placeholder: TF_Output)] = []
  /// The functions that the body refers to, directly or not.
  var functions: [FunctionDefinition] = []
  var traits = FunctionTraits()
  /// Stateful nodes are chained, so that they all run, and in the order in which they were written.
  var lastStatefulNode: OpaquePointer?
}

/// The mutable half of a `Graph`, which keeps it behind a lock.
struct GraphBuilder {
  private struct Adoption {
    /// Once this is gone, another tensor may have its address.
    weak var source: TensorStorage?
    let output: TF_Output
  }

  /// The `MetaGraphDef` that the graph was loaded from, if any.
  var metaGraph: [UInt8] = []
  private let graph: OpaquePointer
  private var trace: Trace?
  private var isSealed = false
  private var nameCounts: [String: Int] = [:]
  private var adoptions: [ObjectIdentifier: Adoption] = [:]
  private var library: [String: FunctionDefinition] = [:]
  /// The position of the last node known to overwrite no input.
  private var lastHarmlessNode = 0

  init(graph: OpaquePointer, trace: Trace?) {
    self.graph = graph
    self.trace = trace
  }

  /// Ends the tracing of a function. Nodes added later would never run, so they are refused.
  mutating func seal() -> Trace {
    defer { trace = nil }
    isSealed = true
    return trace ?? Trace()
  }

  /// A session inlines calls, and would let the users of a result run before the call's effects.
  mutating func delayUntilEffects(_ output: TF_Output) throws -> TF_Output {
    guard let effect = trace?.lastStatefulNode, effect != output.oper else { return output }
    let spec = NodeSpec(op: "Identity", inputs: [.single(output)], dependencies: [effect])
    return TF_Output(oper: try add(spec), index: 0)
  }

  /// Whether a node, imported ones included, may write to the memory of a feed.
  mutating func hasOverwritingNode() -> Bool {
    var position = lastHarmlessNode
    while let node = TF_GraphNextOperation(graph, &position) {
      let facts = OpFacts.of(String(cString: TF_OperationOpType(node)))
      if !facts.copiedInputs.isEmpty { return true }
      lastHarmlessNode = position
    }
    return false
  }

  mutating func definition(named name: String) throws -> FunctionDefinition? {
    if library[name] == nil, TF_GraphNumFunctions(graph) > library.count {
      let saved = try SavedGradient.all(in: metaGraph)
      library.merge(try FunctionDefinition.library(of: graph, saved: saved)) { traced, _ in traced }
    }
    return library[name]
  }

  private mutating func include(_ functions: [FunctionDefinition]) throws {
    for function in functions where library[function.name] == nil {
      library[function.name] = function
      try include(function.callees)
      try withStatus { TF_GraphCopyFunction(graph, function.pointer, nil, $0) }
      trace?.functions.append(function)
    }
  }

  /// Brings in a tensor from outside: as a capture in a function, and otherwise as a constant.
  mutating func adopt(_ tensor: TensorStorage) throws -> TF_Output {
    let key = ObjectIdentifier(tensor)
    if let known = adoptions[key], known.source != nil { return known.output }
    let output: TF_Output
    if trace != nil {
      output = try addPlaceholder(
        tensor.dataType, shape: tensor.dataType.isHandle ? .unknown : tensor.shape, name: "capture")
      trace?.captures.append((tensor, output))
    } else if let name = tensor.name {
      throw invalidArgument("\(name) belongs to another graph")
    } else {
      output = try addConstant(tensor)
    }
    adoptions[key] = Adoption(source: tensor, output: output)
    return output
  }

  mutating func addConstant(_ tensor: TensorStorage) throws -> TF_Output {
    let value = AttributeValue.tensor(AnyTensor(storage: tensor))
    let spec = NodeSpec(
      op: "Const", attributes: [("dtype", .type(tensor.dataType)), ("value", value)])
    return TF_Output(oper: try add(spec), index: 0)
  }

  mutating func addPlaceholder(_ type: DataType, shape: TensorShape, name: String?) throws
    -> TF_Output
  {
    let spec = NodeSpec(
      op: "Placeholder", name: name, attributes: [("dtype", .type(type)), ("shape", .shape(shape))])
    return TF_Output(oper: try add(spec), index: 0)
  }

  mutating func add(_ spec: NodeSpec) throws -> OpaquePointer {
    if isSealed { throw invalidArgument("a tensor escaped from the closure that was traced") }
    try include(spec.functions)
    // Only finishing frees a description, so all that can throw comes before it is made.
    let attributes = try spec.attributes.map { ($0.name, try $0.value.serialized()) }
    let name = uniqueName(spec.name ?? spec.op)
    var dependencies = spec.dependencies
    if spec.traits.isStateful, let last = trace?.lastStatefulNode { dependencies.append(last) }

    let node: OpaquePointer = try withStatus { status in
      let description = TF_NewOperation(graph, spec.op, name)
      if let device = spec.device { TF_SetDevice(description, device) }
      for input in spec.inputs {
        switch input {
        case .single(let output): TF_AddInput(description, output)
        case .list(let outputs): TF_AddInputList(description, outputs, Int32(outputs.count))
        }
      }
      for dependency in dependencies { TF_AddControlInput(description, dependency) }
      for (name, proto) in attributes {
        TF_SetAttrValueProto(description, name, proto, proto.count, status)
      }
      return TF_FinishOperation(description, status)
    }!
    if spec.traits.isStateful { trace?.lastStatefulNode = node }
    trace?.traits.add(spec.traits, size: attributes.reduce(0) { $0 + $1.1.count })
    return node
  }

  private mutating func uniqueName(_ wanted: String) -> String {
    var name = wanted
    while TF_GraphOperationByName(graph, name) != nil {
      nameCounts[wanted, default: 0] += 1
      name = "\(wanted)_\(nameCounts[wanted, default: 0])"
    }
    return name
  }
}
