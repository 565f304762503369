internal import CTFSDK

/// An op as it is declared to TensorFlow. Each op chosen with `--kernels` has a static one.
public struct KernelDefinition: Sendable {
  /// An input or an output.
  @_spi(Generated) public struct Argument: Sendable {
    let declaration: String
    /// For a list, the attribute that holds its length or its types.
    let length: String?
    let shape: ShapeRule

    public init(_ declaration: String, length: String? = nil, shape: ShapeRule = .unknown) {
      self.declaration = declaration
      self.length = length
      self.shape = shape
    }
  }

  /// TensorFlow passes it no state, so each op needs its own, which calls `inferShapes`.
  @_spi(Generated) public typealias ShapeFunction =
    @Sendable @convention(c) (_ context: OpaquePointer?, _ status: OpaquePointer?) -> Void

  public let op: String
  let inputs: [Argument]
  let outputs: [Argument]
  private let attributes: [String]
  private let isStateful: Bool
  private let shapeFunction: ShapeFunction

  /// For generated code alone: TensorFlow ends the process on a declaration that it dislikes.
  @_spi(Generated) public init(
    _ op: String,
    inputs: [Argument],
    outputs: [Argument],
    attributes: [String],
    isStateful: Bool,
    shapeFunction: @escaping ShapeFunction
  ) {
    self.op = op
    self.inputs = inputs
    self.outputs = outputs
    self.attributes = attributes
    self.isStateful = isStateful
    self.shapeFunction = shapeFunction
  }

  /// Registers the op unless it is known already, and returns what TensorFlow then knows.
  func declare() throws -> OpDefinition {
    let graph = try Graph()
    if let known = try? OpDefinition(op, in: graph) {
      guard matches(known) else {
        throw TensorFlowError(.alreadyExists, "the op is registered with another definition")
      }
      return known
    }
    let builder = TF_NewOpDefinitionBuilder(op)
    for input in inputs { TF_OpDefinitionBuilderAddInput(builder, input.declaration) }
    for output in outputs { TF_OpDefinitionBuilderAddOutput(builder, output.declaration) }
    for attribute in attributes { TF_OpDefinitionBuilderAddAttr(builder, attribute) }
    // Some builds take any call of this to mean true.
    if isStateful { TF_OpDefinitionBuilderSetIsStateful(builder, true) }
    TF_OpDefinitionBuilderSetShapeInferenceFunction(builder, shapeFunction)
    try withStatus { TF_RegisterOpDefinition(builder, $0) }
    return try OpDefinition(op, in: graph)
  }

  private func matches(_ known: OpDefinition) -> Bool {
    // TensorFlow writes `float8_e5m2` where `DataType` has `float8E5m2`.
    func isSame(_ ours: Argument, _ theirs: OpDefinition.Argument) -> Bool {
      let texts = [ours.declaration, theirs.declaration].map {
        $0.lowercased().filter { $0 != "_" }
      }
      return texts[0] == texts[1]
    }
    return isStateful == known.isStateful && !known.hasReferences
      && inputs.elementsEqual(known.inputs, by: isSame)
      && outputs.elementsEqual(known.outputs, by: isSame)
      && Set(attributes.map { String($0.prefix { $0 != ":" }) })
        == Set(known.attributes.map { "\($0.name)" })
  }
}
