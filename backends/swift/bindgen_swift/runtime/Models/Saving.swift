/// A function, with a key for each of its inputs and outputs.
public struct FunctionSignature: Sendable {
  public var function: Function
  public var inputs: [String]
  public var outputs: [String]

  public init(_ function: Function, inputs: [String], outputs: [String]) {
    self.function = function
    self.inputs = inputs
    self.outputs = outputs
  }
}

/// Writes functions and the variables that they capture, in place of any model at `path`.
///
/// `variables` gives names to variables, which are otherwise numbered.
public func saveModel(
  at path: String,
  signatures: [String: FunctionSignature],
  variables: [String: any AnyVariable] = [:]
) throws {
  try outsideScopes {
    var writer = try GraphWriter(naming: variables)
    let metaGraph = try writer.metaGraph(signatures)
    try replaceModel(at: path) { stage in
      let checkpoint = try stage.startModel(metaGraph)
      if !writer.variables.isEmpty {
        try checkpoint.write(writer.variables.mapValues { try $0.read() })
      }
    }
  }
}

extension SavedModel {
  /// Writes the model as it is now, in place of any model at `path`.
  public func save(at path: String) throws {
    let meta = try MetaGraph(of: self)
    try replaceModel(at: path) { stage in
      let checkpoint = try stage.startModel(metaGraph)
      for name in ["assets", "assets.extra", "keras_metadata.pb"] where (folder / name).exists {
        try (folder / name).copy(to: stage / name)
      }
      for (_, name) in try meta.assets() where !(stage / "assets" / name).exists {
        throw TensorFlowError(.notFound, "the asset \(name) is gone from \(folder)")
      }
      guard let saver = meta.saver else { return }
      try outsideScopes {
        let prefix = try checkpoint.prefix.tensor
        if let copy = copy.withLock({ $0 }) {
          try copy.run(saver.save, feeding: saver.prefix, prefix)
        } else {
          try session.run(feeds: [saver.prefix: prefix], targets: [saver.save])
        }
      }
    }
  }
}

extension FilePath {
  /// Writes the graph, and returns where the variables belong.
  fileprivate func startModel(_ metaGraph: [UInt8]) throws -> Checkpoint {
    var model = ProtoWriter()
    model.write(Field.SavedModel.savedModelSchemaVersion, integer: 1)
    model.write(Field.SavedModel.metaGraphs, bytes: metaGraph)
    try (self / "saved_model.pb").write([model.bytes])
    try (self / "variables").makeFolder()
    return Checkpoint(prefix: self / "variables/variables")
  }
}
