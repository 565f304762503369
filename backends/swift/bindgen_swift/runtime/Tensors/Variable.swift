/// A variable of any element type. Lists that mix types hold these.
public protocol AnyVariable: ResourceOperand {
  var dataType: DataType { get }
  /// What is known of the value's shape. Every assignment must agree with it.
  var shape: TensorShape { get }
}

/// A tensor that can change. Ops take it in place of its value or its handle, and tapes watch it.
///
/// Copies of it are the same variable, which is freed with the last of them.
public struct Variable<Scalar: ValueScalar>: AnyVariable, TensorOperand, CustomStringConvertible {
  public let handle: Tensor<Resource>
  public let shape: TensorShape
  /// The first assignment. A session must run it before it uses a variable of its graph.
  public let initializer: Effect

  /// A new variable with the shape of its first value.
  public init(_ value: Tensor<Scalar>) throws {
    handle = try asHelper(in: Scope.current?.graph ?? value.storage.graph) {
      let call = Call("VarHandleOp")
      call.set("dtype", type: Scalar.dataType)
      call.set("shape", shape: value.shape)
      call.set("shared_name", resourceName: "")
      return try call.runForTensor()
    }
    shape = value.shape
    initializer = try Self(handle: handle, shape: shape).assign(value)
  }

  /// The variable that a handle leads to, such as one of a loaded model.
  public init(handle: Tensor<Resource>, shape: TensorShape = .unknown) {
    self.handle = handle
    self.shape = shape
    initializer = Effect(node: nil)
    if let state = handle.storage.reach?.origin, state.variable == nil {
      state.variable = (Scalar.dataType, shape)
    }
  }

  public var dataType: DataType { Scalar.dataType }

  /// The current value, which later assignments do not change.
  public var value: Tensor<Scalar> { get throws { try read().typed() } }

  public var description: String {
    let value = handle.node == nil ? try? outsideScopes { try self.value } : nil
    return "Variable(\(value?.description ?? "\(dataType), shape: \(shape)"))"
  }

  public func asTensor() throws -> Tensor<Scalar> { try value }

  /// Replaces the value.
  @discardableResult
  public func assign(_ value: Tensor<Scalar>) throws -> Effect { try assign(erased: value) }

  /// Adds to the value in one step, which no other thread can interrupt.
  @discardableResult
  public func assignAdd(_ value: Tensor<Scalar>) throws -> Effect {
    try Call("AssignAddVariableOp", on: handle.storage, value.storage).runForEffect()
  }

  /// Subtracts from the value in one step.
  @discardableResult
  public func assignSub(_ value: Tensor<Scalar>) throws -> Effect {
    try Call("AssignSubVariableOp", on: handle.storage, value.storage).runForEffect()
  }

  /// The rows at `indices`. It reads no other row, and its gradient is sparse.
  public func gather<Index: Int32OrInt64Scalar>(_ indices: some TensorOperand<Index>) throws
    -> Tensor<Scalar>
  {
    let indices = try indices.asTensor()
    let call = Call("ResourceGather", on: handle.storage, indices.storage)
    call.set("dtype", type: dataType)
    let rows = try call.runForStorage()
    guard rows.graph != nil, let outer = indices.shape.dimensions, let inner = shape.dimensions
    else { return Tensor(storage: rows) }
    return Tensor(storage: try rows.ensuring(TensorShape(outer + inner.dropFirst())))
  }
}

extension AnyVariable {
  /// The current value, without its static type.
  public func read() throws -> AnyTensor {
    let call = Call("ReadVariableOp", on: handle.storage)
    call.set("dtype", type: dataType)
    return AnyTensor(storage: try call.runForStorage().ensuring(shape))
  }

  /// Replaces the value. Throws if the new one has another type or shape.
  @discardableResult
  public func assign(erased value: any TensorProtocol) throws -> Effect {
    try value.storage.require(dataType)
    guard shape.admits(value.shape) else {
      throw invalidArgument("the variable has the shape \(shape), not \(value.shape)")
    }
    let checked = try value.storage.ensuring(shape)
    return try Call("AssignVariableOp", on: handle.storage, checked).runForEffect()
  }
}

extension TensorStorage {
  /// In a graph, the same tensor with a shape that later nodes can rely on, as a node checks it.
  func ensuring(_ wanted: TensorShape) throws -> TensorStorage {
    guard graph != nil, wanted != .unknown, wanted != shape else { return self }
    let call = Call("EnsureShape", on: self)
    call.set("shape", shape: wanted)
    return try call.runForStorage()
  }
}
