/// The inputs and attributes of one call, gathered before it is known where the call runs.
/// The eager path passes it `inout` even to read it, as a copy would retain each of its arrays.
struct Request {
  /// One input of the op's definition.
  struct Argument {
    enum Kind {
      case single
      case list(countAttribute: Name)
      case mixed(typesAttribute: Name)
    }

    let kind: Kind
    /// How many of `inputs` belong to it.
    var count = 1

    var isList: Bool {
      if case .single = kind { false } else { true }
    }
  }

  struct Attribute: Hashable {
    let name: Name
    var value: AttributeValue
  }

  var op: Name = ""
  var inputs: [TensorStorage] = []
  var arguments: [Argument] = []
  var attributes: [Attribute] = []
  var functionAttributes: [FunctionAttribute] = []
  /// The attribute that needs a fresh resource name.
  var unnamedResource: Name?
  /// It repeats a node of a function, whose inputs have been checked or are checked by other nodes.
  var isReplayed = false
  /// The first failure in gathering, which running the call throws.
  var failure: (any Error)?

  var graphOfInputs: Graph? {
    for index in inputs.indices { if let graph = inputs[index].graph { return graph } }
    return nil
  }

  mutating func clear() {
    inputs.removeAll(keepingCapacity: true)
    arguments.removeAll(keepingCapacity: true)
    if !attributes.isEmpty { attributes.removeAll(keepingCapacity: true) }
    if !functionAttributes.isEmpty { functionAttributes = [] }
    unnamedResource = nil
    isReplayed = false
    failure = nil
  }

  mutating func set(_ name: Name, _ value: AttributeValue) {
    attributes.append(Attribute(name: name, value: value))
  }

  func indexOfAttribute(_ name: Name) -> Int? {
    attributes.firstIndex { $0.name == name }
  }

  func attribute(_ name: Name) -> AttributeValue? {
    indexOfAttribute(name).map { attributes[$0].value }
  }

  /// Where the tensors of one of the op's inputs are in `inputs`.
  func places(ofInput position: Int) -> Range<Int> {
    let start = arguments[..<position].reduce(0) { $0 + $1.count }
    return start..<start + arguments[position].count
  }

  /// Declares that the next `count` tensors are this input of the op's definition.
  mutating func addArgument(_ input: OpDefinition.Argument, count: Int) {
    let kind: Argument.Kind =
      input.countAttribute.map { .list(countAttribute: $0) }
      ?? input.typesAttribute.map { .mixed(typesAttribute: $0) } ?? .single
    arguments.append(Argument(kind: kind, count: count))
  }

  /// Sets the lengths and types that lists imply, since TensorFlow infers them wrongly.
  mutating func describeLists(_ definition: OpDefinition) throws {
    var start = 0
    for index in arguments.indices {
      let argument = arguments[index]
      if let name = definition.inputs[index].typeAttribute, argument.count > 0,
        indexOfAttribute(name) == nil
      {
        set(name, .type(inputs[start].dataType))
      }
      switch argument.kind {
      case .single:
        break
      case .list(let name):
        try setShared(name, .int(argument.count))
      case .mixed(let name):
        try setShared(name, .types(inputs[start..<start + argument.count].map { $0.dataType }))
      }
      start += argument.count
    }
  }

  private mutating func setShared(_ name: Name, _ value: AttributeValue) throws {
    guard let index = indexOfAttribute(name) else { return set(name, value) }
    switch (attributes[index].value, value) {
    case (.int(let first), .int(let second)) where first != second:
      throw invalidArgument(
        "lists that share the length \(name) hold \(first) and \(second) tensors")
    case (.types(let first), .types(let second)) where first != second:
      throw invalidArgument(
        "lists that share the types \(name) hold \(first.listed) and \(second.listed)")
    default:
      break
    }
  }
}
