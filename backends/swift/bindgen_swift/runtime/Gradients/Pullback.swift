/// A gradient that a user gave for one function.
struct CustomGradient: Sendable {
  /// The arguments after these are captures.
  let inputCount: Int
  let body: @Sendable ([AnyTensor], [AnyTensor?]) throws -> [(any TensorProtocol)?]

  fileprivate func apply(to arguments: [TensorStorage], seeds: [RuleValue]) throws -> [RuleValue] {
    let inputs = arguments.prefix(inputCount).map { AnyTensor(storage: $0) }
    let gradients = try body(inputs, seeds.map { try $0.dense().map { AnyTensor(storage: $0) } })
    let fit = gradients.elementsEqual(inputs) { gradient, input in
      gradient.map { $0.dataType == input.dataType && $0.shape.admits(input.shape) } ?? true
    }
    guard fit else {
      throw invalidArgument(
        "a gradient must give each input nil, or a tensor of its type and shape")
    }
    return gradients.map { $0.map { .tensor($0.storage) } ?? .null }
      + repeatElement(.null, count: arguments.count - inputCount)
  }
}

extension FunctionDefinition {
  /// The gradients of the arguments, given those of the results.
  func pullback(on arguments: [TensorStorage], seeds: [RuleValue]) throws -> [RuleValue] {
    if let gradient { return try gradient.apply(to: arguments, seeds: seeds) }
    // A tensor that is passed twice has a gradient for each use.
    var seen: Set<TensorKey> = []
    let sources = try arguments.map {
      try seen.insert(TensorKey($0)).inserted ? $0 : Call("Identity", on: $0).runForStorage()
    }
    let wanted = zip(seeds.indices, outputTypes).filter { !seeds[$0].isNull && $1.carriesGradient }
      .map { $0.0 }
    let tape = Tape(watching: sources)
    let results = try tape.recording { try recompute(wanted, on: sources, changed: []) }
    return try tape.gradients(
      of: results, seeds: wanted.map { seeds[$0] }, for: sources, isLastUse: true)
  }

  /// The type of each argument's gradient, or none. It is found in a trace that is thrown away.
  func gradientTypes() throws -> [RuleValue] {
    try knownGradientTypes.memo {
      var types: [RuleValue] = []
      _ = try FunctionDefinition.trace(inputTypes + outputTypes) { all in
        let seeds = all.dropFirst(inputTypes.count).map {
          $0.dataType == .resource ? RuleValue.null : .tensor($0)
        }
        types = try pullback(on: Array(all.prefix(inputTypes.count)), seeds: seeds)
          .map { try $0.dense().map { RuleValue($0.dataType) } ?? .null }
        return []
      }
      return types
    }
  }
}
