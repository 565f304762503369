import TFSDK
import XCTest

/// Calls that would end the process, or go wrong silently, if they reached TensorFlow.
final class GuardTests: XCTestCase {
  func testAnInputForAnOpThatTakesNone() throws {
    expectError(.invalidArgument, "takes 0 inputs", op: "NoOp") {
      let call = Call("NoOp")
      call.input(try floats(1))
      return try call.runForEffect()
    }
  }

  func testCallsThatDisagreeWithTheLibrary() throws {
    func negate(_ fill: (borrowing Call) throws -> Void) throws -> Tensor<Float> {
      let call = Call("Neg")
      try fill(call)
      return try call.runForTensor()
    }
    expectError(.invalidArgument, "must not be a list") {
      try negate { $0.input(mixed: [try floats(1), try floats(1)], types: "T") }
    }
    expectError(.invalidArgument, "no attribute typo") {
      try negate {
        $0.input(try floats(1))
        $0.set("typo", int: 1)
      }
    }
    expectError(.notFound, "Missing", op: "Missing") { try Call("Missing").runForEffect() }
    expectError(.invalidArgument, "only 0 outputs") {
      try Call("NoOp").runForTensor() as Tensor<Float>
    }
  }

  func testBadLists() throws {
    expectError(.invalidArgument, "share the length N", op: "DynamicStitch") {
      try Ops.dynamicStitch([ints(0), ints(1)], data: [floats(1)])
    }
    expectError(.invalidArgument, "N") { try Ops.addN([Tensor<Float>]()) }
    expectError(.invalidArgument, "T") { try Ops.identityN([]) }
    for count in [-1, .max, 1 << 31] {
      expectError(.invalidArgument, "cannot hold", op: "Split") {
        try Ops.split(Tensor(0), value: floats(1), numSplit: count)
      }
    }
    expectError(.invalidArgument, "num_split") {
      try Ops.split(Tensor(0), value: floats(1), numSplit: 0)
    }
  }

  func testBadAttributes() throws {
    let shapes: [String: TensorShape] = [
      "negative": [-2], "too large": [1 << 40, 1 << 40],
      "rank 300": TensorShape(Array(repeating: 1, count: 300)),
    ]
    for (reason, shape) in shapes {
      expectError(.invalidArgument, reason) { try Ops.varHandleOp(dtype: Float.self, shape: shape) }
      expectError(.invalidArgument, reason) { try Graph().placeholder(Float.self, shape: shape) }
    }
    expectError(.invalidArgument, "cannot be a constant") {
      try Ops.const(value: variable(floats(1)), dtype: Resource.self)
    }
    expectError(.invalidArgument, "Type mismatch") {
      try Ops.const(value: floats(1), dtype: Int32.self)
    }
  }

  func testAGuardInAGraphSaysWhatFailed() throws {
    let graph = try Graph()
    let x = try graph.placeholder(Float.self)
    let cell = try Ops.lstmBlockCell(x, csPrev: x, hPrev: x, w: x, wci: x, wcf: x, wco: x, b: x)
    expectError(.invalidArgument, "LSTMBlockCell needs have_rank([x, cs_prev") {
      try Session(graph).run(cell.h, feeds: [x: floats(1)])
    }
  }

  func testRefOpsNeedAGraph() throws {
    expectError(.failedPrecondition, "only in a graph", op: "Assign") {
      try Ops.assign(floats(1), value: floats(2))
    }
  }

  func testAnOutputThatWasNotComputed() throws {
    let outputs = try Ops.switch(ints(4), pred: Tensor(true))
    try expect(outputs.outputTrue, [Int32(4)])
    expectError(.invalidArgument, "not int32") { try outputs.outputFalse.scalars }
  }

  func testTensorsOfAnotherGraph() throws {
    let (graph, other) = try (Graph(), Graph())
    let (x, y) = try (graph.placeholder(Float.self), other.placeholder(Float.self))
    let session = try Session(graph)
    expectError(.invalidArgument, "another graph", op: "AddV2") { try Ops.addV2(x, y) }
    expectError(.invalidArgument, "another graph") { try session.run(y) }
    expectError(.invalidArgument, "another graph") { try session.run(targets: [y]) }
    expectError(.invalidArgument, "another graph") { try session.run(x, feeds: [y: floats(1)]) }
    expectError(.invalidArgument, "another graph") { try gradients(of: x, withRespectTo: [y]) }
    expectError(.invalidArgument, "another graph") {
      try withControlDependencies([y]) { try Ops.neg(x) }
    }
    expectError(.invalidArgument, "eager value") { try session.run(floats(1)) }
    expectError(.invalidArgument, "takes float") { try session.run(x, feeds: [x: ints(1)]) }
    let row = try graph.placeholder(Float.self, shape: [-1, 2])
    for value in try [floats(1, 2), Tensor<Float>([[1, 2, 3]])] {
      expectError(.invalidArgument, "shape [-1, 2]") { try session.run(row, feeds: [row: value]) }
    }
    expectError(.failedPrecondition, "no value") { try session.run(x, feeds: [x: x]) }
    expectError(.invalidArgument, "cannot be a constant") {
      try Ops.assignVariableOp(variable(floats(1)), value: x)
    }
  }

  func testBadFilesAndBytes() throws {
    expectError(.notFound, "missing.so") { try Runtime.loadOpLibrary(at: "./missing.so") }
    expectError(.invalidArgument, "NUL") { try Runtime.loadOpLibrary(at: "a\0b") }
    expectError(.notFound, "./missing") { try SavedModel(path: "./missing") }
    expectError(.invalidArgument, "GraphDef") { try Graph().importNodes(from: [255, 255]) }
    expectError(.invalidArgument, "ConfigProto") { try Session(Graph(), configuration: [255]) }
  }
}
