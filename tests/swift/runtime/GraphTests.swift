import TFSDK
import XCTest

final class GraphTests: XCTestCase {
  func testWrappersBuildGraphs() throws {
    let graph = try Graph()
    let x = try graph.placeholder(Float.self, shape: [-1], name: "x")
    let top = try Ops.topKV2(Ops.addV2(x, floats(1)), k: Tensor<Int32>(2))
    let halves = try Ops.split(Tensor(0), value: top.values, numSplit: 2)
    XCTAssertEqual(x.shape, [-1])
    XCTAssertEqual(halves.map(\.name), ["Split:0", "Split:1"])
    XCTAssertEqual(try halves[0].node?.inputs.last?.name, top.values.name)

    let values = try Session(graph).run([top.indices, halves[1]], feeds: [x: floats(1, 9, 4)])
    try expect(values[0], [Int32(1), 2])
    try expect(values[1], [Float(5)])
  }

  func testNamesAndSerialization() throws {
    let graph = try Graph()
    let constant = try floats(2)
    try graph.build {
      _ = try withNodeName("y") { try Ops.neg(Ops.mul(constant, constant)) }
      _ = try Ops.neg(floats(1))
    }
    XCTAssertEqual(graph.nodes.map(\.name), ["Const", "y", "y_1", "Const_1", "Neg"])

    let copy = try Graph()
    try copy.importNodes(from: graph.serialized(), prefix: "old")
    try expect(Session(copy).run([copy.tensor(named: "old/y_1:0")])[0], [Float(-4)])
    for name in ["y", "old/y:1", "old/y:-1", "old/y:x", ""] {
      expectError(.notFound, "the graph has no") { try copy.tensor(named: name) }
    }
  }

  func testAFailedNodeLeavesTheGraphUsable() throws {
    let graph = try Graph()
    let x = try graph.placeholder(Float.self, shape: [2])
    expectError(.invalidArgument, "Dimensions", op: "AddV2") { try Ops.addV2(x, floats(1, 2, 3)) }
    for name in ["", "a b", "_a", "a:0", "é"] {
      expectError(.invalidArgument, "node name") { try withNodeName(name) { try Ops.neg(x) } }
      expectError(.invalidArgument, "node name") { try graph.placeholder(Float.self, name: name) }
    }
    try expect(Session(graph).run(Ops.neg(x), feeds: [x: floats(1, 2)]), [Float(-1), -2])
  }

  func testSessionErrorsNameTheOp() throws {
    let graph = try Graph()
    let x = try graph.placeholder(Float.self)
    let sum = try withNodeName("sum") { try Ops.addV2(x, floats(1, 2)) }
    let session = try Session(graph)
    expectError(.invalidArgument, "Incompatible", op: "AddV2") {
      try session.run(sum, feeds: [x: floats(1, 2, 3)])
    }
    try session.close()
    expectError(.cancelled, "closed") { try session.run(sum, feeds: [x: floats(1)]) }
  }

  func testVariablesAreDistinctAndKeepTheirValues() throws {
    let graph = try Graph()
    let (handles, refs) = try graph.build {
      try (
        (0..<2).map { _ in try Ops.varHandleOp(dtype: Float.self, shape: [1]) },
        (0..<2).map { _ in try Ops.variableV2(shape: [1], dtype: Float.self) }
      )
    }
    let session = try Session(graph)
    for index in 0..<2 {
      let value = try floats(Float(index))
      try session.run(targets: [
        Ops.assignVariableOp(handles[index], value: value), Ops.assign(refs[index], value: value),
      ])
    }
    let all = try Ops.concatV2(handles.map(read) + refs, axis: Tensor<Int32>(0))
    try expect(session.run(all), [Float(0), 1, 0, 1])
    XCTAssertEqual(try session.run(handles[0]).dataType, .resource)
  }

  func testControlDependencies() throws {
    let graph = try Graph()
    let counter = try graph.build { try Ops.varHandleOp(dtype: Float.self, shape: [1]) }
    let assignment = try Ops.assignVariableOp(counter, value: floats(5))
    let after = try withControlDependencies([assignment]) { try read(counter) }
    try expect(Session(graph).run(after), [Float(5)])
  }

  func testStringsAndVariantsCrossASession() throws {
    let graph = try Graph()
    let text = try graph.placeholder(ByteString.self)
    let list = try graph.placeholder(Variant.self)
    let eager = try Ops.tensorListFromTensor(floats(1, 2, 3), elementShape: Tensor<Int32>([]))
    let values = try Session(graph).run(
      [Ops.stringUpper(text), Ops.identity(list)],
      feeds: [text: Tensor<ByteString>("a\0b"), list: eager])
    try expect(values[0], [ByteString("A\0B")])
    XCTAssertEqual(try Ops.tensorListLength(values[1].typed()).scalar, 3)
  }

  func testNodeNameSharingIsLeftAlone() throws {
    let table = try Graph().build {
      try Ops.hashTableV2(keyDtype: Int32.self, valueDtype: Float.self, useNodeNameSharing: true)
    }
    XCTAssertEqual(try table.node?.attribute("shared_name"), .string(""))
    expectError(.invalidArgument, "no attr named 'missing'") {
      try table.node?.attribute("missing")
    }
  }

  func testGradients() throws {
    let graph = try Graph()
    let (x, unused) = try (graph.placeholder(Float.self), graph.placeholder(Float.self))
    let scale = try floats(3)
    let y = try Ops.mul(Ops.square(x), scale)
    let slopes = try gradients(of: y, withRespectTo: [x, scale, x])
    let seeded = try gradients(of: [y], withRespectTo: [x], seeds: [floats(1, 10)])
    let values = try Session(graph).run(slopes + seeded, feeds: [x: floats(1, 2)])
    try expect(values[0], [Float(6), 12])
    try expect(values[1], [Float(5)])
    try expect(values[2], [Float(6), 12])
    try expect(values[3], [Float(6), 120])

    expectError(.invalidArgument, "no gradient reaches") {
      try gradients(of: y, withRespectTo: [unused])
    }
    expectError(.invalidArgument, "one seed") {
      try gradients(of: [y], withRespectTo: [x], seeds: [])
    }
    expectError(.invalidArgument, "part of a graph") {
      try gradients(of: scale, withRespectTo: [x])
    }
    expectError(.invalidArgument, "no gradient") {
      try gradients(of: Ops.stopGradient(x), withRespectTo: [x])
    }
  }

  func testGradientsThatWouldEndTheProcess() throws {
    let graph = try Graph()
    let ref = try graph.build { try Ops.variableV2(shape: [2], dtype: Float.self) }
    let session = try Session(graph)
    try session.run(targets: [Ops.assign(ref, value: floats(3, 4))])
    let squares = try Ops.square(ref)
    try expect(session.run(gradients(of: squares, withRespectTo: [ref])[0]), [Float(6), 8])

    expectError(.invalidArgument, "type and shape") {
      try gradients(of: [squares], withRespectTo: [ref], seeds: [floats(1, 2, 3)])
    }
    let text = try graph.placeholder(ByteString.self)
    expectError(.invalidArgument, "string has no gradient") {
      try gradients(of: Ops.identity(text), withRespectTo: [text])
    }
  }

  func testGradientsThroughAnImportedFunction() throws {
    let source = try Graph()
    let x = try source.placeholder(Float.self, name: "x")
    let power = try Function.typed { (x: Tensor<Float>) in
      try Ops.while(
        [x], cond: { (y: Tensor<Float>) in [try y .< 5] },
        body: { (y: Tensor<Float>) in [try y * x] })[0].typed(as: Float.self)
    }
    _ = try withNodeName("y") { try power(x) }

    let graph = try Graph()
    try graph.importNodes(from: source.serialized())
    let input = try graph.tensor(named: "x")
    let slope = try gradients(of: [graph.tensor(named: "y")], withRespectTo: [input])
    try expect(Session(graph).run(slope, feeds: [input: Tensor<Float>(1.5)])[0], [Float(13.5)])
  }

  func testSavedModelSignatures() throws {
    let model = try SavedModel(path: environment("SAVED_MODEL"))
    XCTAssertEqual(Array(model.signatures.keys), ["serving_default"])
    let signature = try XCTUnwrap(model.signatures["serving_default"])
    XCTAssertEqual(signature.inputs["x"]?.shape, [-1, 2])
    XCTAssertEqual(signature.outputs.mapValues(\.dataType), ["y": .float, "best": .int64])

    let x = try Tensor<Float>([[1, 1]])
    try expect(XCTUnwrap(model(["x": x])["y"]), [Float(5.5), 6.5, 10], shape: [1, 3])
    expectError(.notFound, "serving_default") { try model(["x": x], signature: "other") }
    expectError(.invalidArgument, #"needs the input "x""#) { try model([:]) }
    expectError(.invalidArgument, #"has no input "z""#) { try model(["x": x, "z": x]) }
    expectError(.notFound, "tags") { try SavedModel(path: environment("SAVED_MODEL"), tags: []) }
  }
}
