/// Adds nodes for the derivatives of the sum of `outputs`, and returns one for each of `inputs`.
///
/// It works in a graph and in a traced closure. `seeds`, one for each output, weigh the sum. For a
/// variable, pass its handle or the value that was read from it.
/// Throws if an op on the way has no gradient, or if the outputs do not depend on an input.
public func gradients(
  of outputs: [any TensorProtocol],
  withRespectTo inputs: [any TensorProtocol],
  seeds: [any TensorProtocol]? = nil
) throws -> [AnyTensor] {
  if let tensor = (outputs + inputs).first(where: { !$0.dataType.carriesGradient }) {
    throw invalidArgument("a tensor of type \(tensor.dataType) has no gradient")
  }
  return try inGraph(outputs, inputs, seeds) {
    try $0.connected().compactMap { try $0.dense() }.map { AnyTensor(storage: $0) }
  }
}

/// The same, with nil for an input that the outputs do not depend on.
public func gradientsIfAny(
  of outputs: [any TensorProtocol],
  withRespectTo inputs: [any TensorProtocol],
  seeds: [any TensorProtocol]? = nil
) throws -> [AnyTensor?] {
  try inGraph(outputs, inputs, seeds) {
    try $0.map { try $0.dense().map { AnyTensor(storage: $0) } }
  }
}

/// The derivatives of the sum of one output, for inputs of one type.
public func gradients<Scalar>(
  of output: some TensorProtocol,
  withRespectTo inputs: [Tensor<Scalar>]
) throws -> [Tensor<Scalar>] {
  try gradients(of: [output], withRespectTo: inputs).map { try $0.typed() }
}

/// The same for variables, whose gradients may be sparse.
public func gradients<Scalar>(
  of output: some TensorProtocol,
  withRespectTo variables: [Variable<Scalar>]
) throws -> [VariableGradient<Scalar>] {
  try inGraph([output], variables.map { $0.handle }, nil) {
    try $0.connected().map(VariableGradient.init)
  }
}

/// Puts the nodes between the inputs and the outputs on a tape, as if they had just been called.
private func inGraph<Result>(
  _ outputs: [any TensorProtocol], _ inputs: [any TensorProtocol], _ seeds: [any TensorProtocol]?,
  then finish: ([RuleValue]) throws -> Result
) throws -> Result {
  guard let graph = outputs.lazy.compactMap({ $0.node?.graph }).first else {
    throw invalidArgument(
      "gradients need outputs that are part of a graph or a traced closure; "
        + "for eager ops, use valueWithGradient")
  }
  func resolved(_ tensor: any TensorProtocol) throws -> TensorStorage {
    try TensorStorage(graph.resolve(tensor.storage), in: graph)
  }
  let weights = try RuleValue.seeds(seeds, for: outputs)
  let (targets, sources) = try (outputs.map(resolved), inputs.map(resolved))
  let tape = Tape(watching: sources)
  let nodes = try dependencyOrder(targets.compactMap { $0.node }) {
    try $0.inputs.compactMap { $0.node }
  }
  for node in nodes {
    let inputs = try node.inputs.map { $0.storage }
    guard tape.tracks(anyOf: inputs) else { continue }
    let call = try StoredCall(node.proto(), library: graph.definition(named:))
    var request = try call.request(on: inputs)
    if graph.isFunctionBody, call.definition.facts.runsFunctions {
      try requireUnchanged(inputs.filter { $0.dataType == .resource }, after: node)
    }
    try tape.record(&request, call.definition, outputs: node.outputs.map { $0.storage })
  }
  return try graph.build {
    try finish(tape.gradients(of: targets, seeds: weights, for: sources, isLastUse: true))
  }
}

/// The gradient of a call reads its variables again, which in a function comes after all so far.
private func requireUnchanged(_ resources: [TensorStorage], after node: Node) throws {
  guard !resources.isEmpty else { return }
  let keys = Set(resources.map(TensorKey.init))
  for later in node.graph.nodes.drop(while: { $0 != node }).dropFirst() {
    let inputs = try later.inputs.map { $0.storage }
    guard inputs.contains(where: { keys.contains(TensorKey($0)) }) else { continue }
    let call = try StoredCall(later.proto(), library: node.graph.definition(named:))
    let changed = try call.request(on: inputs).changedInputs(call.definition)
    if changed.contains(where: { keys.contains(TensorKey(inputs[$0])) }) {
      throw changedSince(node.op)
    }
  }
}
