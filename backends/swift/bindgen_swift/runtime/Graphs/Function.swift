internal import CTFSDK

/// A closure traced into a TensorFlow function: the value of a function attribute.
///
/// The closure runs once, on tensors that have no values. Tensors from outside that it uses are
/// captured, and its stateful ops run in the order in which it called them.
public struct Function: Sendable {
  /// The name that TensorFlow knows it by. Equal functions have equal names.
  public let name: String
  public private(set) var inputTypes: [DataType] = []
  public private(set) var outputTypes: [DataType] = []
  /// Passed after the inputs.
  private(set) var captures: [TensorStorage] = []
  /// This function and all that it refers to. It is empty for a function given by name.
  private(set) var definitions: [FunctionDefinition] = []

  /// Refers to a function that the graph has already, such as an imported one.
  public init(named name: String) { self.name = name }

  /// Traces a closure whose parameters state their types.
  public init<each Scalar: TensorScalar>(
    _ body: (repeat Tensor<each Scalar>) throws -> [any TensorProtocol]
  ) throws {
    var types: [DataType] = []
    for scalar in repeat (each Scalar).self { types.append(scalar.dataType) }
    try self.init(inputTypes: types) { inputs in
      var rest = inputs[...]
      return try body(repeat rest.removeFirst().typed(as: (each Scalar).self))
    }
  }

  /// Traces a closure whose input types are known only at run time.
  public init(
    inputTypes: [DataType],
    _ body: ([AnyTensor]) throws -> [any TensorProtocol]
  ) throws {
    try self.init(inputTypes: inputTypes, inGraph: { _, inputs in try body(inputs) })
  }

  init(
    inputTypes: [DataType],
    inGraph body: (Graph, [AnyTensor]) throws -> [any TensorProtocol]
  ) throws {
    let graph = try Graph(trace: Trace())
    defer { withExtendedLifetime(graph) {} }
    let inputs = try inputTypes.map { type in
      try graph.builder.withLock { try $0.addPlaceholder(type, shape: .unknown, name: "input") }
    }
    let arguments = try inputs.map { AnyTensor(storage: try TensorStorage($0, in: graph)) }
    let results = try Scope.$current.withValue(Scope(graph: graph)) { try body(graph, arguments) }
    let outputs = try results.map { result in
      let output = try graph.resolve(result.storage)
      return result.dataType == .resource
        ? output : try graph.builder.withLock { try $0.delayUntilEffects(output) }
    }
    let trace = graph.builder.withLock { $0.seal() }
    let definition = try FunctionDefinition(
      graph, inputs: inputs + trace.captures.map { $0.placeholder }, outputs: outputs,
      effect: trace.lastStatefulNode)

    name = definition.name
    self.inputTypes = inputTypes
    outputTypes = results.map { $0.dataType }
    captures = trace.captures.map { $0.tensor }
    definitions = trace.functions + [definition]
  }

  /// Traces closures that each take tensors of the types of `inputs`, as the branches of Case do.
  public static func tracing(
    _ bodies: [([AnyTensor]) throws -> [any TensorProtocol]],
    for inputs: [any TensorProtocol]
  ) throws -> [Function] {
    try bodies.map { try Function(inputTypes: inputs.map { $0.dataType }, $0) }
  }

  /// Runs the function, or adds a node that does.
  @discardableResult
  public func callAsFunction(_ inputs: [any TensorProtocol] = []) throws -> [AnyTensor] {
    guard !definitions.isEmpty else {
      throw invalidArgument("the types of \(name) are unknown; pass it to StatefulPartitionedCall")
    }
    guard inputs.map({ $0.dataType }) == inputTypes else {
      throw invalidArgument(
        "the function takes \(inputTypes.listed), not \(inputs.map { $0.dataType }.listed)")
    }
    let call = Call("StatefulPartitionedCall")
    call.input(mixed: inputs, types: "Tin")
    call.set("Tout", types: outputTypes)
    call.set("f", function: self, captures: .input("Tin"))
    return try call.run(lists: [outputTypes.count]).mixed(count: outputTypes.count)
  }
}

/// Owns a `TF_Function`.
final class FunctionDefinition: @unchecked Sendable {
  let pointer: OpaquePointer?
  let name: String
  let isStateful: Bool

  init(_ graph: Graph, inputs: [TF_Output], outputs: [TF_Output], effect: OpaquePointer?) throws {
    let appendHashToName: UInt8 = 1
    let allNodes: Int32 = -1
    pointer = try withStatus {
      TF_GraphToFunctionWithControlOutputs(
        graph.pointer, "swift_function", appendHashToName, allNodes, nil,
        Int32(inputs.count), inputs, Int32(outputs.count), outputs, nil,
        effect == nil ? 0 : 1, [effect], nil, nil, nil, $0)
    }
    name = String(cString: TF_FunctionName(pointer))
    isStateful = effect != nil
  }

  deinit { TF_DeleteFunction(pointer) }
}
