/// What tells tensors apart on a tape. A node's output is one tensor, however often it is wrapped.
struct TensorKey: Hashable {
  private let address: Int
  private let index: Int32

  init(_ tensor: TensorStorage) {
    let isEager = tensor.graph == nil
    address =
      isEager
      ? Int(bitPattern: ObjectIdentifier(tensor.token ?? tensor)) : Int(bitPattern: tensor.pointer)
    index = isEager ? 0 : tensor.output.index
  }
}

/// The calls that some tensors led to, and the walk back over them. Tapes and graphs share it.
final class Tape: Sendable {
  /// One call. A tensor is given by its slot, or by -1 if it takes no part.
  private final class Entry {
    let definition: OpDefinition
    let rule: OpRule?
    /// Only what the rule reads is kept.
    var arguments: [RuleValue] = []
    var inputs: [Int] = []
    var outputs: [Int] = []
    /// The number of tensors in each input and output, if there is a list among them.
    var sizes: (inputs: [Int], outputs: [Int])?
    /// The resources that the rule reads again, with the number of their changes so far.
    var resources: [(state: ResourceState, changes: Int)] = []
    /// The node that the rule's own reads must wait for.
    var node: Node?

    init(_ definition: OpDefinition, _ rule: OpRule?) {
      self.definition = definition
      self.rule = rule
    }
  }

  private final class Token {}

  private struct State {
    var slots: [TensorKey: Int] = [:]
    /// What keeps each key from being reused.
    var owners: [AnyObject] = []
    var entries: [Entry] = []

    mutating func slot(for tensor: TensorStorage) -> Int {
      guard tensor.dataType.carriesGradient else { return -1 }
      let key = TensorKey(tensor)
      if let known = slots[key] { return known }
      slots[key] = owners.count
      owners.append(tensor.token ?? tensor)
      return owners.count - 1
    }
  }

  private static let add = Rulebook.bundled.routine(Rulebook.addGradients)

  private let state = Locked(State())

  init(watching tensors: [TensorStorage]) { watch(tensors) }

  func watch(_ tensors: [TensorStorage]) {
    state.withLock { for tensor in tensors { _ = $0.slot(for: tensor) } }
  }

  func tracks(anyOf tensors: [TensorStorage]) -> Bool {
    state.withLock { state in tensors.contains { state.slots[TensorKey($0)] != nil } }
  }

  func recording<Result>(_ body: () throws -> Result) rethrows -> Result {
    let scope = Scope.changed { $0.tapes = $0.tapes.filter { $0 !== self } + [self] }
    return try Scope.$current.withValue(scope, operation: body)
  }

  /// Notes a call that has just made `outputs`, and takes a tensor that is tracked.
  func record(_ request: inout Request, _ definition: OpDefinition, outputs: [TensorStorage]) throws
  {
    guard outputs.contains(where: { $0.dataType.carriesGradient }) else { return }
    let entry = Entry(definition, definition.gradient)
    guard entry.rule?.isStop != true else { return }
    for output in outputs where output.graph == nil && output.token == nil {
      output.token = Token()
    }
    entry.arguments = try entry.rule?.arguments(for: request, definition, outputs: outputs) ?? []
    if definition.hasInputLists || definition.outputs.contains(where: { $0.isList }) {
      entry.sizes = try (
        request.arguments.map { $0.count },
        definition.outputs.map { try definition.size(of: $0, given: request.attributes) }
      )
    }
    if definition.facts.runsFunctions, request.inputs.contains(where: { $0.dataType == .resource })
    {
      entry.resources = request.inputs.flatMap { $0.reach?.resources ?? [] }.map {
        ($0, $0.changes)
      }
      entry.node = outputs[0].node
    }
    state.withLock { state in
      entry.inputs = request.inputs.map { state.slots[TensorKey($0)] ?? -1 }
      entry.outputs = outputs.map { state.slot(for: $0) }
      state.entries.append(entry)
    }
  }

  /// The gradient of each source: none, a tensor or a sparse one. A seed that is none means ones.
  ///
  /// With `isLastUse`, the tape is emptied, and frees each call as soon as it is past it.
  func gradients(
    of targets: [TensorStorage], seeds: [RuleValue], for sources: [TensorStorage], isLastUse: Bool
  ) throws -> [RuleValue] {
    var walk = state.withLock { state in
      defer { if isLastUse { state = State() } }
      return Walk(state, sources: sources)
    }
    let scope = Scope.changed {
      $0.tapes.removeAll { $0 === self }
      $0.graph = $0.graph ?? targets.lazy.compactMap { $0.graph }.first
      ($0.nodeName, $0.namePrefix) = (nil, "gradients/")
    }
    try Scope.$current.withValue(scope) {
      for (target, seed) in zip(targets, seeds) { try walk.seed(target, with: seed) }
      try walk.run()
    }
    return sources.map { walk.slot(of: $0).map { walk.gradients[$0] } ?? .null }
  }

  private struct Walk {
    private(set) var gradients: [RuleValue]
    private var state: State
    private var isSource: [Bool]
    private var leadsToSource: [Bool]
    private let interpreter = Interpreter()

    init(_ state: State, sources: [TensorStorage]) {
      self.state = state
      gradients = Array(repeating: .null, count: state.owners.count)
      isSource = Array(repeating: false, count: state.owners.count)
      for source in sources {
        if let slot = state.slots[TensorKey(source)] { isSource[slot] = true }
      }
      leadsToSource = isSource
      for entry in state.entries where entry.inputs.contains(where: isWanted) {
        for slot in entry.outputs where slot >= 0 { leadsToSource[slot] = true }
      }
    }

    func slot(of tensor: TensorStorage) -> Int? { state.slots[TensorKey(tensor)] }

    mutating func seed(_ target: TensorStorage, with seed: RuleValue) throws {
      guard let slot = slot(of: target), isWanted(slot) else { return }
      try accumulate(
        seed.isNull ? .tensor(Call("OnesLike", on: target).runForStorage()) : seed, at: slot)
    }

    mutating func run() throws {
      while let entry = state.entries.popLast() {
        guard entry.outputs.contains(where: { $0 >= 0 && !gradients[$0].isNull }),
          entry.inputs.contains(where: isWanted)
        else { continue }
        let results: [RuleValue]
        do {
          results = try differentiate(entry)
        } catch let error as TensorFlowError {
          let op = entry.definition.name.description
          guard error.op != op else { throw error }
          throw TensorFlowError(
            error.code, "in the gradient of \(op): \(error.message)", op: error.op)
        }
        for slot in entry.outputs where slot >= 0 && !isSource[slot] { gradients[slot] = .null }
        for (position, result) in results.enumerated() {
          let places = Self.places(position, entry.sizes?.inputs)
          if entry.sizes != nil, entry.definition.inputs[position].isList {
            for (place, item) in zip(places, result.items) {
              try accumulate(item, at: entry.inputs[place])
            }
          } else {
            try accumulate(result, at: entry.inputs[places.lowerBound])
          }
        }
      }
    }

    private func isWanted(_ slot: Int) -> Bool { slot >= 0 && leadsToSource[slot] }

    private static func places(_ position: Int, _ sizes: [Int]?) -> Range<Int> {
      let start = sizes.map { $0[..<position].reduce(0, +) } ?? position
      return start..<start + (sizes?[position] ?? 1)
    }

    private mutating func accumulate(_ gradient: RuleValue, at slot: Int) throws {
      guard isWanted(slot), !gradient.isNull else { return }
      gradients[slot] = gradients[slot].isNull ? gradient : try Tape.add(gradients[slot], gradient)
    }

    private func differentiate(_ entry: Entry) throws -> [RuleValue] {
      let op = entry.definition.name
      guard let rule = entry.rule else {
        let message =
          "this SDK has no gradient for \(op); select the op when you generate it, give the op a "
          + "`gradient` in an overlay, or call it in a Function that has `withGradient`"
        throw TensorFlowError(.unimplemented, message, op: op.description)
      }
      guard entry.resources.allSatisfy({ $0.state.changes == $0.changes }) else {
        throw changedSince(op.description)
      }
      func gradient(_ place: Int) -> RuleValue {
        entry.outputs[place] < 0 ? .null : gradients[entry.outputs[place]]
      }
      var arguments = entry.arguments
      for (index, parameter) in rule.routine.parameters.enumerated() {
        let position = parameter.position
        if parameter.source == .wanted {
          let slots = entry.inputs[Self.places(position, entry.sizes?.inputs)]
          arguments[index] = .bool(slots.contains(where: isWanted))
        } else if parameter.source == .gradient {
          arguments[index] =
            entry.sizes.map {
              entry.definition.outputs.value(at: position, sizes: $0.outputs, gradient)
            } ?? gradient(position)
        }
      }
      guard let node = entry.node, node.graph === Scope.current?.graph else {
        return try interpreter.run(rule.routine, on: arguments).items
      }
      return try withControlDependencies([node]) {
        try interpreter.run(rule.routine, on: arguments).items
      }
    }
  }
}

func changedSince(_ op: String) -> TensorFlowError {
  let message = "a variable that \(op) read has changed since; take the gradient first"
  return TensorFlowError(.failedPrecondition, message, op: op)
}

extension RuleValue {
  private static let densify = Rulebook.bundled.routine(Rulebook.dense)

  /// A gradient as a plain tensor, or nil for none.
  func dense() throws -> TensorStorage? {
    isNull ? nil : try (isList ? Self.densify(self) : self).storage()
  }

  /// The seeds of a public call, checked.
  static func seeds(_ seeds: [any TensorProtocol]?, for outputs: [any TensorProtocol]) throws
    -> [RuleValue]
  {
    guard let seeds else { return outputs.map { _ in .null } }
    guard
      seeds.elementsEqual(outputs, by: { $0.dataType == $1.dataType && $0.shape.admits($1.shape) })
    else { throw invalidArgument("each output needs one seed of its own type and shape") }
    return seeds.map { .tensor($0.storage) }
  }
}
