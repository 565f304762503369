/// One use of an op: add its inputs in order, set its attributes, and run it.
///
/// The wrappers in `Ops` are written with this. A call cannot be copied and running consumes it,
/// so it runs at most once; one that is dropped releases all that it holds.
public struct Call: ~Copyable {
  let workspace: Workspace

  // The methods here are not inlined, so that an optimised build of all the wrappers stays quick.

  @inline(never)
  public init(_ op: StaticString) { self.init(named: Name(op)) }

  /// For an add-on, whose ops have their facts and gradients in `rules`.
  @inline(never)
  public init(_ op: StaticString, rules: Rulebook) {
    rules.register()
    self.init(named: Name(op))
  }

  init(named op: Name) {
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
    // Through a pointer, as a generic array's own subscript costs a tenth of a small op.
    list.withUnsafeBufferPointer { tensors in
      guard let first = tensors.baseAddress else { return }
      for index in 0..<tensors.count { workspace.request.inputs.append(first[index].storage) }
    }
    workspace.request.arguments.append(
      .init(kind: .list(countAttribute: Name(attribute)), count: list.count))
  }

  /// Adds a list of any types, and sets the attribute that holds them.
  @inline(never)
  public func input(mixed list: [any TensorProtocol], types attribute: StaticString) {
    for tensor in list { workspace.request.inputs.append(tensor.storage) }
    workspace.request.arguments.append(
      .init(kind: .mixed(typesAttribute: Name(attribute)), count: list.count))
  }

  /// Runs an op that has `singles` single outputs, and output lists of the lengths in `lists`.
  @inline(never)
  public consuming func run(singles: Int = 0, lists: [Int] = []) throws -> Results {
    // Made first, so that the workspace is recycled after a failure too.
    let results = Results(workspace)
    try workspace.run(singles: singles, lists: lists)
    return results
  }

  /// Runs an op whose only output is a list, of a length that its functions may decide.
  @inline(never)
  public consuming func runForMixed() throws -> [AnyTensor] {
    try runForAll().map { AnyTensor(storage: $0) }
  }

  /// Runs any op, and returns all of its tensors.
  consuming func runForAll() throws -> [TensorStorage] {
    defer { workspace.recycle() }
    try workspace.run(singles: nil, lists: [])
    return workspace.outputs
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

extension Call {
  /// A call with single inputs, for the ops that the runtime uses itself.
  init(_ op: StaticString, on inputs: TensorStorage...) {
    self.init(named: Name(op))
    for input in inputs { self.input(storage: input) }
  }

  consuming func runForStorage() throws -> TensorStorage {
    let tensor: Tensor<Variant> = try runForTensor()
    return tensor.storage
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
    let (start, outputs) = try (workspace.takeOutputs(count).lowerBound, workspace.outputs)
    return Array(unsafeUninitializedCapacity: count) { tensors, filled in
      guard let first = tensors.baseAddress else { return }
      for index in 0..<count {
        (first + index).initialize(to: Tensor(storage: outputs[start + index]))
      }
      filled = count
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
