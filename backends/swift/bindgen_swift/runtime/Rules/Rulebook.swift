/// The facts, gradients and operators of one package's ops. Each is read when it is first used.
public final class Rulebook: Sendable {
  /// The add-ons that have been used, the latest first, and then the SDK's own.
  private static let all = Locked([Rulebook.bundled])

  /// A line for each entry: its key, a space, and its value.
  private let text: StaticString
  private let routines = Locked<[String: Routine]>([:])

  /// For generated code.
  public init(_ text: StaticString) { self.text = text }

  /// Makes an add-on's rules known. Its wrappers do so, but a graph that is imported cannot.
  public func register() {
    let isNew = Self.all.withLock { all in
      guard !all.contains(where: { $0 === self }) else { return false }
      all.insert(self, at: 0)
      return true
    }
    guard isNew else { return }
    OpFacts.known.withLock { $0 = [:] }
    OpDefinition.forgetAll()
  }

  static func find(_ key: String) -> (book: Rulebook, value: RuleValue)? {
    for book in all.withLock({ $0 }) { if let value = book.entry(key) { return (book, value) } }
    return nil
  }

  func routine(_ name: String) -> Routine {
    routines.memo(name) { Routine(entry(name)?.items ?? [], in: self) }
  }

  private func entry(_ key: String) -> RuleValue? {
    guard var cursor = line(after: "\(key) ", in: text) else { return nil }
    return RuleValue(reading: &cursor)
  }
}

/// What is true of an op beyond its definition. Inputs and outputs are given by their positions.
final class OpFacts: Sendable {
  /// How the op calls the functions of one attribute.
  struct FunctionUse {
    let attribute: Name?
    /// The input list to which captured tensors are added.
    let captures: Int?
    let returnsCaptures: Bool
    /// The attributes that the last results determine.
    let resultTypes: Name?
    let resultShapes: Name?
    /// The inputs whose tensors the results start with, before those that determine them.
    let resultsAfter: [Int]
    /// Whether they describe the elements of a dataset that is returned.
    let returnsDataset: Bool
  }

  fileprivate static let known = Locked<[String: OpFacts]>([:])

  /// The inputs that must have a value.
  let variables: [Int]
  let copiedInputs: [Int]
  let copiedOutputs: [Int]
  let eagerGuard: OpRule?
  let graphGuard: OpRule?
  let needsHelpers: Bool
  let hasResourceName: Bool
  let namesItselfIf: Name?
  let twin: Name?
  let anonymousName: ByteString?
  let freedBy: Name?
  let functions: [FunctionUse]
  /// Whether its functions run during the call, and not later as a dataset's do.
  let runsFunctions: Bool
  /// Whether it does nothing but call its function on its inputs.
  let isPlainCall: Bool
  let mayBlock: Bool
  let isControlFlow: Bool
  /// Whether it changes nothing, though it is stateful.
  let readsOnly: Bool
  let seeds: [Name]

  static func of(_ op: String) -> OpFacts { known.memo(op) { OpFacts(op) } }

  private init(_ op: String) {
    let pairs = Rulebook.find("facts:\(op)")?.value.items ?? []
    func fact(_ key: String) -> RuleValue {
      pairs.first { $0.items[0].text == key }?.items[1] ?? .null
    }
    variables = fact("variables").ints
    copiedInputs = fact("copied_inputs").ints
    copiedOutputs = fact("copied_outputs").ints
    eagerGuard = OpRule.find("eager_guard", of: op)
    graphGuard = OpRule.find("graph_guard", of: op)
    needsHelpers = eagerGuard != nil || !(variables + copiedInputs + copiedOutputs).isEmpty
    hasResourceName = fact("has_name").isTrue
    namesItselfIf = fact("names_itself_if").name
    twin = fact("twin").name
    anonymousName = fact("anonymous_name").name.map { ByteString($0.description) }
    freedBy = fact("freed_by").name
    functions = fact("functions").items.map { $0.items }.map {
      FunctionUse(
        attribute: $0[0].name, captures: $0[1].isNull ? nil : $0[1].int,
        returnsCaptures: $0[2].isTrue, resultTypes: $0[3].name, resultShapes: $0[4].name,
        resultsAfter: $0[5].ints, returnsDataset: $0[6].isTrue)
    }
    runsFunctions = fact("runs_functions").isTrue
    isPlainCall = fact("is_plain_call").isTrue
    mayBlock = fact("may_block").isTrue
    isControlFlow = fact("is_control_flow").isTrue
    readsOnly = fact("reads_only").isTrue
    seeds = fact("seeds").items.compactMap { $0.name }
  }
}

/// A routine over one call of an op: its gradient or its guard.
final class OpRule: Sendable {
  /// For an op that rightly has no gradient, it has no steps.
  let routine: Routine
  let isStop: Bool
  /// The attribute that each parameter reads, as the library may list them in another order.
  private let attributes: [Name?]

  static func find(_ role: String, of op: String) -> OpRule? {
    Rulebook.find("\(role):\(op)").map { OpRule($0.value.items, in: $0.book) }
  }

  private init(_ fields: [RuleValue], in book: Rulebook) {
    isStop = fields.isEmpty
    routine = isStop ? Routine([], in: book) : book.routine(fields[0].text)
    attributes = isStop ? [] : fields[1].items.map { $0.name }
  }

  /// What the routine reads of a call. Gradients, and whether they are wanted, are left empty.
  func arguments(for request: Request, _ definition: OpDefinition, outputs: [TensorStorage]) throws
    -> [RuleValue]
  {
    try routine.parameters.indices.map { index in
      let parameter = routine.parameters[index]
      switch parameter.source {
      case .input:
        let places = request.places(ofInput: parameter.position)
        guard request.arguments[parameter.position].isList else {
          return .tensor(request.inputs[places.lowerBound])
        }
        return .list(request.inputs[places].map(RuleValue.tensor))
      case .output:
        let sizes = try definition.outputs.map {
          try definition.size(of: $0, given: request.attributes)
        }
        return definition.outputs.value(at: parameter.position, sizes: sizes) {
          .tensor(outputs[$0])
        }
      case .attr:
        guard let name = attributes[index] else { return .null }
        if let given = request.functionAttributes.first(where: { $0.name == name }) {
          let functions = given.functions.map { RuleValue.function($0) }
          return given.isList ? .list(functions) : functions[0]
        }
        let value = request.attribute(name) ?? definition.attribute(name)?.defaultValue
        return value.map { RuleValue($0) } ?? .null
      default:
        return .null
      }
    }
  }
}

extension [OpDefinition.Argument] {
  /// One argument as a rule sees it, given the value of each of the call's tensors.
  func value(at position: Int, sizes: [Int], _ item: (_ place: Int) -> RuleValue) -> RuleValue {
    let start = sizes[..<position].reduce(0, +)
    return self[position].isList ? .list((start..<start + sizes[position]).map(item)) : item(start)
  }
}
