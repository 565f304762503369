internal import CTFSDK

/// One run of a kernel. Indices count tensors, so a list takes as many as it holds.
///
/// It cannot be copied, and so cannot outlive the run.
public struct KernelContext: ~Copyable {
  private let pointer: OpaquePointer?
  private let status: OpaquePointer?
  private let kernel: KernelInstance
  /// Handed over at the end, since TensorFlow ends the process if an output is set twice.
  private let outputs: UnsafeMutableBufferPointer<HostTensor?>

  /// Runs `kernel`, and hands its outputs to TensorFlow.
  static func run(_ kernel: KernelInstance, _ pointer: OpaquePointer?) throws {
    let status = TF_NewStatus()
    defer { TF_DeleteStatus(status) }
    let count = Int(TF_NumOutputs(pointer))
    try withUnsafeTemporaryAllocation(of: HostTensor?.self, capacity: count) { space in
      let outputs = UnsafeMutableBufferPointer(rebasing: space[..<count])
      outputs.initialize(repeating: nil)
      defer { outputs.deinitialize() }
      var context = Self(pointer: pointer, status: status, kernel: kernel, outputs: outputs)
      try outsideScopes { try kernel.body(&context) }
      try context.finish()
    }
  }

  public var inputCount: Int { Int(TF_NumInputs(pointer)) }
  public var outputCount: Int { outputs.count }
  /// The same for all the kernels in one run of a session.
  public var stepID: Int64 { TF_StepId(pointer) }

  /// Shares the input's memory. The kernel may keep it after the run.
  public func input(_ index: Int) throws -> AnyTensor {
    AnyTensor(storage: try storage(ofInput: index))
  }

  public func expectedOutputType(_ index: Int) throws -> DataType {
    try require(index, below: outputCount, "output")
    return try DataType(code: TF_ExpectedOutputDataType(pointer, Int32(index)))
  }

  /// Shares the memory of `tensor`. A later value for the same output replaces it.
  public mutating func setOutput(_ index: Int, to tensor: some TensorProtocol) throws {
    try setOutput(index, storage: tensor.storage)
  }

  /// Sets an output to a new tensor of zeros, which `fill` may then write.
  @discardableResult
  public mutating func allocateOutput<Scalar: ValueScalar>(
    _ index: Int,
    of scalar: Scalar.Type = Scalar.self,
    shape: TensorShape,
    fill: (UnsafeMutableBufferPointer<Scalar>) throws -> Void
  ) throws -> Tensor<Scalar> {
    let tensor = try Tensor(shape: shape, fill: fill)
    try setOutput(index, storage: tensor.storage)
    return tensor
  }

  private func finish() throws {
    for index in outputs.indices {
      guard let host = outputs[index] else {
        throw TensorFlowError(.internal, "the kernel did not set output \(index)")
      }
      TF_SetOutput(pointer, Int32(index), host.pointer, status)
      try check(status)
    }
  }

  private func storage(ofInput index: Int) throws -> TensorStorage {
    try require(index, below: inputCount, "input")
    var tensor: OpaquePointer?
    TF_GetInput(pointer, Int32(index), &tensor, status)
    try check(status)
    return try TensorStorage(HostTensor(owning: tensor))
  }

  private mutating func setOutput(_ index: Int, storage: TensorStorage) throws {
    let expected = try expectedOutputType(index)
    guard storage.dataType == expected else {
      throw invalidArgument("output \(index) must hold \(expected), not \(storage.dataType)")
    }
    outputs[index] = try storage.host()
  }

  private func require(_ index: Int, below count: Int, _ noun: String) throws {
    guard index >= 0, index < count else {
      throw invalidArgument("there is no \(noun) \(index), as the op has \(count)")
    }
  }
}

// Here `argument` is a place in the op's definition, where a list counts once.
@_spi(Generated) extension KernelContext {
  public func tensor<Scalar>(argument: Int) throws -> Tensor<Scalar> {
    Tensor(storage: try storage(ofInput: kernel.inputs[argument].lowerBound))
  }

  public func list<Scalar>(argument: Int) throws -> [Tensor<Scalar>] {
    try kernel.inputs[argument].map { Tensor(storage: try storage(ofInput: $0)) }
  }

  public func mixed(argument: Int) throws -> [AnyTensor] {
    try kernel.inputs[argument].map { try input($0) }
  }

  public mutating func set<Scalar>(argument: Int, tensor: Tensor<Scalar>) throws {
    try setOutput(kernel.outputs[argument].lowerBound, storage: tensor.storage)
  }

  public mutating func set(argument: Int, list: [any TensorProtocol]) throws {
    let places = kernel.outputs[argument]
    guard list.count == places.count else {
      throw invalidArgument("an output list must hold \(places.count) tensors, not \(list.count)")
    }
    for (index, tensor) in zip(places, list) { try setOutput(index, storage: tensor.storage) }
  }
}
