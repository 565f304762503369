internal import CTFSDK

/// A closure traced into a TensorFlow function: the value of a function attribute.
///
/// The closure runs once, on tensors that have no values. Tensors from outside that it uses are
/// captured, and its stateful ops run in the order in which it called them.
public struct Function: Sendable {
  /// The name that TensorFlow knows it by. Equal functions have equal names.
  public let name: String
  public private(set) var inputTypes: [DataType] = []
  public private(set) var inputShapes: [TensorShape] = []
  /// Passed after the inputs.
  private(set) var captures: [TensorStorage] = []
  /// Nil for a function given by name.
  private(set) var definition: FunctionDefinition?
  /// It was traced for one call of a wrapper.
  private(set) var isTemporary = false

  public var outputTypes: [DataType] { definition?.outputTypes ?? [] }
  /// As far as TensorFlow could infer them.
  public var outputShapes: [TensorShape] { definition?.outputShapes ?? [] }

  /// Refers to a function that the graph has already, such as an imported one.
  public init(named name: String) { self.name = name }

  /// Traces a closure whose parameters state their types.
  ///
  /// With `shapes`, the closure sees them, and each call checks them. A size of -1 admits any.
  public init<each Scalar: TensorScalar>(
    shapes: [TensorShape]? = nil,
    _ body: (repeat Tensor<each Scalar>) throws -> [any TensorProtocol]
  ) throws {
    var types: [DataType] = []
    for scalar in repeat (each Scalar).self { types.append(scalar.dataType) }
    try self.init(inputTypes: types, shapes: shapes) { inputs in
      var rest = inputs[...]
      return try body(repeat rest.removeFirst().typed(as: (each Scalar).self))
    }
  }

  /// Traces a closure whose input types are known only at run time.
  public init(
    inputTypes: [DataType],
    shapes: [TensorShape]? = nil,
    _ body: ([AnyTensor]) throws -> [any TensorProtocol]
  ) throws {
    let shapes = shapes ?? inputTypes.map { _ in .unknown }
    guard shapes.count == inputTypes.count else {
      throw invalidArgument("\(inputTypes.count) inputs cannot have \(shapes.count) shapes")
    }
    let (definition, captures) = try FunctionDefinition.trace(inputTypes) { inputs in
      try body(zip(inputs, shapes).map { AnyTensor(storage: try $0.ensuring($1)) })
        .map { $0.storage }
    }
    self.init(definition, captures: captures)
    inputShapes = shapes
  }

  /// `captures` are the last arguments of `definition`.
  init(_ definition: FunctionDefinition, captures: [TensorStorage] = []) {
    name = definition.name
    inputTypes = definition.inputTypes.dropLast(captures.count)
    inputShapes = inputTypes.map { _ in .unknown }
    self.captures = captures
    self.definition = definition
  }

  /// Traces closures that each take tensors of the types of `inputs`, as the branches of Case do.
  public static func tracing(
    _ bodies: [([AnyTensor]) throws -> [any TensorProtocol]],
    for inputs: [any TensorProtocol]
  ) throws -> [Function] {
    try bodies.map { try Function(inputTypes: inputs.map { $0.dataType }, $0).temporary }
  }

  /// For wrappers: the same function, marked as traced anew for each call.
  public var temporary: Function {
    var marked = self
    marked.isTemporary = true
    return marked
  }

  /// Runs the function, or adds a node that does.
  @discardableResult
  public func callAsFunction(_ inputs: [any TensorProtocol] = []) throws -> [AnyTensor] {
    guard definition != nil else {
      throw invalidArgument("the types of \(name) are unknown; pass it to StatefulPartitionedCall")
    }
    guard inputs.elementsEqual(inputTypes, by: { $0.dataType == $1 }) else {
      throw invalidArgument(
        "the function takes \(inputTypes.listed), not \(inputs.map { $0.dataType }.listed)")
    }
    let call = Call("StatefulPartitionedCall")
    call.input(mixed: inputs, types: "Tin")
    call.set("f", function: self)
    return try call.runForMixed()
  }

  /// The same function with a gradient of your own, for tapes and graphs alike.
  ///
  /// `gradient` gets the inputs, and the gradient of each result if one reached it. It returns that
  /// of each input, or nil for none. Captured tensors get none, so pass variables' values as inputs.
  public func withGradient(
    _ gradient:
      @escaping @Sendable (_ inputs: [AnyTensor], _ seeds: [AnyTensor?]) throws ->
      [(any TensorProtocol)?]
  ) throws -> Function {
    guard !captures.contains(where: { $0.dataType == .resource }) else {
      throw invalidArgument("a function with its own gradient cannot capture a variable")
    }
    let definition = try requireDefinition()
    let custom = CustomGradient(inputCount: inputTypes.count, body: gradient)
    let marked = try FunctionDefinition.trace(definition.inputTypes, gradient: custom) {
      try definition.replay(on: $0)
    }
    var function = Function(marked.definition, captures: captures)
    function.inputShapes = inputShapes
    return function
  }

  func requireDefinition() throws -> FunctionDefinition {
    guard let definition else { throw TensorFlowError(.notFound, "\(name) is known only by name") }
    return definition
  }
}
