/// A `Function` that is called with typed tensors, and returns what its closure did.
public struct TypedFunction<Results, each Input: TensorScalar>: Sendable {
  /// The same function, to pass as an attribute.
  public let function: Function
  fileprivate let rebuild: @Sendable ([AnyTensor]) throws -> Results

  /// Runs the function, or adds a node that does.
  @discardableResult
  public func callAsFunction(_ inputs: repeat Tensor<each Input>) throws -> Results {
    var all: [any TensorProtocol] = []
    for input in repeat each inputs { all.append(input) }
    return try rebuild(function(all))
  }

  /// The same function with a gradient of your own. See `Function.withGradient`.
  public func withGradient(
    _ gradient:
      @escaping @Sendable (_ inputs: [AnyTensor], _ seeds: [AnyTensor?]) throws ->
      [(any TensorProtocol)?]
  ) throws -> Self {
    Self(function: try function.withGradient(gradient), rebuild: rebuild)
  }
}

extension Function {
  /// Traces a closure that returns one tensor.
  public static func typed<each Input, Output>(
    shapes: [TensorShape]? = nil, _ body: (repeat Tensor<each Input>) throws -> Tensor<Output>
  ) throws -> TypedFunction<Tensor<Output>, repeat each Input> {
    try typed(shapes, body, flatten: { [$0] }, rebuild: { try $0[0].typed() })
  }

  /// Traces a closure that returns an array of tensors.
  public static func typed<each Input, Output>(
    shapes: [TensorShape]? = nil, _ body: (repeat Tensor<each Input>) throws -> [Tensor<Output>]
  ) throws -> TypedFunction<[Tensor<Output>], repeat each Input> {
    try typed(shapes, body, flatten: { $0 }, rebuild: { try $0.map { try $0.typed() } })
  }

  /// Traces a closure that returns a tuple of tensors.
  @_disfavoredOverload
  public static func typed<each Input, each Output>(
    shapes: [TensorShape]? = nil,
    _ body: (repeat Tensor<each Input>) throws -> (repeat Tensor<each Output>)
  ) throws -> TypedFunction<(repeat Tensor<each Output>), repeat each Input> {
    try typed(shapes, body) { results in
      var all: [any TensorProtocol] = []
      for result in repeat each results { all.append(result) }
      return all
    } rebuild: { outputs in
      var rest = outputs[...]
      return (repeat try rest.removeFirst().typed(as: (each Output).self))
    }
  }

  private static func typed<each Input, Results>(
    _ shapes: [TensorShape]?,
    _ body: (repeat Tensor<each Input>) throws -> Results,
    flatten: (Results) -> [any TensorProtocol],
    rebuild: @escaping @Sendable ([AnyTensor]) throws -> Results
  ) throws -> TypedFunction<Results, repeat each Input> {
    let function = try Function(shapes: shapes) { (inputs: repeat Tensor<each Input>) in
      flatten(try body(repeat each inputs))
    }
    return TypedFunction(function: function, rebuild: rebuild)
  }
}
