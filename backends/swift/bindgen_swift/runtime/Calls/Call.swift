/// One use of an op: add its inputs in order, set its attributes, and run it.
///
/// The wrappers in `Ops` are written with this. A call cannot be copied and running consumes it,
/// so it runs at most once; one that is dropped releases all that it holds.
public struct Call: ~Copyable {
  let workspace: Workspace

  // The methods here are not inlined, so that an optimised build of all the wrappers stays quick.

  @inline(never)
  public init(_ op: StaticString) {
    workspace = IdleWorkspace.take() ?? Workspace()
    workspace.request.op = op
  }

  @inline(never)
  public func input<Scalar>(_ tensor: Tensor<Scalar>) { input(storage: tensor.storage) }

  @inline(__always)
  func input(storage: TensorStorage) {
    workspace.request.inputs.append(storage)
    workspace.request.arguments.append(.init(kind: .single))
  }

  /// Adds a list of one type, and sets the attribute that holds its length.
  @inline(never)
  public func input<Scalar>(list: [Tensor<Scalar>], count attribute: StaticString) {
    // A tensor is laid out as its storage alone. A generic loop would cost as much as a small op.
    list.withUnsafeBytes {
      workspace.request.inputs += $0.assumingMemoryBound(to: TensorStorage.self)
    }
    workspace.request.arguments.append(
      .init(kind: .list(countAttribute: attribute), count: list.count))
  }

  /// Adds a list of any types, and sets the attribute that holds them.
  @inline(never)
  public func input(mixed list: [any TensorProtocol], types attribute: StaticString) {
    for tensor in list { workspace.request.inputs.append(tensor.storage) }
    workspace.request.arguments.append(
      .init(kind: .mixed(typesAttribute: attribute), count: list.count))
  }

  /// Runs an op that has `singles` single outputs, and output lists of the lengths in `lists`.
  @inline(never)
  public consuming func run(singles: Int = 0, lists: [Int] = []) throws -> Results {
    // Made first, so that the workspace is recycled after a failure too.
    let results = Results(workspace)
    try workspace.run(singles: singles, lists: lists)
    return results
  }

  /// Runs an op that has one single output.
  @inline(never)
  public consuming func runForTensor<Scalar>() throws -> Tensor<Scalar> {
    try run(singles: 1).tensor()
  }

  /// Runs an op that has no outputs.
  @inline(never)
  public consuming func runForEffect() throws -> Effect {
    try run().effect
  }
}

/// The outputs of a call, to be taken in order.
public struct Results: ~Copyable {
  private let workspace: Workspace

  fileprivate init(_ workspace: Workspace) { self.workspace = workspace }

  deinit { workspace.recycle() }

  public var effect: Effect { Effect(node: workspace.node) }

  @inline(never)
  public func tensor<Scalar>() throws -> Tensor<Scalar> {
    Tensor(storage: workspace.outputs[try workspace.takeOutputs(1).lowerBound])
  }

  @inline(never)
  public func list<Scalar>(count: Int) throws -> [Tensor<Scalar>] {
    try workspace.outputs[workspace.takeOutputs(count)].withUnsafeBytes {
      Array($0.assumingMemoryBound(to: Tensor<Scalar>.self))
    }
  }

  @inline(never)
  public func mixed(count: Int) throws -> [AnyTensor] {
    try workspace.takeOutputs(count).map { AnyTensor(storage: workspace.outputs[$0]) }
  }
}

/// What an op without outputs returns, so that a session can run it or a node can wait for it.
public struct Effect: Runnable {
  /// Nil when the op ran eagerly.
  public let node: Node?
}

/// The namespace of the wrappers.
public enum Ops {}

/// The namespace of the enums for string attributes, by op: `Options.Conv2D.Padding`.
public enum Options {}
