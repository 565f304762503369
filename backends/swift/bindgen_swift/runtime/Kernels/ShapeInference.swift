internal import CTFSDK

extension KernelDefinition {
  /// What is known of an output's shape when its node is added to a graph.
  @_spi(Generated) public enum ShapeRule: Sendable {
    case unknown
    case fixed([Int])
    /// Of a list, the first tensor counts, unless the output is a list of the same length.
    case sameAs(input: Int)
  }

  @_spi(Generated) public func inferShapes(_ context: OpaquePointer?, _ status: OpaquePointer?) {
    // An output whose place cannot be worked out keeps this.
    TF_ShapeInferenceContextSetUnknownShape(context, status)
    let shape = TF_NewShapeHandle()
    defer { TF_DeleteShapeHandle(shape) }
    let sources = inputs.places(total: Int(TF_ShapeInferenceContextNumInputs(context)))
    for (output, places) in zip(outputs, outputs.places(total: outputCount(context, status))) {
      for (offset, place) in places.enumerated() {
        switch output.shape {
        case .unknown:
          continue
        case .fixed(let sizes):
          write(sizes, to: shape, context, status)
        case .sameAs(let input):
          guard let first = sources[input].first else { continue }
          let source = first + (output.length == inputs[input].length ? offset : 0)
          TF_ShapeInferenceContextGetInput(context, Int32(source), shape, status)
        }
        guard TF_GetCode(status) == 0 else { continue }
        TF_ShapeInferenceContextSetOutput(context, Int32(place), shape, status)
      }
    }
    // Older libraries refuse every index but 0, which only leaves those shapes unknown.
    TF_SetStatus(status, 0, "")
  }

  /// The C API tells it only by refusing an index. This leaves every output's shape unknown.
  private func outputCount(_ context: OpaquePointer?, _ status: OpaquePointer?) -> Int {
    guard outputs.contains(where: { $0.length != nil }) else { return outputs.count }
    let scalar = TF_ShapeInferenceContextScalar(context)
    defer { TF_DeleteShapeHandle(scalar) }
    defer { TF_ShapeInferenceContextSetUnknownShape(context, status) }
    var count = 0
    while true {
      TF_ShapeInferenceContextSetOutput(context, Int32(count), scalar, status)
      guard TF_GetCode(status) == 0 else { return count }
      count += 1
    }
  }

  private func write(
    _ sizes: [Int], to shape: OpaquePointer?, _ context: OpaquePointer?, _ status: OpaquePointer?
  ) {
    let scalar = TF_ShapeInferenceContextScalar(context)
    defer { TF_DeleteShapeHandle(scalar) }
    TF_ShapeInferenceContextConcatenateShapes(context, scalar, scalar, shape, status)
    for size in sizes {
      let vector = TF_ShapeInferenceContextVectorFromSize(context, size)
      defer { TF_DeleteShapeHandle(vector) }
      TF_ShapeInferenceContextConcatenateShapes(context, shape, vector, shape, status)
    }
  }
}

extension [KernelDefinition.Argument] {
  /// The indices of each argument's tensors, given the length of each list.
  func places(_ length: (_ attribute: String) throws -> Int) rethrows -> [Range<Int>] {
    var end = 0
    return try map { argument in
      let start = end
      end += try argument.length.map(length) ?? 1
      return start..<end
    }
  }

  /// A shape function cannot read lengths, so this derives them. It leaves the rest empty.
  fileprivate func places(total: Int) -> [Range<Int>] {
    let lengths = compactMap { $0.length }
    let listed = total - (count - lengths.count)
    guard listed >= 0 else { return map { _ in 0..<0 } }
    guard Set(lengths).count > 1 else { return places { _ in listed / lengths.count } }
    return indices.map { index in
      if self[...index].allSatisfy({ $0.length == nil }) { return index..<index + 1 }
      let place = index + total - count
      return self[index...].allSatisfy { $0.length == nil } ? place..<place + 1 : 0..<0
    }
  }
}
