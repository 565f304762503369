internal import CTFSDK

/// Adds nodes for the derivatives of the sum of `outputs`, and returns one for each of `inputs`.
///
/// It works in a graph and in a traced closure. `seeds`, one for each output, weigh the sum.
/// Throws if an op on the way has no gradient in TensorFlow's C library, or if the outputs do not
/// depend on an input.
public func gradients(
  of outputs: [any TensorProtocol],
  withRespectTo inputs: [any TensorProtocol],
  seeds: [any TensorProtocol]? = nil
) throws -> [AnyTensor] {
  guard let graph = outputs.first?.node?.graph else {
    throw invalidArgument("gradients need outputs that are part of a graph or a traced closure")
  }
  if let seeds, seeds.map({ $0.dataType }) != outputs.map({ $0.dataType }) {
    throw invalidArgument("each output needs one seed of its own type")
  }
  guard !inputs.isEmpty else { return [] }
  var ys = try outputs.map(graph.requireOutput)
  var xs = try inputs.map { try graph.resolve($0.storage) }
  var weights = try (seeds ?? []).map { try graph.resolve($0.storage) }
  var results = [TF_Output](repeating: TF_Output(), count: xs.count)
  try graph.builder.withLock { builder in
    try builder.requireOpen()
    try weights.withUnsafeMutableBufferPointer { weights in
      let dx = weights.isEmpty ? nil : weights.baseAddress
      let counts = (ys: Int32(ys.count), xs: Int32(xs.count))
      try withStatus {
        TF_AddGradients(graph.pointer, &ys, counts.ys, &xs, counts.xs, dx, $0, &results)
      }
    }
  }
  return try results.enumerated().map { index, result in
    guard result.oper != nil else { throw invalidArgument("no gradient reaches input \(index)") }
    return AnyTensor(storage: try TensorStorage(result, in: graph))
  }
}

/// The derivatives of the sum of one output, for inputs of one type.
public func gradients<Scalar>(
  of output: some TensorProtocol,
  withRespectTo inputs: [Tensor<Scalar>]
) throws -> [Tensor<Scalar>] {
  try gradients(of: [output], withRespectTo: inputs).map { try $0.typed() }
}
