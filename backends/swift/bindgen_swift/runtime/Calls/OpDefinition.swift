internal import CTFSDK

/// What the loaded library knows about an op. It may differ from what the SDK was generated from.
final class OpDefinition {
  /// The ops that need more than to be run.
  enum Role { case other, makesQueue, usesQueue, readsVariable, overwritesInputs, lendsOutputs }

  let role: Role
  let isStateful: Bool
  let hasReferences: Bool
  /// The arguments as they are declared, such as `values: N * T`.
  let declarations: (inputs: [String], outputs: [String])
  let attributeTypes: [String: String]
  private let inputIsList: [Bool]
  /// C strings, which every call searches without touching a reference count.
  private let attributeNames: [UnsafePointer<CChar>]

  init(_ op: String, in graph: Graph) throws {
    defer { withExtendedLifetime(graph) {} }
    let proto = try ProtoMessage(readBuffer { TF_GraphGetOpDef(graph.pointer, op, $0, $1) }[...])
    let (inputs, outputs) = try (proto.messages(2), proto.messages(3))
    declarations = try (inputs.map(declaration), outputs.map(declaration))
    role =
      switch op {
      case "FIFOQueueV2", "PaddingFIFOQueueV2", "PriorityQueueV2", "RandomShuffleQueueV2":
        .makesQueue
      case "QueueCloseV2", "QueueDequeueManyV2", "QueueDequeueUpToV2", "QueueDequeueV2",
        "QueueEnqueueManyV2", "QueueEnqueueV2", "QueueIsClosedV2", "QueueSizeV2":
        .usesQueue
      case "ReadVariableOp": .readsVariable
      // A dense table gives out its buckets, and goes on writing to them.
      case "LookupTableExportV2": .lendsOutputs
      default: overwrittenInputs[op] == nil ? .other : .overwritesInputs
      }
    isStateful = try proto.integer(17) != 0
    hasReferences = try (inputs + outputs).contains { try $0.integer(16) != 0 }
    // Fields 5 and 6 of an argument name the attribute that holds a list's length or types.
    inputIsList = inputs.map { $0.has(5) || $0.has(6) }
    let attributes = try proto.messages(4).map { ($0.string(1), $0.string(2)) }
    attributeNames = attributes.map { allocateCString($0.0) }
    attributeTypes = Dictionary(attributes) { first, _ in first }
  }

  deinit {
    for name in attributeNames { name.deallocate() }
  }

  /// The kind of the items of a list attribute.
  func itemKind(of name: String) -> AttributeKind? {
    AttributeKind.allCases.first { "list(\($0.rawValue))" == attributeTypes[name] }
  }

  /// Eagerly, TensorFlow crashes on a surplus input and ignores an unknown attribute.
  func validate(_ request: inout Request) throws {
    guard request.arguments.count == inputIsList.count else {
      throw invalidArgument(
        "the op takes \(inputIsList.count) inputs, but \(request.arguments.count) were given")
    }
    for index in inputIsList.indices where request.arguments[index].isList != inputIsList[index] {
      throw invalidArgument("input \(index) must \(inputIsList[index] ? "" : "not ")be a list")
    }
    for index in request.attributes.indices where !accepts(request.attributes[index].name) {
      throw invalidArgument("the op has no attribute \(request.attributes[index].name)")
    }
  }

  private func accepts(_ name: StaticString) -> Bool {
    // TensorFlow's own annotations, which any node may carry, start with an underscore.
    attributeNames.contains(where: name.matches) || name.utf8Start.pointee == UInt8(ascii: "_")
  }
}

/// Fields 3 to 6 hold the type, or the attributes of the type, the length and the list of types.
private func declaration(of argument: ProtoMessage) throws -> String {
  let type = try DataType(rawValue: Int32(clamping: argument.integer(3))).map { "\($0)" }
  let length = argument.has(5) ? "\(argument.string(5)) * " : ""
  return "\(argument.string(1)): \(length)\(type ?? argument.string(4) + argument.string(6))"
}
