internal import CTFSDK

/// What every tensor type wraps: an eager value that it owns, or an output of a graph's node.
final class TensorStorage: @unchecked Sendable {
  let dataType: DataType
  /// Nil for an eager value.
  let graph: Graph?
  /// A `TFE_TensorHandle`, or in a graph a `TF_Operation`. It is never null.
  let pointer: OpaquePointer
  private let index: Int32
  // These two are set, if at all, before the tensor leaves the call that made it.
  /// For a handle, the resources that it may lead to.
  var reach: Reach?
  /// Stands for this tensor on tapes, so that they need not keep its memory.
  var token: AnyObject?
  /// The same value, when it started in host memory.
  private let source: HostTensor?

  init(owning handle: OpaquePointer?, source: HostTensor? = nil) throws {
    self.source = source
    guard let handle else { throw TensorFlowError(.internal, "TensorFlow returned no tensor") }
    do {
      dataType = try DataType(code: TFE_TensorHandleDataType(handle))
    } catch {
      TFE_DeleteTensorHandle(handle)
      throw error
    }
    graph = nil
    pointer = handle
    index = 0
  }

  /// Shares the memory of `host`.
  convenience init(_ host: HostTensor) throws {
    try self.init(owning: withStatus { TFE_NewTensorHandle(host.pointer, $0) }, source: host)
  }

  init(_ output: TF_Output, in graph: Graph) throws {
    dataType = try DataType(code: TF_OperationOutputType(output))
    self.graph = graph
    source = nil
    pointer = output.oper
    index = output.index
  }

  deinit {
    if graph == nil { TFE_DeleteTensorHandle(pointer) }
  }

  /// Meaningful only in a graph.
  var output: TF_Output { TF_Output(oper: pointer, index: index) }
  var node: Node? { graph.map { Node(pointer, in: $0) } }
  var name: String? { node.map { "\($0.name):\(index)" } }

  /// The value in this process's memory. On the CPU, that makes no copy.
  func host() throws -> HostTensor {
    if let source { return source }
    if let name {
      throw TensorFlowError(.failedPrecondition, "\(name) is part of a graph and has no value yet")
    }
    defer { withExtendedLifetime(self) {} }
    return try HostTensor(owning: withStatus { TFE_TensorHandleResolve(pointer, $0) })
  }

  /// The value in memory of its own. A handle is not copied, since no op writes to one.
  func hostCopy() throws -> HostTensor {
    let host = try host()
    if dataType.isHandle { return host }
    if dataType == .string { return try HostTensor(shape: shape, strings: host.strings) }
    return try host.withContent { try HostTensor(dataType, shape: shape, content: $0) }
  }

  var shape: TensorShape {
    defer { withExtendedLifetime(self) {} }
    let sizes = try? withStatus { status -> [Int]? in
      guard let graph else {
        let rank = TFE_TensorHandleNumDims(pointer, status)
        return (0..<max(rank, 0)).map { Int(TFE_TensorHandleDim(pointer, $0, status)) }
      }
      let rank = TF_GraphGetTensorNumDims(graph.pointer, output, status)
      guard rank >= 0 else { return nil }
      var sizes = [Int64](repeating: -1, count: Int(rank))
      TF_GraphGetTensorShape(graph.pointer, output, &sizes, rank, status)
      return sizes.map { Int($0) }
    }
    return TensorShape(sizes)
  }

  /// This eager value as a constant of the graph being built, where shape inference can see it.
  func inScope() throws -> TensorStorage {
    guard let graph = Scope.current?.graph else { return self }
    return try TensorStorage(graph.builder.withLock { try $0.addConstant(self) }, in: graph)
  }

  var device: String {
    if let node { return node.device }
    defer { withExtendedLifetime(self) {} }
    let name = try? withStatus { TFE_TensorHandleDeviceName(pointer, $0) }
    return name.map { String(cString: $0) } ?? ""
  }
}
