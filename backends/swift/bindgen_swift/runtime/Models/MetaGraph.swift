/// What a `MetaGraphDef` says of how a model's state is set up, saved and restored.
struct MetaGraph {
  /// A model without variables has none.
  private(set) var saver: (prefix: AnyTensor, save: Node, restore: Node)?
  private let graph: Graph
  private let proto: ProtoMessage

  init(of model: SavedModel) throws {
    graph = model.session.graph
    proto = try ProtoMessage(model.metaGraph[...])
    guard proto.has(Field.MetaGraphDef.saverDef) else { return }
    let names = try proto.message(Field.MetaGraphDef.saverDef)
    saver = try (
      graph.tensor(named: names.string(Field.SaverDef.filenameTensorName)),
      node(names.string(Field.SaverDef.saveTensorName)),
      node(names.string(Field.SaverDef.restoreOpName))
    )
  }

  private func node(_ tensorName: String) throws -> Node {
    try graph.node(named: String(tensorName.prefix { $0 != ":" }))
  }

  /// Every kind of list has its items in the same field.
  private func collection(_ key: String, _ kind: UInt64) throws -> [ArraySlice<UInt8>] {
    try proto.map(Field.MetaGraphDef.collectionDef) { $0 }[key]?.message(kind)
      .blobs(Field.BytesList.value) ?? []
  }

  /// The node that fills tables after the restore, if there is one.
  func setUp() throws -> [Node] {
    let step = try proto.map(Field.MetaGraphDef.signatureDef) { $0 }["__saved_model_init_op"]
    let named = try step?.map(Field.SignatureDef.outputs) { $0.string(Field.TensorInfo.name) }
    let listed = try ["saved_model_main_op", "legacy_init_op"]
      .flatMap { try collection($0, Field.CollectionDef.nodeList) }
      .map { String(decoding: $0, as: UTF8.self) }
    return try (Array((named ?? [:]).values) + listed).prefix(1).map(node)
  }

  /// The tensors that take a path, each with its file's name under `assets`.
  func assets() throws -> [(tensor: AnyTensor, name: String)] {
    let files = try proto.messages(Field.MetaGraphDef.assetFileDef)
    let listed = try collection("saved_model_assets", Field.CollectionDef.anyList)
      .map { try ProtoMessage($0).message(Field.Packed.value) }
    return try (files.isEmpty ? listed : files).map { file in
      let name = try file.message(Field.AssetFileDef.tensorInfo).string(Field.TensorInfo.name)
      return (try graph.tensor(named: name), file.string(Field.AssetFileDef.filename))
    }
  }

  /// The names of the nodes of trainable variables.
  func trainable() throws -> Set<String> {
    var names = try collection("trainable_variables", Field.CollectionDef.bytesList).map {
      String(try ProtoMessage($0).string(Field.VariableDef.variableName).prefix { $0 != ":" })
    }
    // Variables may share a name, so only a function's captures tie nodes to objects.
    let objects = try proto.message(Field.MetaGraphDef.objectGraphDef)
    let isTrainable = try objects.messages(Field.SavedObjectGraph.nodes).map {
      try $0.message(Field.SavedObject.variable).integer(Field.SavedVariable.trainable) != 0
    }
    let captures = try objects.map(Field.SavedObjectGraph.concreteFunctions) {
      try $0.integers(Field.SavedConcreteFunction.boundInputs)
    }
    for call in graph.nodes where call.op.hasSuffix("PartitionedCall") {
      guard case .function(let function) = try call.attribute("f") else { continue }
      for (object, tensor) in try zip(
        captures[function, default: []].reversed(), call.inputs.reversed())
      where isTrainable.indices.contains(object) && isTrainable[object] {
        names.append(tensor.node?.name ?? "")
      }
    }
    return Set(names)
  }
}
