struct FunctionAttribute {
  let name: Name
  var functions: [Function]
  let isList: Bool
}

extension [FunctionAttribute] {
  /// The inputs of a call that its functions change, or nil if that is not known.
  ///
  /// A function's last arguments are the call's last inputs, if the call has one function input.
  func changedInputs(among count: Int) throws -> [Int]? {
    var changed: [Int] = []
    for function in lazy.flatMap({ $0.functions }) {
      guard let definition = function.definition else { return nil }
      guard definition.traits.isStateful else { continue }
      let offset = count - definition.inputTypes.count
      changed += try definition.body().changedArguments.map { $0 + offset }.filter { $0 >= 0 }
    }
    return changed
  }
}

extension Request {
  /// Turns functions into attribute values, and their captures into inputs.
  ///
  /// Returns the number of captures that a loop gives back after the caller's own values.
  mutating func bindFunctions(_ definition: OpDefinition) throws -> Int {
    let uses = functionAttributes.map { attribute in
      definition.facts.functions.first { $0.attribute == attribute.name }
    }
    for (attribute, use) in zip(functionAttributes, uses) {
      for function in attribute.functions {
        if let use, let known = function.definition {
          try describeResults(of: known, attribute.name, use)
        }
      }
    }
    var surplus = 0
    var passed = [[TensorStorage]](repeating: [], count: uses.count)
    for position in arguments.indices {
      // Functions that share a list, as the branches of If do, all receive the captures of all.
      let users = uses.indices.filter { uses[$0]?.captures == position }
      var captures: [TensorStorage] = []
      for function in users.flatMap({ functionAttributes[$0].functions }) {
        let seen = Set(captures.map(ObjectIdentifier.init))
        captures += function.captures.filter { !seen.contains(ObjectIdentifier($0)) }
      }
      for user in users { passed[user] = captures }
      if let body = users.first(where: { uses[$0]?.returnsCaptures == true }) {
        surplus += captures.count
        if let name = uses[body]?.resultShapes,
          functionAttributes[body].functions[0].definition != nil
        {
          setLoopShapes(name, stateCount: arguments[position].count, captures: captures)
        }
      }
      inputs.insert(contentsOf: captures, at: places(ofInput: position).upperBound)
      arguments[position].count += captures.count
    }

    for (index, attribute) in functionAttributes.enumerated() {
      let functions = try attribute.functions.map {
        try $0.adapted(
          toReceive: passed[index], returningThem: uses[index]?.returnsCaptures == true)
      }
      functionAttributes[index].functions = functions
      let names = functions.map { $0.name }
      set(attribute.name, attribute.isList ? .functions(names) : .function(names[0]))
    }
    return surplus
  }

  /// The function of a plain call, if its ops can run in the call's place.
  func inlinedBody(_ definition: OpDefinition) -> FunctionDefinition? {
    guard definition.facts.isPlainCall,
      let body = functionAttributes.first?.functions[0].definition,
      body.gradient == nil, body.inputTypes == inputs.map({ $0.dataType })
    else { return nil }
    return body
  }

  /// Whether this is a branch or a loop with conditions that TensorFlow's Switch nodes can take.
  func canBeLowered(_ definition: OpDefinition) -> Bool {
    let facts = definition.facts
    guard facts.runsFunctions, !facts.isPlainCall else { return false }
    if let first = definition.inputs.first, first.typeAttribute != nil {
      return inputs[0].dataType == .bool && inputs[0].shape.admits([])
    }
    let condition = functionAttributes.first { $0.name == "cond" }?.functions.first
    return condition.map { $0.outputTypes == [.bool] } ?? true
  }

  /// Sets the attributes that the results determine. Kernels may crash if they disagree.
  private mutating func describeResults(
    of function: FunctionDefinition, _ name: Name, _ use: OpFacts.FunctionUse
  ) throws {
    if use.returnsCaptures, let position = use.captures {
      let state = inputs[places(ofInput: position)].map { $0.dataType }
      guard function.outputTypes == state else {
        throw invalidArgument(
          "\(name) must return \(state.listed), not \(function.outputTypes.listed)")
      }
    }
    let skipped = use.resultsAfter.reduce(0) { $0 + arguments[$1].count }
    let results: FunctionDefinition.Elements? =
      use.returnsDataset
      ? function.elements
      : (
        Array(function.outputTypes.dropFirst(skipped)),
        Array(function.outputShapes.dropFirst(skipped))
      )
    guard let typesAttribute = use.resultTypes, let results else { return }
    if case .types(let given) = attribute(typesAttribute) {
      guard given == results.types else {
        throw invalidArgument("the function returns \(results.types.listed), not \(given.listed)")
      }
    } else {
      set(typesAttribute, .types(results.types))
    }
    if let shapesAttribute = use.resultShapes, indexOfAttribute(shapesAttribute) == nil {
      set(shapesAttribute, .shapes(results.shapes))
    }
  }

  /// Without these, TensorFlow would assume that a loop keeps its shapes, and fold wrong constants.
  private mutating func setLoopShapes(_ name: Name, stateCount: Int, captures: [TensorStorage]) {
    var shapes = [TensorShape](repeating: .unknown, count: stateCount)
    if case .shapes(let given) = attribute(name), !given.isEmpty { shapes = given }
    attributes.removeAll { $0.name == name }
    set(name, .shapes(shapes + captures.map { _ in .unknown }))
  }
}

extension Function {
  /// A function that takes `passed` after its inputs. Other captures become constants.
  fileprivate func adapted(toReceive passed: [TensorStorage], returningThem: Bool) throws
    -> Function
  {
    guard let definition else {
      guard passed.isEmpty else {
        throw invalidArgument("\(name) is given by name, so it cannot share an op with captures")
      }
      return self
    }
    var result = definition
    if !captures.elementsEqual(passed, by: ===) || returningThem && !passed.isEmpty {
      let slots = Dictionary(uniqueKeysWithValues: zip(passed.map(ObjectIdentifier.init), 0...))
      let places = captures.compactMap { slots[ObjectIdentifier($0)] }
      let types = passed.map { $0.dataType }
      func trace() throws -> FunctionDefinition {
        try definition.retraced(inputTypes + types) { inputs in
          let extra = Array(inputs.suffix(passed.count))
          let own = try captures.map { capture in
            try slots[ObjectIdentifier(capture)].map { extra[$0] } ?? capture.asConstant()
          }
          let results = try definition.replay(on: inputs.prefix(inputTypes.count) + own)
          return returningThem ? results + extra : results
        }
      }
      let variant = FunctionDefinition.Variant.receiving(
        types, places: places, returnsThem: returningThem)
      result =
        try places.count < captures.count ? trace() : definition.variants.memo(variant, trace)
    }
    return isTemporary ? Function(result).temporary : Function(result)
  }
}

extension TensorStorage {
  fileprivate func asConstant() throws -> TensorStorage {
    guard graph == nil, !dataType.isHandle else {
      throw invalidArgument("this op's function can capture only eager values, and no handles")
    }
    return try inScope()
  }
}
