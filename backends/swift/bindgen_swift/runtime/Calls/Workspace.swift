/// The state of one call. A thread reuses it, so a call allocates little beyond its results.
final class Workspace {
  var request = Request()
  private(set) var outputs: [TensorStorage] = []
  /// The node that the call added to a graph.
  private(set) var node: Node?
  private var outputsTaken = 0
  /// By the address of the op's name, which is quicker to look up than its text.
  private var knownOps: [UnsafePointer<CChar>: KnownOp] = [:]
  /// The thread's next idle workspace. It has several once a kernel or a closure has called an op.
  var nextIdle: Workspace?

  /// Without `singles`, the op's definition gives the number of outputs.
  func run(singles: Int?, lists: [Int]) throws {
    let op = request.op
    do {
      if let failure = request.failure { throw failure }
      try dispatch(&request, into: &outputs, outputCount: singles.map { try total($0, lists) })
    } catch let error as TensorFlowError {
      throw TensorFlowError(error.code, error.message, op: op.description)
    }
  }

  func takeOutputs(_ count: Int) throws -> Range<Int> {
    let start = outputsTaken
    guard count >= 0, count <= outputs.count - start else {
      let message = "the op has only \(outputs.count) outputs"
      throw TensorFlowError(.invalidArgument, message, op: request.op.description)
    }
    outputsTaken = start + count
    return start..<start + count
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
      guard length >= 0, length <= Limit.maxOutputs - sum else {
        throw invalidArgument("an output list cannot hold \(length) tensors")
      }
      return sum + length
    }
    return try lists.reduce(add(0, singles), add)
  }

  // The request and the outputs are passed along, since Swift checks each use of a property.
  private func dispatch(
    _ request: inout Request, into outputs: inout [TensorStorage], outputCount: Int?
  ) throws {
    var known = try knownOp(request.op)
    try known.definition.validateInputs(&request)
    let hasFunctions = !request.functionAttributes.isEmpty
    let surplus = hasFunctions ? try request.bindFunctions(known.definition) : 0
    if known.definition.hasInputLists { try request.describeLists(known.definition) }
    let scope = Scope.current
    let graph = scope?.graph ?? request.graphOfInputs
    if request.unnamedResource != nil {
      try request.nameResource(known.definition.facts, in: graph)
      known = try knownOp(request.op)
    }
    let definition = known.definition
    try definition.validateAttributes(&request)

    let tapes = scope?.tapes.filter { $0.tracks(anyOf: request.inputs) } ?? []
    // On a tape, the ops of a function are recorded one by one, with the values that they had.
    if !tapes.isEmpty, graph?.isFunctionBody != false, let body = request.inlinedBody(definition) {
      outputs = try body.replay(on: request.inputs)
      return
    }
    let count =
      try outputCount.map { $0 + surplus }
      ?? total(0, definition.outputs.map { try definition.size(of: $0, given: request.attributes) })
    if definition.facts.needsHelpers {
      try runWithHelpers(
        &request, into: &outputs, known, in: graph, scope: scope ?? Scope(), outputCount: count)
    } else {
      try perform(&request, into: &outputs, known, in: graph, scope: scope, outputCount: count)
    }
    for tape in tapes { try tape.record(&request, definition, outputs: outputs) }
    if surplus > 0 { outputs.removeLast(surplus) }
  }

  /// Runs the op between the checks and the copies that its facts ask for.
  private func runWithHelpers(
    _ request: inout Request, into outputs: inout [TensorStorage], _ known: KnownOp,
    in graph: Graph?, scope: Scope, outputCount: Int
  )
    throws
  {
    let (facts, inputs) = (known.definition.facts, request.inputs)
    var scope = scope
    if !request.isReplayed {
      scope.dependencies += try Checks.run(for: request, known.definition, in: graph)
    }
    for place in facts.copiedInputs.flatMap(request.places(ofInput:)) {
      request.inputs[place] = try inputs[place].unshared(in: graph)
    }
    try perform(&request, into: &outputs, known, in: graph, scope: scope, outputCount: outputCount)
    request.inputs = inputs
    guard !facts.copiedOutputs.isEmpty else { return }
    var start = 0
    for (position, output) in known.definition.outputs.enumerated() {
      let end = try start + known.definition.size(of: output, given: request.attributes)
      for place in start..<end where facts.copiedOutputs.contains(position) {
        outputs[place] = try outputs[place].unshared(in: graph)
      }
      start = end
    }
  }

  private func perform(
    _ request: inout Request, into outputs: inout [TensorStorage], _ known: KnownOp,
    in graph: Graph?, scope: Scope?, outputCount: Int
  ) throws {
    var standIn: StandIn?
    if let graph {
      let added = try graph.add(request, definition: known.definition, scope: scope ?? Scope())
      outputs = try added.outputs.map { $0.storage }
      node = added
    } else {
      standIn = try execute(
        &request, into: &outputs, known, device: scope?.device, outputCount: outputCount)
    }
    if request.inputs.contains(where: { $0.reach != nil })
      || outputs.contains(where: { $0.dataType == .resource })
    {
      try Reach.follow(request, known.definition, to: outputs, madeBy: standIn)
    }
  }

  /// Returns the function that ran in the op's place, if one did.
  private func execute(
    _ request: inout Request, into outputs: inout [TensorStorage], _ known: KnownOp,
    device: String?, outputCount: Int
  ) throws -> StandIn? {
    let definition = known.definition
    guard !definition.hasReferences else {
      throw TensorFlowError(.failedPrecondition, "an op with ref arguments runs only in a graph")
    }
    let executor = try known.executor()
    let isRepeat = device == nil && executor.repeats(&request)
    if !isRepeat, let standIn = try StandIn.needed(for: &request, definition) {
      outputs = try executor.executeOnce(
        standIn.name, attributes: standIn.attributes, inputs: request.inputs, device: device,
        mayBlock: definition.facts.mayBlock, outputCount: outputCount)
      return standIn
    }
    if definition.facts.mayBlock, withUnsafeCurrentTask(body: { $0 != nil }) {
      outputs = try executor.executeOnce(
        request.op.cString, attributes: request.attributes, inputs: request.inputs, device: device,
        mayBlock: true, outputCount: outputCount)
    } else {
      try executor.execute(
        &request, isRepeat: isRepeat, device: device, outputCount: outputCount, into: &outputs)
    }
    return nil
  }

  private func knownOp(_ op: Name) throws -> KnownOp {
    if let known = knownOps[op.cString] { return known }
    let found = KnownOp(try OpDefinition.named(op.description))
    knownOps[op.cString] = found
    return found
  }
}

private final class KnownOp {
  let definition: OpDefinition
  /// Nil until the op runs eagerly, so that building a graph starts no eager context.
  private var made: EagerExecutor?

  init(_ definition: OpDefinition) { self.definition = definition }

  func executor() throws -> EagerExecutor {
    if let made { return made }
    let executor = try EagerExecutor()
    made = executor
    return executor
  }
}

extension TensorStorage {
  fileprivate func unshared(in graph: Graph?) throws -> TensorStorage {
    guard !dataType.isHandle else { return self }
    return try asHelper(in: graph) { try Call("DeepCopy", on: self).runForStorage() }
  }
}
