internal import CTFSDK

/// A model in TensorFlow's SavedModel format, ready to be called from many threads.
public struct SavedModel: Sendable {
  /// Starts the keys of the loader's own steps.
  static let internalPrefix = "__saved_model_"
  private static let onThisThread: [UInt8] = {
    var options = ProtoWriter()
    options.write(Field.RunOptions.interOpThreadPool, integer: -1)
    return options.bytes
  }()

  public let session: Session
  public let signatures: [String: Signature]
  let folder: FilePath
  /// The `MetaGraphDef`, kept since the folder may change before the next save.
  let metaGraph: [UInt8]
  /// Once there is one, it holds the model's state in place of the session.
  let copy = Locked<EagerCopy?>(nil)
  private let wirings: [String: Wiring]

  /// Loads the graph that has exactly these tags.
  public init(path: String, tags: [String] = ["serve"], options: RuntimeOptions?) throws {
    try self.init(path: path, tags: tags, configuration: options?.serialized() ?? [])
  }

  /// `configuration` is a serialized `ConfigProto`.
  public init(path: String, tags: [String] = ["serve"], configuration: [UInt8] = []) throws {
    for tag in tags { try requireCString(tag) }
    folder = try FilePath(path)
    let graph = try Graph()
    let tagNames: [UnsafePointer<CChar>?] = tags.map(allocateCString)
    defer { for name in tagNames { name?.deallocate() } }

    var serialized: [UInt8] = []
    do {
      session = try Session(graph, configuration: configuration) { options in
        var opened: OpaquePointer?
        serialized = try readBuffer { buffer, status in
          opened = TF_LoadSessionFromSavedModel(
            options, nil, path, tagNames, Int32(tags.count), graph.pointer, buffer, status)
        }
        return opened
      }
    } catch let error as TensorFlowError {
      throw error.explained(in: "cannot load \(path)")
    }
    metaGraph = serialized
    graph.builder.withLock { $0.metaGraph = serialized }
    let definitions = try ProtoMessage(serialized[...]).map(Field.MetaGraphDef.signatureDef) { $0 }
    wirings = try Dictionary(
      uniqueKeysWithValues: definitions.filter { !$0.key.hasPrefix(Self.internalPrefix) }
        .map { ($0.key, try Wiring($0.key, definition: $0.value, graph: graph)) })
    signatures = wirings.mapValues(\.signature)
  }

  /// Runs a signature whose outputs are all dense, and returns them by key.
  public func callAsFunction(
    _ inputs: [String: any TensorProtocol],
    signature: String = "serving_default"
  ) throws -> [String: AnyTensor] {
    let outputs = try run(signature, inputs.mapValues { $0.erased })
    return try Dictionary(
      uniqueKeysWithValues: outputs.keys.map { ($0, try outputs.parts($0, .dense, nil)[0]) })
  }

  /// Runs a signature. An input that has a default may be nil, or left out.
  public func run(_ signature: String, _ inputs: [String: (any ModelValue)?]) throws -> ModelOutputs
  {
    guard let wiring = wirings[signature] else {
      throw TensorFlowError(
        .notFound,
        "the model has no signature \(signature.debugDescription); "
          + "its signatures are \(wirings.keys.sorted())")
    }
    let (fed, given) = try wiring.gather(inputs)
    // TensorFlow refuses to fetch what it is fed.
    var fetches: [AnyTensor] = []
    let places = wiring.outputs.flatMap(\.tensors).map { tensor in
      if let place = fed.firstIndex(where: { $0.place == tensor.place }) { return place }
      fetches.append(tensor)
      return fed.count + fetches.count - 1
    }
    do {
      let values = try given + (fetches.isEmpty ? [] : compute(wiring, fed, given, fetches))
      return ModelOutputs(wiring: wiring, tensors: places.map { values[$0] })
    } catch let error as TensorFlowError {
      throw error.explained(in: "the signature \(signature.debugDescription)")
    }
  }

  private func compute(
    _ wiring: Wiring, _ fed: [AnyTensor], _ values: [AnyTensor], _ fetches: [AnyTensor]
  ) throws -> [AnyTensor] {
    let isRecorded = Scope.current.map { !$0.tapes.isEmpty || $0.graph?.isFunctionBody == true }
    if isRecorded == true || copy.withLock({ $0 != nil }) {
      return try eagerCopy().function(from: fed, to: fetches)(values)
    }
    // Handing a short call to other threads would take longer than the call.
    let start = ContinuousClock.now
    let results = try session.execute(
      fetches.map(\.storage.output), inputs: fed.map(\.storage.output),
      values: values.map(\.storage),
      options: wiring.isQuick.withLock { $0 } ? Self.onThisThread : [])
    let isQuick = ContinuousClock.now - start < .microseconds(Limit.quickCallMicroseconds)
    wiring.isQuick.withLock { $0 = isQuick }
    return results
  }
}

extension Wiring {
  /// The tensors of the graph to feed, and the value for each.
  fileprivate func gather(_ given: [String: (any ModelValue)?]) throws -> ([AnyTensor], [AnyTensor])
  {
    if let broken { throw broken }
    if inputs.count(where: { given[$0.key] != nil }) < given.count {
      let unknown = Set(given.keys).subtracting(inputs.map(\.key)).min() ?? ""
      throw unknownKey(unknown, noun: "input", among: inputs)
    }
    var fed: [AnyTensor] = []
    var values: [AnyTensor] = []
    for port in inputs {
      if let value = try given[port.key].flatMap({ $0 }) ?? port.storedDefault() {
        fed += port.tensors
        values += try port.split(value)
      } else if !port.info.hasDefault {
        throw invalidArgument(
          "the signature \(key.debugDescription) needs the input \(port.key.debugDescription)")
      }
    }
    return (fed, values)
  }
}

extension ModelPort {
  fileprivate func storedDefault() throws -> AnyTensor? {
    guard let stored, let dataType = info.dataType else { return nil }
    return try outsideScopes {
      let call = try Call("ParseTensor", on: Tensor(stored).storage)
      call.set("out_type", type: dataType)
      return AnyTensor(storage: try call.runForStorage())
    }
  }
}

/// Tells the tensors of one graph apart.
struct Place: Hashable {
  let node: OpaquePointer
  let index: Int32
}

extension AnyTensor {
  var place: Place { Place(node: storage.pointer, index: storage.output.index) }
}

extension TensorFlowError {
  static func lostVariable(_ name: some StringProtocol) -> String {
    "The model does not restore its variable \(name). If it is a Keras 3 model that "
      + "tf.saved_model.save wrote, export it again with model.export(folder)."
  }

  /// The same failure, with its likely cause where TensorFlow's words would mislead.
  fileprivate func explained(in place: String) -> Self {
    func word(after opening: String) -> Substring? {
      message.firstRange(of: opening).map {
        message[$0.upperBound...].prefix { $0 != " " }.dropLast()
      }
    }
    var text = message
    if let op = word(after: "Op type not registered '") {
      text =
        "The model uses the op \(op), which TensorFlow \((try? Runtime.version) ?? "") does not "
        + "have. If it is a custom op, call Runtime.loadOpLibrary before loading the model. "
        + "Otherwise use a later TensorFlow."
    } else if let variable = word(after: "Could not find variable ") {
      text = Self.lostVariable(variable)
    }
    return Self(code, "\(place): \(text)", op: op)
  }
}
