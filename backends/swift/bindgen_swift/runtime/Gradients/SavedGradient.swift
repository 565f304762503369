/// The function that a SavedModel holds for a `tf.custom_gradient` inside it.
///
/// It takes the gradient of each output of an IdentityN, and then its captures.
struct SavedGradient: Sendable {
  /// It names a gradient other than that of the node's op.
  static let attribute = "_gradient_op_type"

  let function: String
  /// For each, the function that holds it and its name there, such as `mul:0`.
  let captures: [(function: String, name: String)]
  /// For each input of the node, whether the function gives its gradient.
  let gives: [Bool]

  /// All of a `MetaGraphDef`, by the name that nodes have for them.
  static func all(in metaGraph: [UInt8]) throws -> [String: SavedGradient] {
    let meta = try ProtoMessage(metaGraph[...])
    let entries = try meta.message(Field.MetaGraphDef.graphDef).message(Field.GraphDef.library)
      .messages(Field.FunctionDefLibrary.registeredGradients)
    guard !entries.isEmpty else { return [:] }
    let objects = try meta.message(Field.MetaGraphDef.objectGraphDef)
    let functions = try objects.map(Field.SavedObjectGraph.concreteFunctions) { $0 }
    let tensors = try objects.messages(Field.SavedObjectGraph.nodes).map {
      let tensor = try $0.message(Field.SavedObject.capturedTensor)
      let function = tensor.string(Field.CapturedTensor.concreteFunction)
      return (function: function, name: tensor.string(Field.CapturedTensor.name))
    }
    var found: [String: SavedGradient] = [:]
    for entry in entries {
      let name = entry.string(Field.RegisteredGradient.gradientFunc)
      guard let saved = functions[name] else { continue }
      let bound = try saved.integers(Field.SavedConcreteFunction.boundInputs)
      let items = try saved.message(Field.SavedConcreteFunction.outputSignature)
        .message(Field.StructuredValue.listValue).messages(Field.TupleValue.values)
      found[entry.string(Field.RegisteredGradient.registeredOpType)] = SavedGradient(
        function: name, captures: bound.filter(tensors.indices.contains).map { tensors[$0] },
        gives: items.map { !$0.has(Field.StructuredValue.noneValue) })
    }
    return found
  }

  /// The name of the gradient that a `NodeDef` has in place of its op's.
  static func override(in node: ProtoMessage) throws -> String? {
    try node.map(Field.NodeDef.attr) { $0 }[attribute]?.string(Field.AttrValue.s)
  }

  /// A function that takes the node's inputs and then the captures. It gives the inputs back, and
  /// has this gradient. Nil if `backward` does not fit.
  func passThrough(_ backward: FunctionDefinition) throws -> FunctionDefinition? {
    let count = gives.count
    let given = gives.indices.filter { gives[$0] }
    guard backward.inputTypes.count == count + captures.count,
      backward.outputTypes.count == given.count
    else { return nil }
    let gradient = CustomGradient(inputCount: backward.inputTypes.count) { inputs, seeds in
      let filled = try zip(seeds, inputs).map {
        try $0?.storage ?? Call("ZerosLike", on: $1.storage).runForStorage()
      }
      let results = try backward.replay(on: filled + inputs[count...].map { $0.storage })
      return inputs.indices.map { given.firstIndex(of: $0).map { AnyTensor(storage: results[$0]) } }
    }
    return try outsideScopes {
      try FunctionDefinition.trace(backward.inputTypes, gradient: gradient) { Array($0[..<count]) }
        .definition
    }
  }

  /// Makes the call of a node whose gradient is not known, with others that refuse one.
  static func refusing(
    _ node: String, _ definition: OpDefinition, on inputs: [TensorStorage],
    _ make: ([TensorStorage]) throws -> [TensorStorage]
  ) throws -> [TensorStorage] {
    var guards: [TensorStorage] = []
    let outputs = try make(
      inputs.map { input in
        guard input.dataType.carriesGradient, !input.dataType.isHandle else { return input }
        let call = Call("PreventGradient", on: input)
        call.set(
          "message",
          string: "The model gives \(node) a custom gradient that it did not save, or that needs a "
            + "variable or a tensor of another function.")
        guards.append(try call.runForStorage())
        return guards[guards.count - 1]
      })
    guard !guards.isEmpty, definition.gradient?.isStop == true else { return outputs }
    // No gradient passes this op, so an optional leads from its outputs to the guards.
    let parts = (outputs + guards).map { AnyTensor(storage: $0) }
    let wrap = Call("OptionalFromValue")
    wrap.input(mixed: parts, types: "Toutput_types")
    let unwrap = Call("OptionalGetValue", on: try wrap.runForStorage())
    unwrap.set("output_types", types: parts.map { $0.dataType })
    unwrap.set("output_shapes", shapes: parts.map { $0.shape })
    return try Array(unwrap.runForAll()[..<outputs.count])
  }
}
