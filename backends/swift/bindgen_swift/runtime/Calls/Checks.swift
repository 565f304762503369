/// What runs before an op whose kernel would end the process, or read a variable without a value.
enum Checks {
  private static let marker = "sdk_check."
  private static let noValue = "the variable has no value yet"

  /// Throws now for what is known now, and returns the nodes that check the rest in a graph.
  static func run(for request: Request, _ definition: OpDefinition, in graph: Graph?) throws
    -> [Node]
  {
    var nodes: [Node] = []
    // A session's variables have names, and TensorFlow knows when those have no value.
    for position in definition.facts.variables where graph?.isFunctionBody != false {
      for variable in request.inputs[request.places(ofInput: position)] {
        nodes += try requireValue(of: variable, in: graph)
      }
    }
    if let rule = graph == nil ? definition.facts.eagerGuard : definition.facts.graphGuard {
      let interpreter = Interpreter()
      let arguments = try rule.arguments(for: request, definition, outputs: [])
      _ = try asHelper(in: graph) { try interpreter.run(rule.routine, on: arguments) }
      nodes += interpreter.checks
    }
    return nodes
  }

  private static func requireValue(of variable: TensorStorage, in graph: Graph?) throws -> [Node] {
    let known = variable.reach?.origin
    if known?.hasValue == true { return [] }
    func ask(in graph: Graph?) throws -> Tensor<Bool> {
      try asHelper(in: graph) { try Call("VarIsInitializedOp", on: variable).runForTensor() }
    }
    if variable.graph == nil, try outsideScopes({ try ask(in: nil).scalar }) {
      known?.hasValue = true
      return []
    }
    guard graph != nil else { throw TensorFlowError(.failedPrecondition, noValue) }
    return try asHelper(in: graph) { try assert(ask(in: graph).storage, noValue) }
  }

  /// The node's name holds the message, as an accelerator may have no kernel for strings.
  static func assert(_ condition: TensorStorage, _ message: String) throws -> [Node] {
    let escaped = message.utf8.map { byte in
      let character = String(UnicodeScalar(byte))
      if isWord(character[...], or: "") { return character }
      return character == " " ? "_" : "-" + String(256 + Int(byte), radix: 16).dropFirst()
    }
    return try withNodeName(marker + escaped.joined() + ".") {
      let call = Call("Assert", on: condition)
      call.input(mixed: [AnyTensor(storage: condition)], types: "T")
      return try call.runForEffect().node.map { [$0] } ?? []
    }
  }

  /// Puts the message of a failed check before TensorFlow's report of it.
  static func explained(_ report: String) -> String {
    let words = report.split { $0 == " " || $0 == "/" }
    guard let name = words.first(where: { $0.hasPrefix(marker) }) else { return report }
    let escaped = name.dropFirst(marker.count).prefix { $0 != "." }.map { $0 == "_" ? " " : $0 }
    let message = unescaped(String(escaped).utf8, after: UInt8(ascii: "-"))
    return "\(String(decoding: message, as: UTF8.self)): \(report)"
  }
}
