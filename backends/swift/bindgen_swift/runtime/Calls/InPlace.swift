/// The inputs whose memory an op's kernel writes to. A dense table takes them for its buckets.
let overwrittenInputs: [String: [Int]] = [
  "InplaceAdd": [0],
  "InplaceSub": [0],
  "InplaceUpdate": [0],
  "LookupTableImport": [1, 2],
  "LookupTableImportV2": [1, 2],
]

extension Request {
  mutating func copyOverwrittenInputs(in graph: Graph?) throws {
    for index in overwrittenInputs[op.description] ?? [] {
      inputs[index] = try inputs[index].unshared(in: graph)
    }
  }
}

extension TensorStorage {
  /// A copy, made eagerly or in a function. A plain graph needs none: its session makes them.
  func unshared(in graph: Graph?) throws -> TensorStorage {
    guard graph?.isFunctionBody != false, !dataType.isHandle else { return self }
    func copy() throws -> TensorStorage {
      let call = Call("DeepCopy")
      call.input(storage: self)
      return try call.run(singles: 1).mixed(count: 1)[0].storage
    }
    return try graph?.build(copy) ?? copy()
  }
}
