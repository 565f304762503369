/// Builds the graph of a new SavedModel: calls of functions, variables and a saver.
struct GraphWriter {
  /// By the name of its node, which is also its key in the checkpoint.
  private(set) var variables: [String: any AnyVariable] = [:]
  private var names: [ObjectIdentifier: String] = [:]
  private var taken: Set<String> = []
  private var graph = ProtoWriter()
  private var meta = ProtoWriter()
  private var library: [String: FunctionDefinition] = [:]

  init(naming named: [String: any AnyVariable]) throws {
    for (name, variable) in named.sortedByKey {
      guard name == Self.plain(name), name.first.map({ !"_/-".contains($0) }) == true else {
        throw invalidArgument("\(name.debugDescription) cannot name a model's variable")
      }
      _ = try declare(variable, as: name)
    }
  }

  mutating func metaGraph(_ signatures: [String: FunctionSignature]) throws -> [UInt8] {
    let reserved = SavedModel.internalPrefix
    guard !signatures.isEmpty,
      !signatures.keys.contains(where: { $0.isEmpty || $0.hasPrefix(reserved) })
    else {
      throw invalidArgument(
        "a model needs signatures, with keys that do not start with \(reserved)")
    }
    meta.write(Field.MetaGraphDef.metaInfoDef) {
      $0.write(Field.MetaInfoDef.tags, bytes: "serve".utf8)
    }
    for (key, signature) in signatures.sortedByKey { try add(signature, as: key) }
    if !variables.isEmpty { try addSaver() }
    let functions = try library.sortedByKey.map { try $0.value.serialized() }
    graph.write(Field.GraphDef.library) { all in
      for function in functions { all.write(Field.FunctionDefLibrary.function, bytes: function) }
    }
    // An empty graph holds this TensorFlow's version.
    meta.write(Field.MetaGraphDef.graphDef, bytes: try Graph().serialized() + graph.bytes)
    return meta.bytes
  }

  private static func plain(_ name: String) -> String {
    String(name.map { $0.isASCII && ($0.isLetter || $0.isNumber || "./-".contains($0)) ? $0 : "_" })
  }

  private func free(_ wanted: String) -> String {
    var (name, number) = (Self.plain(wanted), taken.count)
    while taken.contains(name) { (name, number) = ("\(Self.plain(wanted))_\(number)", number + 1) }
    return name
  }

  private mutating func add(
    _ op: String, _ wanted: String, _ inputs: [String] = [],
    _ attributes: [String: AttributeValue] = [:]
  ) throws -> String {
    let name = free(wanted)
    taken.insert(name)
    try graph.write(Field.GraphDef.node) { node in
      node.write(Field.NodeDef.name, bytes: name.utf8)
      node.write(Field.NodeDef.op, bytes: op.utf8)
      for input in inputs { node.write(Field.NodeDef.input, bytes: input.utf8) }
      for (key, value) in attributes.sortedByKey {
        node.write(Field.NodeDef.attr, key: key, bytes: try value.serialized())
      }
    }
    return name
  }

  private mutating func constant(_ name: String, _ value: some TensorProtocol) throws -> String {
    try add("Const", name, [], ["dtype": .type(value.dataType), "value": .tensor(value.erased)])
  }

  private mutating func declare(_ variable: any AnyVariable, as wanted: String) throws -> String {
    let attributes: [String: AttributeValue] = [
      "dtype": .type(variable.dataType), "shape": .shape(variable.shape),
      "shared_name": .string(ByteString(free(wanted))),
    ]
    let name = try add("VarHandleOp", wanted, [], attributes)
    variables[name] = variable
    names[ObjectIdentifier(variable.handle.storage)] = name
    return name
  }

  private mutating func capture(_ tensor: TensorStorage, in key: String) throws -> String {
    if let name = names[ObjectIdentifier(tensor)] { return name }
    if tensor.graph == nil, let (dataType, shape) = tensor.reach?.origin?.variable {
      let variable = ErasedVariable(
        handle: Tensor(storage: tensor), dataType: dataType, shape: shape)
      return try declare(variable, as: "variable_\(variables.count)")
    }
    guard tensor.graph == nil, !tensor.dataType.isHandle else {
      throw TensorFlowError(
        .unimplemented,
        "the signature \(key.debugDescription) captures a \(tensor.dataType) tensor that cannot be "
          + "saved: only variables and plain values can")
    }
    return try constant("constant", AnyTensor(storage: tensor))
  }

  private mutating func add(_ signature: FunctionSignature, as key: String) throws {
    let (function, inputs, outputs) = (signature.function, signature.inputs, signature.outputs)
    let subject = "the signature \(key.debugDescription)"
    let definition = try function.requireDefinition()
    let sides = [(inputs, function.inputTypes), (outputs, function.outputTypes)]
    guard sides.allSatisfy({ $0.count == $1.count && Set($0).count == $1.count }) else {
      throw invalidArgument("\(subject) needs a different key for each input, and for each output")
    }
    guard !sides.contains(where: { $1.contains(where: \.isHandle) }) else {
      throw invalidArgument("\(subject) takes or gives a handle")
    }
    var pending = [definition]
    while let used = pending.popLast() {
      if library.updateValue(used, forKey: used.name) == nil { pending += used.callees }
    }

    let fed = try inputs.indices.map { index in
      let (type, shape) = (function.inputTypes[index], function.inputShapes[index])
      let name = "inputs/\(key)/\(inputs[index])"
      return try add("Placeholder", name, [], ["dtype": .type(type), "shape": .shape(shape)])
    }
    let attributes: [String: AttributeValue] = [
      "Tin": .types(definition.inputTypes), "Tout": .types(definition.outputTypes),
      "f": .function(definition.name),
    ]
    let captures = try function.captures.map { try capture($0, in: key) }
    let call = try add("StatefulPartitionedCall", "calls/\(key)", fed + captures, attributes)

    var proto = ProtoWriter()
    func describe(
      _ field: UInt64, _ key: String, _ name: String, _ type: DataType, _ shape: TensorShape
    )
      throws
    {
      try proto.write(field, key: key) { info in
        info.write(Field.TensorInfo.name, bytes: name.utf8)
        info.write(Field.TensorInfo.dtype, integer: Int(type.rawValue))
        try info.write(Field.TensorInfo.tensorShape, message: shape.write)
      }
    }
    for (index, key) in inputs.enumerated() {
      let (type, shape) = (function.inputTypes[index], function.inputShapes[index])
      try describe(Field.SignatureDef.inputs, key, "\(fed[index]):0", type, shape)
    }
    for (index, key) in outputs.enumerated() {
      let (type, shape) = (function.outputTypes[index], function.outputShapes[index])
      try describe(Field.SignatureDef.outputs, key, "\(call):\(index)", type, shape)
    }
    proto.write(Field.SignatureDef.methodName, bytes: "tensorflow/serving/predict".utf8)
    meta.write(Field.MetaGraphDef.signatureDef, key: key, bytes: proto.bytes)
  }

  private mutating func addSaver() throws {
    let sorted = variables.sortedByKey
    let types = ["dtypes": AttributeValue.types(sorted.map(\.value.dataType))]
    let prefix = try constant("save/prefix", Tensor(ByteString("")))
    let which = try [
      prefix, constant("save/names", Tensor(sorted.map { ByteString($0.key) })),
      constant("save/slices", Tensor(sorted.map { _ in ByteString("") })),
    ]
    let saved = try add("RestoreV2", "save/values", which, types)
    var (reads, assignments, listed) = ([String](), [String](), ProtoWriter())
    for (index, (name, variable)) in sorted.enumerated() {
      let type = ["dtype": AttributeValue.type(variable.dataType)]
      let read = try add("ReadVariableOp", "\(name)/read", [name], type)
      let assignment = try add(
        "AssignVariableOp", "\(name)/assign", [name, "\(saved):\(index)"], type)
      reads.append(read)
      assignments.append("^\(assignment)")
      listed.write(Field.BytesList.value) {
        $0.write(Field.VariableDef.variableName, bytes: "\(name):0".utf8)
        $0.write(Field.VariableDef.initializerName, bytes: assignment.utf8)
        $0.write(Field.VariableDef.snapshotName, bytes: "\(read):0".utf8)
        $0.write(Field.VariableDef.isResource, integer: 1)
        $0.write(Field.VariableDef.trainable, integer: 1)
      }
    }
    let write = try add("SaveV2", "save/write", which + reads, types)
    let done = try add("Identity", "save/done", [prefix, "^\(write)"], ["T": .type(.string)])
    let restore = try add("NoOp", "save/restore", assignments)
    let checkpointV2 = 2
    meta.write(Field.MetaGraphDef.saverDef) {
      $0.write(Field.SaverDef.filenameTensorName, bytes: "\(prefix):0".utf8)
      $0.write(Field.SaverDef.saveTensorName, bytes: "\(done):0".utf8)
      $0.write(Field.SaverDef.restoreOpName, bytes: restore.utf8)
      $0.write(Field.SaverDef.version, integer: checkpointV2)
    }
    for key in ["trainable_variables", "variables"] {
      meta.write(Field.MetaGraphDef.collectionDef, key: key) {
        $0.write(Field.CollectionDef.bytesList, bytes: listed.bytes)
      }
    }
  }
}
