internal import CTFSDK

/// A model that TensorFlow's `tf.saved_model.save` wrote, ready to be called from many threads.
public struct SavedModel: Sendable {
  /// One input or output of a signature.
  public struct TensorInfo: Hashable, Sendable {
    /// The tensor's name in the graph. It is empty for a sparse or ragged one.
    public let name: String
    /// Nil for a value that is not one tensor.
    public let dataType: DataType?
    public let shape: TensorShape
  }

  /// One way to call the model.
  public struct Signature: Hashable, Sendable {
    public let inputs: [String: TensorInfo]
    public let outputs: [String: TensorInfo]
  }

  public let session: Session
  public let signatures: [String: Signature]

  /// Loads the graph that has `tags`. `configuration` is a serialized `ConfigProto`.
  public init(path: String, tags: [String] = ["serve"], configuration: [UInt8] = []) throws {
    for text in tags + [path] { try requireCString(text) }
    let graph = try Graph()
    let tagNames: [UnsafePointer<CChar>?] = tags.map(allocateCString)
    defer { for name in tagNames { name?.deallocate() } }

    var metaGraph: [UInt8] = []
    session = try Session(graph, configuration: configuration) { options in
      var opened: OpaquePointer?
      metaGraph = try readBuffer { buffer, status in
        opened = TF_LoadSessionFromSavedModel(
          options, nil, path, tagNames, Int32(tags.count), graph.pointer, buffer, status)
      }
      return opened
    }
    // Field 5 of a `MetaGraphDef` holds the signatures, and also the loader's own set-up step.
    signatures = try ProtoMessage(metaGraph[...])
      .map(5) {
        try Signature(inputs: $0.map(1, TensorInfo.init), outputs: $0.map(2, TensorInfo.init))
      }
      .filter { $0.key != "__saved_model_init_op" }
  }

  /// Runs a signature, and returns all of its outputs by name.
  public func callAsFunction(
    _ inputs: [String: any TensorProtocol],
    signature name: String = "serving_default"
  ) throws -> [String: AnyTensor] {
    guard let signature = signatures[name] else {
      let message =
        "the model has no signature \(name.debugDescription), only \(signatures.keys.sorted())"
      throw TensorFlowError(.notFound, message)
    }
    let feeds = try inputs.map { key, value in
      guard let info = signature.inputs[key] else {
        throw invalidArgument(
          "\(name) takes \(signature.inputs.keys.sorted()), not \(key.debugDescription)")
      }
      return (try tensor(for: info, key: key) as any TensorProtocol, value)
    }
    // A placeholder with a default may be left out.
    for (key, info) in signature.inputs where inputs[key] == nil {
      if try tensor(for: info, key: key).node?.op == "Placeholder" {
        throw invalidArgument("\(name) needs the input \(key.debugDescription)")
      }
    }
    let outputs = Array(signature.outputs)
    let fetches = try outputs.map { try tensor(for: $0.value, key: $0.key) }
    let values = try session.run(fetches, feeds: Feeds(feeds))
    return Dictionary(uniqueKeysWithValues: zip(outputs.map { $0.key }, values))
  }

  private func tensor(for info: TensorInfo, key: String) throws -> AnyTensor {
    guard !info.name.isEmpty else {
      throw TensorFlowError(
        .unimplemented, "\(key) is sparse or ragged; run its parts in `session`")
    }
    return try session.graph.tensor(named: info.name)
  }
}

extension SavedModel.TensorInfo {
  fileprivate init(proto: ProtoMessage) throws {
    name = proto.string(1)
    dataType = try? DataType(code: Int32(clamping: proto.integer(2)))
    shape = try TensorShape(proto: proto.message(3))
  }
}
