// Replaying a function makes the calls of its nodes one by one, wherever a wrapper's call would go.
extension FunctionDefinition {
  /// Runs the whole body, with its effects in their order.
  func replay(on arguments: [TensorStorage]) throws -> [TensorStorage] {
    let body = try body()
    let roots = body.effects + body.results.compactMap { $0.node }
    let order = dependencyOrder(roots) {
      body.nodes[$0].waitsFor + body.nodes[$0].inputs.compactMap { $0.node }
    }
    return try run(body, order, on: arguments, results: body.results) { node, inputs in
      try body.nodes[node].call.make(on: inputs) { try $0.withOwnName() }
    }
  }

  /// The same function, under a name that follows from its content.
  func withOwnName() throws -> FunctionDefinition {
    guard isImported else { return self }
    return try variants.memo(.renamed) { try retraced(inputTypes) { try replay(on: $0) } }
  }

  /// Computes all results again, as one round of a loop did.
  func recompute(on arguments: [TensorStorage]) throws -> [TensorStorage] {
    guard try body().changedArguments.isEmpty else {
      throw unrepeatable("a loop that changes a variable")
    }
    return try recompute(Array(outputTypes.indices), on: arguments, changed: [])
  }

  /// Computes some results again, without effects. `changed` are resources that callers change.
  func recompute(_ wanted: [Int], on arguments: [TensorStorage], changed: Set<Int>) throws
    -> [TensorStorage]
  {
    let body = try body()
    let changed = changed.union(body.changedArguments)
    let results = wanted.map { body.results[$0] }
    let order = dependencyOrder(results.compactMap { $0.node }) {
      body.nodes[$0].inputs.compactMap { $0.node }
    }
    let needed = Set(results + order.flatMap { body.nodes[$0].inputs })

    return try run(body, order, on: arguments, results: results) { index, inputs in
      let node = body.nodes[index]
      let definition = node.call.definition
      let unstable = inputs.indices.filter { place in
        inputs[place].dataType == .resource
          && body.argument(behind: node.inputs[place]).map(changed.contains) ?? !changed.isEmpty
      }
      if let callee = try node.call.request(on: inputs).inlinedBody(definition) {
        let used = callee.outputTypes.indices.filter {
          needed.contains(.init(node: index, index: $0))
        }
        let values = try callee.recompute(used, on: inputs, changed: Set(unstable))
        let byPlace = Dictionary(uniqueKeysWithValues: zip(used, values))
        return callee.outputTypes.indices.map { byPlace[$0] }
      }
      if definition.isStateful, !definition.facts.runsFunctions {
        guard definition.facts.readsOnly else { throw unrepeatable("\(definition.name)") }
        guard unstable.isEmpty else { throw unrepeatable("a variable that the function changes") }
      }
      return try node.call.make(on: inputs) { function in
        let offset = inputs.count - function.inputTypes.count
        return try function.pure(changed: Set(unstable.map { $0 - offset }))
      }
    }
  }

  /// A function like this one, with the body that `trace` makes.
  func retraced(_ types: [DataType], _ trace: ([TensorStorage]) throws -> [TensorStorage]) throws
    -> FunctionDefinition
  {
    try FunctionDefinition.trace(types, gradient: gradient, trace).definition
  }

  private func pure(changed: Set<Int>) throws -> FunctionDefinition {
    guard traits.isStateful else { return self }
    return try variants.memo(.pure(changed: changed)) {
      try retraced(inputTypes) {
        try recompute(Array(outputTypes.indices), on: $0, changed: changed)
      }
    }
  }

  private func run(
    _ body: FunctionBody, _ order: [Int], on arguments: [TensorStorage],
    results: [FunctionBody.Port], _ call: (Int, [TensorStorage]) throws -> [TensorStorage?]
  ) throws -> [TensorStorage] {
    guard arguments.elementsEqual(inputTypes, by: { $0.dataType == $1 }) else {
      throw invalidArgument(
        "\(name) takes \(inputTypes.listed), not \(arguments.map { $0.dataType }.listed)")
    }
    var values = [[TensorStorage?]](repeating: [], count: body.nodes.count)
    func value(_ port: FunctionBody.Port) throws -> TensorStorage {
      guard let node = port.node else { return arguments[port.index] }
      guard port.index < values[node].count, let value = values[node][port.index] else {
        throw TensorFlowError(.unimplemented, "\(name) has a cycle, so it cannot run op by op")
      }
      return value
    }
    // A function whose inputs are in a graph has all of its nodes there, under their own names.
    let scope = Scope.changed {
      $0.graph = $0.graph ?? arguments.lazy.compactMap { $0.graph }.first
      $0.nodeName = nil
    }
    try Scope.$current.withValue(scope) {
      for node in order { values[node] = try call(node, body.nodes[node].inputs.map(value)) }
    }
    return try results.map(value)
  }
}

extension StoredCall {
  /// Makes the call, with what `replace` gives for each of its functions.
  func make(
    on inputs: [TensorStorage], replace: (FunctionDefinition) throws -> FunctionDefinition
  ) throws -> [TensorStorage] {
    guard !definition.facts.isControlFlow else {
      throw TensorFlowError(
        .unimplemented, "a function with \(definition.name) cannot run op by op")
    }
    if let overridden {
      var plain = self
      plain.overridden = nil
      return try SavedGradient.refusing(overridden, definition, on: inputs) {
        try plain.make(on: $0, replace: replace)
      }
    }
    if definition.name == "Identity", device.isEmpty { return inputs }
    var request = try request(on: inputs)
    if definition.name == "Const", case .tensor(let value) = request.attribute("value") {
      return [try value.storage.inScope()]
    }
    for index in functions.indices {
      request.functionAttributes[index].functions = try functions[index].functions.map { function in
        try function.definition.map { Function(try replace($0)) } ?? function
      }
    }
    func run() throws -> [TensorStorage] {
      let call = Call(named: request.op)
      call.workspace.request = request
      return try call.runForAll()
    }
    return try device.isEmpty ? run() : withDevice(device, run)
  }
}

private func unrepeatable(_ what: String) -> TensorFlowError {
  TensorFlowError(
    .unimplemented,
    "the gradient of a branch, a loop or a graph's call computes its function again, and \(what) "
      + "would give another value; move it out of the function, and pass its value in")
}
