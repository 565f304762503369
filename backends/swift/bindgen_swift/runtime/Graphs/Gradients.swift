internal import CTFSDK

/// Adds nodes for the derivatives of the sum of `outputs`, and returns one for each of `inputs`.
///
/// It works in a graph and in a traced closure. `seeds`, one for each output, weigh the sum.
/// For a resource variable, pass the value that was read from it.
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
  // TensorFlow crashes if it cannot build a gradient's node, so these must be caught here.
  if let tensor = (outputs + inputs).first(where: { !$0.dataType.isDifferentiable }) {
    throw invalidArgument("a tensor of type \(tensor.dataType) has no gradient")
  }
  if let seeds,
    !seeds.elementsEqual(outputs, by: { $0.dataType == $1.dataType && $0.shape.admits($1.shape) })
  {
    throw invalidArgument("each output needs one seed of its own type and shape")
  }
  guard !inputs.isEmpty else { return [] }
  var ys = try outputs.map(graph.requireOutput)
  // TensorFlow answers only the first mention of an input.
  var xs: [TF_Output] = []
  var places: [[Int]: Int] = [:]
  let slots = try inputs.map { input in
    let output = try graph.resolve(input.storage)
    let key = [Int(bitPattern: output.oper), Int(output.index)]
    if let known = places[key] { return known }
    places[key] = xs.count
    xs.append(output)
    return xs.count - 1
  }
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
  return try slots.map { results[$0] }.enumerated().map { index, result in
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
