internal import CTFSDK

/// How an op hands a function the tensors that its closure captured.
public enum CaptureRoute: Sendable {
  /// The op passes none on, so captured values become constants.
  case constants
  /// At the end of the input list whose types this attribute holds.
  case input(StaticString)
  /// As `input`, for a loop body, which must also return them for the next round.
  case loop(StaticString)

  fileprivate var typesAttribute: StaticString? {
    switch self {
    case .constants: nil
    case .input(let name), .loop(let name): name
    }
  }

  fileprivate var isLoop: Bool {
    if case .loop = self { true } else { false }
  }
}

struct FunctionAttribute {
  let name: StaticString
  let functions: [Function]
  let isList: Bool
  let route: CaptureRoute

  fileprivate func feeds(from typesAttribute: StaticString) -> Bool {
    route.typesAttribute?.matches(typesAttribute.cString) ?? false
  }
}

struct BoundFunctions {
  /// What TensorFlow must know before it runs the op.
  var definitions: [FunctionDefinition] = []
  /// The captures that a loop returns after the caller's own values.
  var surplusOutputs = 0
}

extension Request {
  /// Turns functions into attribute values, and their captures into inputs.
  mutating func bindFunctions() throws -> BoundFunctions {
    try requireCallTypes()
    var bound = BoundFunctions()
    var passed = [[TensorStorage]](repeating: [], count: functionAttributes.count)
    var end = 0
    for (index, argument) in arguments.enumerated() {
      end += argument.count
      guard case .mixed(let typesAttribute) = argument.kind else { continue }
      // Functions that share a list, as the branches of If do, all receive the captures of all.
      let users = functionAttributes.indices.filter {
        functionAttributes[$0].feeds(from: typesAttribute)
      }
      var seen: Set<ObjectIdentifier> = []
      let captures = users.flatMap { functionAttributes[$0].functions }.flatMap { $0.captures }
        .filter { seen.insert(ObjectIdentifier($0)).inserted }
      for user in users { passed[user] = captures }
      if let body = users.first(where: { functionAttributes[$0].route.isLoop }) {
        try requireLoopTypes(functionAttributes[body], state: inputs[(end - argument.count)..<end])
        bound.surplusOutputs += captures.count
        padOutputShapes(by: captures.count)
      }
      inputs.insert(contentsOf: captures, at: end)
      arguments[index].count += captures.count
      end += captures.count
    }

    for (attribute, captures) in zip(functionAttributes, passed) {
      let functions = try attribute.functions.map {
        try $0.adapted(toReceive: captures, returningThem: attribute.route.isLoop)
      }
      bound.definitions += functions.flatMap { $0.definitions }
      let names = functions.map { $0.name }
      set(attribute.name, attribute.isList ? .functions(names) : .function(names[0]))
    }
    return bound
  }

  private func requireLoopTypes(_ body: FunctionAttribute, state: ArraySlice<TensorStorage>) throws
  {
    let types = state.map { $0.dataType }
    for function in body.functions
    where !function.definitions.isEmpty && function.outputTypes != types {
      throw invalidArgument(
        "\(body.name) must return \(types.listed), not \(function.outputTypes.listed)")
    }
  }

  /// These ops would make up an empty tensor for each output that their function lacks.
  private func requireCallTypes() throws {
    guard op.matches("PartitionedCall") || op.matches("StatefulPartitionedCall"),
      let function = functionAttributes.first?.functions.first, !function.definitions.isEmpty,
      let index = indexOfAttribute("Tout"), case .types(let types) = attributes[index].value,
      types != function.outputTypes
    else { return }
    throw invalidArgument(
      "the function returns \(function.outputTypes.listed), not \(types.listed)")
  }

  private mutating func padOutputShapes(by count: Int) {
    guard let index = indexOfAttribute("output_shapes"),
      case .shapes(let shapes) = attributes[index].value, !shapes.isEmpty
    else { return }
    attributes[index].value = .shapes(shapes + repeatElement(.unknown, count: count))
  }
}

extension Function {
  /// A function that takes `passed` after its inputs. Other captures become constants.
  fileprivate func adapted(toReceive passed: [TensorStorage], returningThem: Bool) throws
    -> Function
  {
    if captures.elementsEqual(passed, by: ===), passed.isEmpty || !returningThem { return self }
    guard let definition = definitions.last else {
      throw invalidArgument("\(name) is given by name, so it cannot share an op with captures")
    }
    let slots = Dictionary(
      uniqueKeysWithValues: zip(passed.map(ObjectIdentifier.init), inputTypes.count...))
    return try Function(inputTypes: inputTypes + passed.map { $0.dataType }) { graph, inputs in
      let own = try captures.map { capture in
        if let slot = slots[ObjectIdentifier(capture)] { return inputs[slot].storage.output }
        guard capture.graph == nil, !capture.dataType.isHandle else {
          throw invalidArgument("this op's function can capture only eager values, and no handles")
        }
        return try graph.builder.withLock { try $0.addConstant(capture) }
      }
      let arguments = inputs.prefix(inputTypes.count).map { $0.storage.output } + own
      let spec = NodeSpec(
        op: name, inputs: arguments.map { .single($0) }, isStateful: definition.isStateful)
      try graph.include(definitions)
      let results = try Node(graph.builder.withLock { try $0.add(spec) }, in: graph).outputs
      return returningThem ? results + inputs.suffix(passed.count) : results
    }
  }
}
