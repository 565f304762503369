/// The state of one call. A thread reuses it, so a call allocates little beyond its results.
final class Workspace {
  // Only one call at a time holds a workspace, so the dynamic checks would only cost time.
  @exclusivity(unchecked) var request = Request()
  @exclusivity(unchecked) private(set) var outputs: [TensorStorage] = []
  /// The node that the call added to a graph.
  @exclusivity(unchecked) private(set) var node: Node?
  @exclusivity(unchecked) private var outputsTaken = 0
  @exclusivity(unchecked) private var executor: EagerExecutor?
  /// By the address of the op's name, which is quicker to look up than its text.
  @exclusivity(unchecked) private var definitions: [UnsafePointer<UInt8>: OpDefinition] = [:]

  func run(singles: Int, lists: [Int]) throws {
    do {
      if let failure = request.failure { throw failure }
      try dispatch(outputCount: total(singles, lists))
    } catch let error as TensorFlowError {
      throw TensorFlowError(error.code, error.message, op: request.op.description)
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
    let definition = try definition()
    let bound = request.functionAttributes.isEmpty ? nil : try request.bindFunctions()
    try request.describeLists()
    let scope = Scope.current
    let graph = scope?.graph ?? request.graphOfInputs
    request.nameResource(isEager: graph == nil)
    try definition.validate(&request)

    if let graph {
      if let bound { try graph.include(bound.definitions) }
      let added = try graph.add(request, definition: definition, scope: scope ?? Scope())
      outputs = try added.outputs.map { $0.storage }
      node = added
      return
    }
    guard !definition.hasReferences else {
      throw TensorFlowError(.failedPrecondition, "an op with ref arguments runs only in a graph")
    }
    if executor == nil { executor = try EagerExecutor() }
    if let bound { try executor?.register(bound.definitions) }
    let count = outputCount + (bound?.surplusOutputs ?? 0)
    try executor?.execute(&request, device: scope?.device, outputCount: count, into: &outputs)
  }

  private func definition() throws -> OpDefinition {
    let key = request.op.utf8Start
    if let known = definitions[key] { return known }
    let found = try OpDefinition(request.op.description, in: Graph())
    definitions[key] = found
    return found
  }
}
