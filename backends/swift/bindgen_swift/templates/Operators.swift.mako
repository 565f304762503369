precedencegroup ExponentiationPrecedence {
  associativity: right
  higherThan: MultiplicationPrecedence
}

infix operator ** : ExponentiationPrecedence

extension Routine {
  fileprivate func apply<Result>(_ x: some TensorOperand) throws -> Tensor<Result> {
    try AnyTensor(storage: self(.tensor(x.asTensor().storage)).storage()).typed()
  }

  fileprivate func apply<Result>(_ x: some TensorOperand, _ y: some TensorOperand) throws -> Tensor<Result> {
    Tensor(storage: try self(.tensor(x.asTensor().storage), .tensor(y.asTensor().storage)).storage())
  }
}
% for operator in operators:

private let ${operator.constant} = Rulebook.bundled.routine("${operator.routine}")
% for overload in operator.overloads:

/// The result that NumPy gives for `${operator.symbol}`, with its broadcasting.
public ${overload.head}<Scalar: ${overload.constraint}>(${", ".join(overload.parameters)}) throws -> Tensor<${overload.result}> {
  try ${operator.constant}.apply(${overload.arguments})
}
% endfor
% endfor
