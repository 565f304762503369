/// Records the ops that depend on some tensors and variables, to differentiate them afterwards.
///
/// It works on eager ops and inside a traced closure. It holds what their gradients need until it is
/// dropped. For one loss, `valueWithGradient` is shorter and frees memory sooner.
public final class GradientTape: Sendable {
  private let tape = Tape(watching: [])

  public init() {}

  /// Records what depends on these tensors from now on.
  public func watch(_ tensors: [any TensorProtocol]) { tape.watch(tensors.map { $0.storage }) }

  /// Records what depends on these variables from now on.
  public func watch(variables: [any AnyVariable]) { watch(variables.map { $0.handle }) }

  /// Records the ops that `body` calls. Tapes nest, which gives higher derivatives.
  public func record<Result>(_ body: () throws -> Result) rethrows -> Result {
    try tape.recording(body)
  }

  /// The derivatives of the sum of `outputs`, or nil for an input that they do not depend on.
  ///
  /// `seeds`, one for each output, weigh the sum. An input must be watched, or be computed from one
  /// that is. For a variable, pass its `handle`.
  public func gradients(
    of outputs: [any TensorProtocol],
    withRespectTo inputs: [any TensorProtocol],
    seeds: [any TensorProtocol]? = nil
  ) throws -> [AnyTensor?] {
    try walk(outputs, inputs, seeds).map { try $0.dense().map { AnyTensor(storage: $0) } }
  }

  /// The same for one output and one tensor.
  public func gradient<Scalar>(of output: some TensorProtocol, withRespectTo input: Tensor<Scalar>)
    throws -> Tensor<Scalar>?
  {
    try gradients(of: [output], withRespectTo: [input])[0]?.typed()
  }

  /// The same for variables, whose gradients may be sparse.
  public func gradients<Scalar>(
    of output: some TensorProtocol, withRespectTo variables: [Variable<Scalar>]
  ) throws -> [VariableGradient<Scalar>?] {
    try walk([output], variables.map { $0.handle }, nil)
      .map { $0.isNull ? nil : try VariableGradient($0) }
  }

  private func walk(
    _ outputs: [any TensorProtocol], _ inputs: [any TensorProtocol], _ seeds: [any TensorProtocol]?
  ) throws -> [RuleValue] {
    let sources = inputs.map { $0.storage }
    if let index = sources.firstIndex(where: {
      $0.dataType.carriesGradient && !tape.tracks(anyOf: [$0])
    }) {
      throw invalidArgument("the tape does not watch input \(index)")
    }
    return try tape.gradients(
      of: outputs.map { $0.storage }, seeds: RuleValue.seeds(seeds, for: outputs), for: sources,
      isLastUse: false)
  }
}

/// The gradient of a variable. It is sparse if the variable was only read through `gather`.
public struct VariableGradient<Scalar: ValueScalar>: TensorOperand {
  /// Some rows of a gradient, as the `resourceSparseApply` ops take them. An index may repeat.
  public typealias Rows = (values: Tensor<Scalar>, indices: Tensor<Int64>)

  /// Nil for a dense gradient.
  public let rows: Rows?
  private let gradient: RuleValue

  init(_ gradient: RuleValue) throws {
    self.gradient = gradient
    guard gradient.isList else {
      try gradient.storage().require(Scalar.dataType)
      rows = nil
      return
    }
    let cast = Call("Cast", on: try gradient.items[1].storage())
    cast.set("DstT", type: .int64)
    rows = try (AnyTensor(storage: gradient.items[0].storage()).typed(), cast.runForTensor())
  }

  /// The gradient with the variable's shape. This is what an op receives.
  public func asTensor() throws -> Tensor<Scalar> {
    Tensor(storage: try gradient.dense() ?? gradient.storage())
  }
}

/// The result of `body`, and the derivative of its sum with respect to the argument.
public func valueWithGradient<Scalar, Value>(
  at input: Tensor<Scalar>, of body: (Tensor<Scalar>) throws -> Tensor<Value>
) throws -> (value: Tensor<Value>, gradient: Tensor<Scalar>) {
  let (value, gradients) = try valueWithGradient(at: [input]) { try body($0[0]) }
  return (value, gradients[0])
}

/// The same for several tensors. Throws if the result does not depend on one of them.
public func valueWithGradient<Scalar, Value>(
  at inputs: [Tensor<Scalar>], of body: ([Tensor<Scalar>]) throws -> Tensor<Value>
) throws -> (value: Tensor<Value>, gradients: [Tensor<Scalar>]) {
  // What `body` captures is a constant, even if it is one of the inputs.
  let sources = try inputs.map { try Call("Identity", on: $0.storage).runForStorage() }
  let (value, gradients) = try differentiate(sources) {
    try body(sources.map { Tensor(storage: $0) })
  }
  return (value, try gradients.compactMap { try $0.dense() }.map { Tensor(storage: $0) })
}

/// The result of `body`, and the derivatives of its sum with respect to the variables that it reads.
public func valueWithGradient<Scalar, Value>(
  at variables: [Variable<Scalar>], of body: () throws -> Tensor<Value>
) throws -> (value: Tensor<Value>, gradients: [VariableGradient<Scalar>]) {
  let (value, gradients) = try differentiate(variables.map { $0.handle.storage }, body)
  return (value, try gradients.map(VariableGradient.init))
}

private func differentiate<Value>(_ sources: [TensorStorage], _ body: () throws -> Tensor<Value>)
  throws -> (Tensor<Value>, [RuleValue])
{
  let tape = Tape(watching: sources)
  let value = try tape.recording(body)
  let gradients = try tape.gradients(
    of: [value.storage], seeds: [.null], for: sources, isLastUse: true)
  return (value, try gradients.connected())
}

extension [RuleValue] {
  /// These gradients, if each input has one.
  func connected() throws -> Self {
    guard let index = firstIndex(where: { $0.isNull }) else { return self }
    throw invalidArgument("no gradient reaches input \(index)")
  }
}
