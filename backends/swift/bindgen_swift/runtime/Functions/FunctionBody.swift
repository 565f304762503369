/// A `NodeDef` as a call that can be made again.
struct StoredCall {
  let definition: OpDefinition
  let device: String
  /// The node's name, if it has a gradient other than its op's.
  var overridden: String?
  private(set) var attributes: [Request.Attribute] = []
  private(set) var functions: [FunctionAttribute] = []

  /// A node whose op is itself a function becomes a plain call of it.
  init(_ proto: ProtoMessage, library: (String) throws -> FunctionDefinition?) throws {
    let op = proto.string(Field.NodeDef.op)
    device = proto.string(Field.NodeDef.device)
    if let function = try library(op) {
      definition = try OpDefinition.named("StatefulPartitionedCall")
      attributes = [
        .init(name: "Tin", value: .types(function.inputTypes)),
        .init(name: "Tout", value: .types(function.outputTypes)),
      ]
      functions = [FunctionAttribute(name: "f", functions: [Function(function)], isList: false)]
      return
    }
    definition = try OpDefinition.named(op)
    let values = try proto.map(Field.NodeDef.attr) { $0 }
    for declared in definition.attributes {
      guard let given = values[declared.name.description] else { continue }
      let value = try AttributeValue(proto: given, declared: declared.kind)
      guard declared.kind == .function else {
        attributes.append(.init(name: declared.name, value: value))
        continue
      }
      let named = RuleValue(value)
      let found = try (declared.isList ? named.items : [named]).map { item in
        try library(item.function().name).map { Function($0) } ?? item.function()
      }
      functions.append(
        FunctionAttribute(name: declared.name, functions: found, isList: declared.isList))
    }
    if functions.isEmpty, values[SavedGradient.attribute] != nil {
      overridden = proto.string(Field.NodeDef.name)
    }
  }

  func request(on inputs: [TensorStorage]) throws -> Request {
    var request = Request(op: definition.name, inputs: inputs, attributes: attributes)
    request.functionAttributes = functions
    request.isReplayed = true
    for input in definition.inputs {
      request.addArgument(input, count: try definition.size(of: input, given: attributes))
    }
    guard request.arguments.reduce(0, { $0 + $1.count }) == inputs.count else {
      throw invalidArgument("a node of \(definition.name) has a wrong number of inputs")
    }
    return request
  }

  /// The place of each output's first tensor.
  fileprivate func outputOffsets() throws -> [String: Int] {
    var offsets: [String: Int] = [:]
    var end = 0
    for output in definition.outputs {
      offsets[output.name] = end
      end += try definition.size(of: output, given: attributes)
    }
    return offsets
  }
}

/// The nodes of a function, read from its `FunctionDef`.
struct FunctionBody {
  /// An argument of the function, or an output of a node.
  struct Port: Hashable {
    let node: Int?
    let index: Int
  }

  struct Node {
    var call: StoredCall
    var inputs: [Port] = []
    var waitsFor: [Int] = []
  }

  private(set) var nodes: [Node]
  private(set) var results: [Port] = []
  /// The nodes that must run even if no result needs them.
  private(set) var effects: [Int] = []
  /// The resources that it may change.
  private(set) var changedArguments: Set<Int> = []

  init(_ function: FunctionDefinition) throws {
    let proto = try ProtoMessage(function.serialized()[...])
    let library = Dictionary(function.callees.map { ($0.name, $0) }) { first, _ in first }
    let protos = try proto.messages(Field.FunctionDef.nodeDef)
    nodes = try protos.map { Node(call: try StoredCall($0) { library[$0] }) }

    let signature = try proto.message(Field.FunctionDef.signature)
    func names(_ field: UInt64) throws -> [String] {
      try signature.messages(field).map { $0.string(Field.ArgDef.name) }
    }
    func entries(_ field: UInt64) throws -> [(String, String)] {
      try proto.messages(field).map {
        ($0.string(Field.StringEntry.key), $0.string(Field.StringEntry.value))
      }
    }
    let arguments = try Dictionary(zip(names(Field.OpDef.inputArg), 0...), uniquingKeysWith: min)
    let places = Dictionary(
      zip(protos.map { $0.string(Field.NodeDef.name) }, 0...), uniquingKeysWith: min)
    let offsets = try nodes.map { try $0.call.outputOffsets() }

    /// Reads `argument` or `node:output:index`.
    func port(_ text: String) throws -> Port {
      if let index = arguments[text] { return Port(node: nil, index: index) }
      let parts = text.split(separator: ":").map(String.init)
      guard parts.count == 3, let node = places[parts[0]], let index = Int(parts[2]), index >= 0
      else { throw invalidArgument("\(function.name) has no tensor \(text.debugDescription)") }
      // The outputs of a node that was a function have that function's names.
      let called = nodes[node].call.functions.first?.functions.first?.definition
      guard let offset = try offsets[node][parts[1]] ?? called?.placeOfResult(parts[1]) else {
        throw invalidArgument("\(function.name) has no tensor \(text.debugDescription)")
      }
      return Port(node: node, index: offset + index)
    }

    for (index, node) in protos.enumerated() {
      let inputs = node.strings(Field.NodeDef.input)
      let ports = try inputs.filter { !$0.hasPrefix("^") }.map(port)
      nodes[index].inputs = ports
      nodes[index].waitsFor = inputs.filter { $0.hasPrefix("^") }
        .compactMap { places[String($0.dropFirst())] }
    }
    for (index, node) in protos.enumerated()
    where nodes[index].call.overridden != nil && nodes[index].call.definition.name == "IdentityN" {
      guard let saved = try SavedGradient.override(in: node).flatMap({ function.saved[$0] }),
        let backward = library[saved.function], saved.gives.count == nodes[index].inputs.count
      else { continue }
      let captures = saved.captures.filter { $0.function == function.name }.compactMap {
        let parts = $0.name.split(separator: ":").map(String.init)
        guard parts.count == 2, let output = Int(parts[1]), output >= 0 else { return nil as Port? }
        return arguments[parts[0]].map { Port(node: nil, index: $0) }
          ?? places[parts[0]].map { Port(node: $0, index: output) }
      }
      if captures.count == saved.captures.count, let passing = try saved.passThrough(backward) {
        nodes[index].call = try StoredCall(node) { _ in passing }
        nodes[index].inputs += captures
      }
    }
    let returned = try Dictionary(entries(Field.FunctionDef.ret)) { _, last in last }
    results = try names(Field.OpDef.outputArg).map { try port(returned[$0] ?? $0) }
    effects =
      try nodes.indices.filter { nodes[$0].call.definition.isStateful }
      + entries(Field.FunctionDef.controlRet).compactMap { places[$0.1] }.sorted()

    let resources = Set(function.inputTypes.indices.filter { function.inputTypes[$0] == .resource })
    for node in nodes {
      for place in try changedInputs(of: node) {
        changedArguments.formUnion(argument(behind: node.inputs[place]).map { [$0] } ?? resources)
      }
    }
    changedArguments.formIntersection(resources)
  }

  /// The argument that a port is, if only Identity nodes lie between them.
  func argument(behind port: Port) -> Int? {
    var port = port
    for _ in 0...nodes.count {
      guard let node = port.node else { return port.index }
      guard nodes[node].call.definition.name == "Identity", let input = nodes[node].inputs.first
      else { break }
      port = input
    }
    return nil
  }

  private func changedInputs(of node: Node) throws -> [Int] {
    let definition = node.call.definition
    guard definition.changesResources else {
      return try node.call.functions.changedInputs(among: node.inputs.count)
        ?? Array(node.inputs.indices)
    }
    let types = try definition.inputs.flatMap {
      try repeatElement($0.dataType, count: definition.size(of: $0, given: node.call.attributes))
    }
    return zip(node.inputs.indices, types).filter { $1 == .resource }.map { $0.0 }
  }
}

extension FunctionDefinition {
  func body() throws -> FunctionBody { try parsedBody.memo { try FunctionBody(self) } }

  fileprivate func placeOfResult(_ name: String) throws -> Int? {
    try ProtoMessage(serialized()[...]).message(Field.FunctionDef.signature)
      .messages(Field.OpDef.outputArg).firstIndex { $0.string(Field.ArgDef.name) == name }
  }
}

/// Everything that `roots` depend on, each after its dependencies. A cycle is cut where it closes.
func dependencyOrder<Item: Hashable>(
  _ roots: [Item], _ dependencies: (Item) throws -> [Item]
) rethrows -> [Item] {
  var order: [Item] = []
  var seen: Set<Item> = []
  var pending = roots.reversed().map { (item: $0, isReady: false) }
  while let (item, isReady) = pending.popLast() {
    if isReady {
      order.append(item)
    } else if seen.insert(item).inserted {
      pending.append((item, true))
      pending += try dependencies(item).reversed().map { ($0, false) }
    }
  }
  return order
}
