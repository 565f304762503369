internal import CTFSDK

/// Something that a session can run or a node can wait for: a node, a tensor or an `Effect`.
public protocol Runnable: Sendable {
  /// Nil for what has run eagerly.
  var node: Node? { get }
}

/// One use of an op in a graph. It keeps the graph alive.
public struct Node: Runnable, Hashable, CustomStringConvertible, @unchecked Sendable {
  public let graph: Graph
  let pointer: OpaquePointer

  init(_ pointer: OpaquePointer, in graph: Graph) {
    self.graph = graph
    self.pointer = pointer
  }

  public var node: Node? { self }
  public var name: String { read { String(cString: TF_OperationName($0)) } }
  /// The name of the op, such as `MatMul`.
  public var op: String { read { String(cString: TF_OperationOpType($0)) } }
  /// The device that was asked for, or an empty string.
  public var device: String { read { String(cString: TF_OperationDevice($0)) } }
  public var description: String { "Node(\(name), op: \(op))" }

  /// The inputs in the op's own order, with lists flattened.
  public var inputs: [AnyTensor] {
    get throws {
      try tensors(TF_OperationNumInputs) { TF_OperationInput(TF_Input(oper: pointer, index: $0)) }
    }
  }

  /// The outputs in order, with lists flattened.
  public var outputs: [AnyTensor] {
    get throws { try tensors(TF_OperationNumOutputs) { TF_Output(oper: pointer, index: $0) } }
  }

  /// The names of the attributes, sorted. Those left at their defaults are among them.
  public var attributeNames: [String] {
    get throws { try proto().map(Field.NodeDef.attr) { $0 }.keys.sorted() }
  }

  /// The value of an attribute, by its name in the op's definition. Throws if there is none.
  public func attribute(_ name: String) throws -> AttributeValue {
    try requireCString(name)
    return try read { node in
      let proto = try readBuffer { TF_OperationGetAttrValueProto(node, name, $0, $1) }
      let declared = try OpDefinition(op, in: graph).attributes.first { "\($0.name)" == name }
      return try AttributeValue(proto: ProtoMessage(proto[...]), declared: declared?.kind)
    }
  }

  /// The node as a `NodeDef`.
  func proto() throws -> ProtoMessage {
    try ProtoMessage(read { node in try readBuffer { TF_OperationToNodeDef(node, $0, $1) } }[...])
  }

  public static func == (left: Node, right: Node) -> Bool { left.pointer == right.pointer }

  public func hash(into hasher: inout Hasher) { hasher.combine(pointer) }

  private func read<Result>(_ body: (OpaquePointer) throws -> Result) rethrows -> Result {
    try withExtendedLifetime(graph) { try body(pointer) }
  }

  private func tensors(
    _ count: (OpaquePointer?) -> Int32, _ output: (Int32) -> TF_Output
  ) throws -> [AnyTensor] {
    try (0..<read(count)).map { AnyTensor(storage: try TensorStorage(output($0), in: graph)) }
  }
}

/// Makes a C call that fills an array with new `TF_Tensor`s, and takes them over.
func receiveTensors(
  count: Int,
  _ fill: (UnsafeMutablePointer<OpaquePointer?>, OpaquePointer?) -> Void
) throws -> [AnyTensor] {
  var pointers = [OpaquePointer?](repeating: nil, count: count)
  var hosts: [HostTensor] = []
  try withStatus { status in
    fill(&pointers, status)
    hosts = pointers.compactMap { try? HostTensor(owning: $0) }
  }
  guard hosts.count == count else {
    throw TensorFlowError(.internal, "TensorFlow returned no tensor")
  }
  return try hosts.map { host in
    // A fetch may be the very memory of a ref variable, which later runs write to. This is asked
    // first, since the storage shares the memory too.
    let isShared = host.isShared
    let storage = try TensorStorage(host)
    return AnyTensor(storage: isShared ? try TensorStorage(storage.hostCopy()) : storage)
  }
}
