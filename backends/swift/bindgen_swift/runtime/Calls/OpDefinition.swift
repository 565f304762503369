internal import CTFSDK

/// What the loaded library knows about an op. It may differ from what the SDK was generated from.
final class OpDefinition: Sendable {
  struct Argument {
    let name: String
    let dataType: DataType?
    let typeAttribute: Name?
    let countAttribute: Name?
    let typesAttribute: Name?
    let isReference: Bool

    var isList: Bool { countAttribute != nil || typesAttribute != nil }

    /// Such as `values: N * T`.
    var declaration: String {
      let type = dataType.map { "\($0)" } ?? "\(typeAttribute ?? typesAttribute ?? "")"
      return "\(name): \(countAttribute.map { "\($0) * " } ?? "")\(type)"
    }
  }

  struct Attribute {
    let name: Name
    let kind: AttributeKind?
    let isList: Bool
    let defaultValue: AttributeValue?
  }

  private static let known = Locked<[String: OpDefinition]>([:])

  let name: Name
  let facts: OpFacts
  let inputs: [Argument]
  let outputs: [Argument]
  let attributes: [Attribute]
  let isStateful: Bool
  let hasReferences: Bool
  let hasInputLists: Bool
  private let attributeNames: [Name]
  /// The hashes of the sets of attributes for which the eager context keeps a kernel.
  private let attributeSets = Locked<Set<Int>>([])
  private let knownGradient = Locked<OpRule?>(nil)

  static func named(_ op: String) throws -> OpDefinition {
    try known.memo(op) { try OpDefinition(op, in: Graph()) }
  }

  /// For when the facts have changed.
  static func forgetAll() { known.withLock { $0 = [:] } }

  init(_ op: String, in graph: Graph) throws {
    defer { withExtendedLifetime(graph) {} }
    guard let bytes = try? readBuffer({ TF_GraphGetOpDef(graph.pointer, op, $0, $1) }) else {
      throw libraryLacks("no op \(op) is built in or loaded", .notFound)
    }
    let proto = try ProtoMessage(bytes[...])
    name = Name(copying: op)
    facts = OpFacts.of(op)
    inputs = try proto.messages(Field.OpDef.inputArg).map(Argument.init)
    outputs = try proto.messages(Field.OpDef.outputArg).map(Argument.init)
    attributes = try proto.messages(Field.OpDef.attr).map(Attribute.init)
    isStateful = try proto.integer(Field.OpDef.isStateful) != 0
    hasReferences = (inputs + outputs).contains { $0.isReference }
    hasInputLists = inputs.contains { $0.isList }
    attributeNames = attributes.map { $0.name }
  }

  /// Nil if no gradient is known for the op.
  var gradient: OpRule? {
    if let known = knownGradient.withLock({ $0 }) { return known }
    return OpRule.find("gradient", of: name.description).map { rule in knownGradient.memo { rule } }
  }

  /// Whether a call may change the resources that it takes, apart from what its functions do.
  var changesResources: Bool {
    isStateful && !facts.readsOnly && facts.functions.isEmpty
  }

  func attribute(_ name: Name) -> Attribute? { attributes.first { $0.name == name } }

  /// The number of tensors in an input or an output, for a call with these attributes.
  func size(of argument: Argument, given: [Request.Attribute]) throws -> Int {
    guard let name = argument.countAttribute ?? argument.typesAttribute else { return 1 }
    switch given.first(where: { $0.name == name })?.value ?? attribute(name)?.defaultValue {
    case .int(let count): return count
    case .types(let types): return types.count
    default: throw invalidArgument("the attribute \(name) must be given")
    }
  }

  /// Whether the context may keep one more kernel, as it does for good for each set of attributes.
  func admitsKernel(for attributes: [Request.Attribute]) -> Bool {
    guard !attributes.isEmpty else { return true }
    guard !attributes.contains(where: { $0.value.kind == .tensor }) else { return false }
    let hash = attributes.hashValue
    return attributeSets.withLock { sets in
      if sets.count < Limit.maxAttrSets { sets.insert(hash) }
      return sets.contains(hash)
    }
  }

  /// Eagerly, TensorFlow crashes on a surplus input.
  func validateInputs(_ request: inout Request) throws {
    guard request.arguments.count == inputs.count else {
      throw invalidArgument(
        "the op takes \(inputs.count) inputs, but \(request.arguments.count) were given")
    }
    for index in inputs.indices where request.arguments[index].isList != inputs[index].isList {
      throw invalidArgument("input \(index) must \(inputs[index].isList ? "" : "not ")be a list")
    }
  }

  /// Eagerly, TensorFlow ignores an unknown attribute.
  func validateAttributes(_ request: inout Request) throws {
    for index in request.attributes.indices {
      let name = request.attributes[index].name
      // TensorFlow's own annotations, which any node may carry, start with an underscore.
      guard attributeNames.contains(name) || name.cString.pointee == UInt8(ascii: "_") else {
        throw libraryLacks("the op has no attribute \(name)", .invalidArgument)
      }
    }
  }
}

extension OpDefinition.Argument {
  init(_ proto: ProtoMessage) throws {
    func attribute(_ field: UInt64) -> Name? {
      proto.has(field) ? Name(copying: proto.string(field)) : nil
    }
    name = proto.string(Field.ArgDef.name)
    dataType = try DataType(rawValue: Int32(clamping: proto.integer(Field.ArgDef.type)))
    typeAttribute = attribute(Field.ArgDef.typeAttr)
    countAttribute = attribute(Field.ArgDef.numberAttr)
    typesAttribute = attribute(Field.ArgDef.typeListAttr)
    isReference = try proto.integer(Field.ArgDef.isRef) != 0
  }
}

extension OpDefinition.Attribute {
  fileprivate init(_ proto: ProtoMessage) throws {
    let type = proto.string(Field.AttrDef.type)
    name = Name(copying: proto.string(Field.AttrDef.name))
    isList = type.hasPrefix("list(")
    kind = AttributeKind(rawValue: isList ? String(type.dropFirst(5).dropLast()) : type)
    defaultValue = try? AttributeValue(
      proto: proto.message(Field.AttrDef.defaultValue), declared: kind)
  }
}
