/// The inputs and attributes of one call, gathered before it is known where the call runs.
/// The eager path passes it `inout` even to read it, as a copy would retain each of its arrays.
struct Request {
  /// One input of the op's definition.
  struct Argument {
    enum Kind {
      case single
      case list(countAttribute: StaticString)
      case mixed(typesAttribute: StaticString)
    }

    let kind: Kind
    /// How many of `inputs` belong to it.
    var count = 1

    var isList: Bool {
      if case .single = kind { false } else { true }
    }
  }

  struct Attribute {
    let name: StaticString
    var value: AttributeValue
  }

  var op: StaticString = ""
  var inputs: [TensorStorage] = []
  var arguments: [Argument] = []
  var attributes: [Attribute] = []
  var functionAttributes: [FunctionAttribute] = []
  /// The attribute that needs a fresh resource name.
  var unnamedResource: StaticString?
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
    failure = nil
  }

  mutating func set(_ name: StaticString, _ value: AttributeValue) {
    attributes.append(Attribute(name: name, value: value))
  }

  func indexOfAttribute(_ name: StaticString) -> Int? {
    attributes.firstIndex { $0.name.matches(name.cString) }
  }

  /// Sets the lengths and types that lists imply, since TensorFlow infers them wrongly.
  mutating func describeLists() throws {
    var start = 0
    for argument in arguments {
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

  private mutating func setShared(_ name: StaticString, _ value: AttributeValue) throws {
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
