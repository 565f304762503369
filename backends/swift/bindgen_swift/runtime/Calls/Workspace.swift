/// The state of one call. A thread reuses it, so a call allocates little beyond its results.
final class Workspace {
  // Only one call at a time holds a workspace, so the dynamic checks would only cost time.
  @exclusivity(unchecked) var request = Request()
  @exclusivity(unchecked) private(set) var outputs: [TensorStorage] = []
  /// The node that the call added to a graph.
  @exclusivity(unchecked) private(set) var node: Node?
  @exclusivity(unchecked) private var outputsTaken = 0
  /// By the address of the op's name, which is quicker to look up than its text.
  @exclusivity(unchecked) private var knownOps: [UnsafePointer<UInt8>: KnownOp] = [:]
  /// The thread's next idle workspace. It has several once a kernel or a closure has called an op.
  @exclusivity(unchecked) var nextIdle: Workspace?

  func run(singles: Int, lists: [Int]) throws {
    let op = request.op
    do {
      if let failure = request.failure { throw failure }
      try dispatch(outputCount: total(singles, lists))
    } catch let error as TensorFlowError {
      throw TensorFlowError(error.code, error.message, op: op.description)
    }
  }

  func takeOutputs(_ count: Int) throws -> Range<Int> {
    guard count >= 0, count <= outputs.count - outputsTaken else {
      let message = "the op has only \(outputs.count) outputs"
      throw TensorFlowError(.invalidArgument, message, op: request.op.description)
    }
    defer { outputsTaken += count }
    return outputsTaken..<outputsTaken + count
  }

  func recycle() {
    request.clear()
    outputs.removeAll(keepingCapacity: true)
    outputsTaken = 0
    node = nil
    IdleWorkspace.keep(self)
  }

  private func total(_ singles: Int, _ lists: [Int]) throws -> Int {
    func add(_ sum: Int, _ length: Int) throws -> Int {
      // The C API counts outputs in 32 bits.
      guard length >= 0, length <= Int(Int32.max) - sum else {
        throw invalidArgument("an output list cannot hold \(length) tensors")
      }
      return sum + length
    }
    return try lists.reduce(add(0, singles), add)
  }

  private func dispatch(outputCount: Int) throws {
    let bound = request.functionAttributes.isEmpty ? nil : try request.bindFunctions()
    try request.describeLists()
    let scope = Scope.current
    let graph = scope?.graph ?? request.graphOfInputs
    if let attribute = request.unnamedResource { request.nameResource(attribute, in: graph) }
    let known = try knownOp()
    let definition = known.definition
    try definition.validate(&request)
    if definition.role == .overwritesInputs { try request.copyOverwrittenInputs(in: graph) }

    if let graph {
      if let bound { try graph.include(bound.definitions) }
      let added = try graph.add(request, definition: definition, scope: scope ?? Scope())
      outputs = try added.outputs.map { $0.storage }
      node = added
      if definition.role == .readsVariable { try request.inputs[0].assertValue(in: graph) }
    } else {
      try execute(known, bound, device: scope?.device, outputCount: outputCount)
    }
    if definition.role == .lendsOutputs { outputs = try outputs.map { try $0.unshared(in: graph) } }
  }

  private func execute(
    _ known: KnownOp, _ bound: BoundFunctions?, device: String?, outputCount: Int
  ) throws {
    let definition = known.definition
    guard !definition.hasReferences else {
      throw TensorFlowError(.failedPrecondition, "an op with ref arguments runs only in a graph")
    }
    if known.executor == nil { known.executor = try EagerExecutor() }
    if let bound { try known.executor?.register(bound.definitions) }
    let count = outputCount + (bound?.surplusOutputs ?? 0)
    for index in request.inputs.indices where index > 0 || definition.role != .usesQueue {
      request.inputs[index].queueOwner?.abandon()
    }
    try known.executor?.execute(&request, device: device, outputCount: count, into: &outputs)
    if definition.role == .readsVariable {
      try outputs.first?.requireValue(readFrom: request.inputs[0])
    } else if definition.role == .makesQueue, request.unnamedResource != nil {
      for handle in outputs { handle.queueOwner = try QueueOwner(handle) }
    }
  }

  private func knownOp() throws -> KnownOp {
    let key = request.op.utf8Start
    if let known = knownOps[key] { return known }
    let found = KnownOp(try OpDefinition(request.op.description, in: Graph()))
    knownOps[key] = found
    return found
  }
}

private final class KnownOp {
  let definition: OpDefinition
  /// Nil until the op runs eagerly, so that building a graph starts no eager context.
  @exclusivity(unchecked) var executor: EagerExecutor?

  init(_ definition: OpDefinition) { self.definition = definition }
}
