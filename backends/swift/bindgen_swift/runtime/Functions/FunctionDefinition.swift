internal import CTFSDK

/// What the nodes of a function, and of those that it calls, add up to.
struct FunctionTraits {
  var isStateful = false
  /// It has a random op whose kernel keeps its place in a seeded sequence.
  var isSeeded = false
  var needsFullExecutor = false
  var nodeCount = 0
  /// About the bytes of its definition.
  var size = 0

  mutating func add(_ node: FunctionTraits, size attributes: Int) {
    isStateful = isStateful || node.isStateful
    isSeeded = isSeeded || node.isSeeded
    needsFullExecutor = needsFullExecutor || node.needsFullExecutor
    nodeCount += 1
    size += node.size + attributes + 100
  }
}

extension FunctionTraits {
  init(of request: Request, _ definition: OpDefinition, calling functions: [FunctionDefinition]) {
    isStateful = definition.isStateful
    isSeeded = definition.facts.seeds.contains { (request.attribute($0) ?? .int(0)) != .int(0) }
    needsFullExecutor = definition.facts.isControlFlow || !request.functionAttributes.isEmpty
    for function in functions { add(function.traits, size: 0) }
  }
}

/// Owns a `TF_Function`, and what has been derived from it.
final class FunctionDefinition: @unchecked Sendable {
  /// What the elements of a dataset are known to be.
  typealias Elements = (types: [DataType], shapes: [TensorShape])

  private static let made = Locked(0)

  let pointer: OpaquePointer?
  let name: String
  /// A later definition has a greater one.
  let serial = nextSerial()
  let inputTypes: [DataType]
  let outputTypes: [DataType]
  // These are set before anyone else sees the definition.
  private(set) var outputShapes: [TensorShape] = []
  /// For a function that returns a dataset.
  private(set) var elements: Elements?
  private(set) var callees: [FunctionDefinition] = []
  private(set) var traits = FunctionTraits(isStateful: true, needsFullExecutor: true)
  private(set) var gradient: CustomGradient?
  /// It came from a graph's library, so another function may have the same name.
  private(set) var isImported = false
  /// The custom gradients of the model that it came from.
  private(set) var saved: [String: SavedGradient] = [:]

  let parsedBody = Locked<FunctionBody?>(nil)
  let variants = Locked<[Variant: FunctionDefinition]>([:])
  let knownGradientTypes = Locked<[RuleValue]?>(nil)
  let standIns = Locked<[StandIn.Key: StandIn]>([:])

  /// The ways in which a function is traced again.
  enum Variant: Hashable {
    /// It takes tensors of these types after its inputs, and finds its captures at `places`.
    case receiving([DataType], places: [Int], returnsThem: Bool)
    /// Without effects, for arguments of which these are changed elsewhere.
    case pure(changed: Set<Int>)
    /// Under a name that follows from its content.
    case renamed
  }

  private init(_ pointer: OpaquePointer?, inputTypes: [DataType], outputTypes: [DataType]) {
    self.pointer = pointer
    name = String(cString: TF_FunctionName(pointer))
    self.inputTypes = inputTypes
    self.outputTypes = outputTypes
  }

  deinit { TF_DeleteFunction(pointer) }

  private static func nextSerial() -> Int {
    made.withLock {
      $0 += 1
      return $0
    }
  }

  /// The function as a `FunctionDef`.
  func serialized() throws -> [UInt8] {
    defer { withExtendedLifetime(self) {} }
    return try readBuffer { TF_FunctionToFunctionDef(pointer, $0, $1) }
  }

  static func trace(
    _ inputTypes: [DataType],
    gradient: CustomGradient? = nil,
    _ body: ([TensorStorage]) throws -> [TensorStorage]
  ) throws -> (definition: FunctionDefinition, captures: [TensorStorage]) {
    let graph = try Graph(trace: Trace())
    defer { withExtendedLifetime(graph) {} }
    let arguments = try inputTypes.map { type in
      let output = try graph.builder.withLock {
        try $0.addPlaceholder(type, shape: .unknown, name: "input")
      }
      let argument = try TensorStorage(output, in: graph)
      if type == .resource { argument.reach = Reach([try ResourceState(argument)]) }
      return argument
    }
    let results = try Scope.$current.withValue(Scope(graph: graph)) { try body(arguments) }
    let outputs = try results.map { result in
      let output = try graph.resolve(result)
      return result.dataType == .resource
        ? output : try graph.builder.withLock { try $0.delayUntilEffects(output) }
    }
    let trace = graph.builder.withLock { $0.seal() }
    let captures = trace.captures.map { $0.tensor }
    let inputs = arguments.map { $0.output } + trace.captures.map { $0.placeholder }

    // TensorFlow's hash leaves these out, though its kernels for the function depend on them.
    var identity = captures.map { "\($0.shape)\($0.dataType.isHandle ? $0.device : "")" }.joined()
    if gradient != nil { identity += "gradient \(nextSerial())" }
    let appendHashToName: UInt8 = 1
    let allNodes: Int32 = -1
    let pointer = try withStatus {
      TF_GraphToFunctionWithControlOutputs(
        graph.pointer, "swift_\(digest(identity))", appendHashToName, allNodes, nil,
        Int32(inputs.count), inputs, Int32(outputs.count), outputs, nil,
        trace.lastStatefulNode == nil ? 0 : 1, [trace.lastStatefulNode], nil, nil, nil, $0)
    }
    let definition = FunctionDefinition(
      pointer, inputTypes: inputTypes + captures.map { $0.dataType },
      outputTypes: results.map { $0.dataType })
    definition.outputShapes = results.map { $0.shape }
    definition.elements = results.first.flatMap(elements(of:))
    definition.callees = trace.functions
    definition.traits = trace.traits
    definition.gradient = gradient
    return (definition, captures)
  }

  /// All the functions of a graph, by name.
  static func library(of graph: OpaquePointer, saved: [String: SavedGradient]) throws -> [String:
    FunctionDefinition]
  {
    var pointers = [OpaquePointer?](repeating: nil, count: Int(TF_GraphNumFunctions(graph)))
    _ = try withStatus { TF_GraphGetFunctions(graph, &pointers, Int32(pointers.count), $0) }
    var library: [String: FunctionDefinition] = [:]
    var mentions: [String: Set<String>] = [:]
    for pointer in pointers {
      let proto = try ProtoMessage(readBuffer { TF_FunctionToFunctionDef(pointer, $0, $1) }[...])
      func types(_ field: UInt64) throws -> [DataType] {
        try proto.message(Field.FunctionDef.signature).messages(field)
          .compactMap { try OpDefinition.Argument($0).dataType }
      }
      let definition = try FunctionDefinition(
        pointer, inputTypes: types(Field.OpDef.inputArg), outputTypes: types(Field.OpDef.outputArg))
      definition.outputShapes = definition.outputTypes.map { _ in .unknown }
      definition.isImported = true
      library[definition.name] = definition
      definition.saved = saved
      let nodes = try proto.messages(Field.FunctionDef.nodeDef)
      let overrides = saved.isEmpty ? [] : try nodes.compactMap(SavedGradient.override(in:))
      mentions[definition.name] = try Set(
        nodes.flatMap(functionNames(in:)) + overrides.compactMap { saved[$0]?.function })
    }
    // A function that leads back to itself knows itself only by name.
    var finished: [String: FunctionDefinition] = [:]
    for name in dependencyOrder(library.keys.sorted(), { mentions[$0]?.sorted() ?? [] }) {
      library[name]?.callees = mentions[name, default: []].sorted().compactMap { finished[$0] }
      finished[name] = library[name]
    }
    return library
  }

  /// The names in a `NodeDef` that may be those of functions.
  private static func functionNames(in node: ProtoMessage) throws -> [String] {
    let named = try node.map(Field.NodeDef.attr) { value in
      try value.messages(Field.AttrValue.func)
        + value.message(Field.AttrValue.list).messages(Field.ListValue.func)
    }
    return named.values.joined().map { $0.string(Field.NameAttrList.name) }
      + [node.string(Field.NodeDef.op)]
  }

  /// Every op that makes a dataset states its elements in such attributes.
  private static func elements(of dataset: TensorStorage) -> Elements? {
    guard dataset.dataType == .variant, let node = dataset.node,
      case .shapes(let shapes) = try? node.attribute("output_shapes"),
      case .types(let types) = (try? node.attribute("output_types"))
        ?? (try? node.attribute("Toutput_types"))
    else { return nil }
    return (types, shapes)
  }
}

/// FNV-1a. Unlike Swift's own hashes, it is the same in every process.
private func digest(_ text: String) -> String {
  let hash = text.utf8.reduce(0xcbf2_9ce4_8422_2325 as UInt64) {
    ($0 ^ UInt64($1)) &* 0x100_0000_01b3
  }
  return String(hash, radix: 36)
}
