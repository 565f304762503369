internal import CTFSDK

/// Values for the tensors of a graph, written as `[placeholder: value]`.
public struct Feeds: ExpressibleByDictionaryLiteral, Sendable {
  public var pairs: [(tensor: any TensorProtocol, value: any TensorProtocol)]

  public init(_ pairs: [(tensor: any TensorProtocol, value: any TensorProtocol)]) {
    self.pairs = pairs
  }

  public init(dictionaryLiteral pairs: (any TensorProtocol, any TensorProtocol)...) {
    self.pairs = pairs
  }
}

/// Runs a graph and holds its variables. Many threads may run one session at once.
public final class Session: @unchecked Sendable {
  public let graph: Graph
  private let pointer: OpaquePointer?

  /// The graph may grow afterwards.
  public convenience init(_ graph: Graph, options: RuntimeOptions) throws {
    try self.init(graph, configuration: options.serialized())
  }

  /// `configuration` is a serialized `ConfigProto`. The graph may grow afterwards.
  public convenience init(_ graph: Graph, configuration: [UInt8] = []) throws {
    try self.init(graph, configuration: configuration) { options in
      try withStatus { TF_NewSession(graph.pointer, options, $0) }
    }
  }

  init(
    _ graph: Graph,
    configuration: [UInt8],
    open: (_ options: OpaquePointer?) throws -> OpaquePointer?
  ) throws {
    let options = TF_NewSessionOptions()
    defer { TF_DeleteSessionOptions(options) }
    let bytes = Setup.adopt(configuration)
    try withStatus { TF_SetConfig(options, bytes, bytes.count, $0) }
    pointer = try open(options)
    self.graph = graph
  }

  deinit {
    try? close()
    try? withStatus { TF_DeleteSession(pointer, $0) }
  }

  /// Cancels the runs in progress, and makes later ones throw. Dropping a session closes it too.
  public func close() throws {
    try withStatus { TF_CloseSession(pointer, $0) }
  }

  /// Computes `fetches`, and also runs `targets`.
  @discardableResult
  public func run(
    _ fetches: [any TensorProtocol] = [],
    feeds: Feeds = [:],
    targets: [any Runnable] = []
  ) throws -> [AnyTensor] {
    let outputs = try fetches.map(graph.requireOutput)
    let nodes: [OpaquePointer?] = try targets.map { try graph.requireMember($0.node).pointer }
    let inputs = try feeds.pairs.map { try graph.requireOutput($0.tensor) }
    for (tensor, value) in feeds.pairs { try validate(value, asFeedOf: tensor) }
    return try execute(outputs, inputs: inputs, values: feeds.pairs.map(\.value.storage), nodes)
  }

  /// The caller has checked the types and shapes of `values`. `options` is a `RunOptions`.
  func execute(
    _ outputs: [TF_Output], inputs: [TF_Output], values: [TensorStorage],
    _ nodes: [OpaquePointer?] = [], options: [UInt8] = []
  ) throws -> [AnyTensor] {
    let copiesFeeds = !inputs.isEmpty && graph.builder.withLock { $0.hasOverwritingNode() }
    let values = try values.map { try copiesFeeds ? $0.hostCopy() : $0.host() }
    let buffer = options.isEmpty ? nil : TF_NewBufferFromString(options, options.count)
    defer { TF_DeleteBuffer(buffer) }
    defer { withExtendedLifetime((self, values)) {} }
    do {
      return try receiveTensors(count: outputs.count) { results, status in
        TF_SessionRun(
          pointer, buffer, inputs, values.map { $0.pointer }, Int32(inputs.count),
          outputs, results, Int32(outputs.count), nodes, Int32(nodes.count), nil, status)
      }
    } catch let error as TensorFlowError {
      throw TensorFlowError(error.code, error.message, op: failedNode(in: error.message)?.op)
    }
  }

  /// Computes one tensor, and also runs `targets`.
  public func run<Scalar>(
    _ fetch: Tensor<Scalar>,
    feeds: Feeds = [:],
    targets: [any Runnable] = []
  ) throws -> Tensor<Scalar> {
    try run([fetch], feeds: feeds, targets: targets)[0].typed()
  }

  private func validate(_ value: any TensorProtocol, asFeedOf tensor: any TensorProtocol) throws {
    guard value.dataType == tensor.dataType else {
      throw invalidArgument("\(tensor.name ?? "") takes \(tensor.dataType), not \(value.dataType)")
    }
    guard value.dataType != .resource else {
      throw invalidArgument("a session has its own resources, and cannot be fed a handle")
    }
    // TensorFlow does not check this, but optimises the graph as if it held.
    guard tensor.shape.admits(value.shape) else {
      throw invalidArgument(
        "\(tensor.name ?? "") takes the shape \(tensor.shape), not \(value.shape)")
    }
  }

  /// TensorFlow marks the node in a message as `{{node NAME}}`.
  private func failedNode(in message: String) -> Node? {
    let marker = "node "
    return message.split(separator: "{").lazy.filter { $0.hasPrefix(marker) }
      .compactMap {
        try? self.graph.node(named: String($0.dropFirst(marker.count).prefix { $0 != "}" }))
      }
      .first
  }
}
