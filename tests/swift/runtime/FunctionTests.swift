import TFSDK
import XCTest

private typealias Floats = Tensor<Float>

private func double(_ x: Floats) throws -> [Floats] { [try Ops.addV2(x, x)] }

final class FunctionTests: XCTestCase {
  func testIfBranchesCaptureDifferentTensors() throws {
    let (a, b) = try (floats(10), floats(100))
    for (condition, expected) in [(true, Float(11)), (false, 100)] {
      let result = try Ops.if(
        Tensor(condition), input: [floats(1)], tout: [.float],
        thenBranch: { (x: Floats) in [try Ops.addV2(x, a)] },
        elseBranch: { (x: Floats) in [try Ops.mul(x, b)] })
      try expect(result[0], [expected])
    }
  }

  func testNamedFunctionsAndClosuresWithoutInputs() throws {
    let result = try Ops.statelessIf(
      Tensor(true), input: [floats(4)], tout: [.float], thenBranch: double, elseBranch: double)
    try expect(result[0], [Float(8)])
    let outside = try floats(7)
    let returned = try Ops.if(
      Tensor(false), input: [], tout: [.float],
      thenBranch: { [try floats(0)] }, elseBranch: { [outside] })
    try expect(returned[0], [Float(7)])
  }

  func testCase() throws {
    let offset = try floats(5)
    for (index, expected) in [Float(-2), 7].enumerated() {
      let result = try Ops.case(
        Tensor(Int32(index)), input: [floats(2)], tout: [.float],
        branches: [
          { [try Ops.neg($0[0].typed(as: Float.self))] },
          { [try Ops.addV2($0[0].typed(), offset)] },
        ])
      try expect(result[0], [expected])
    }
  }

  func testLoopsReturnOnlyTheirOwnState() throws {
    let (limit, factor) = try (Floats(100), Floats(3))
    let state = try Ops.while(
      [Floats(1)],
      cond: { (x: Floats) in [try Ops.less(x, limit)] },
      body: { (x: Floats) in [try Ops.mul(x, factor)] },
      outputShapes: [[]])
    XCTAssertEqual(state.count, 1)
    try expect(state[0], [Float(243)])

    let product = try Ops.for(Tensor(0), limit: Tensor(4), delta: Tensor(1), input: [Floats(1)]) {
      (_: Tensor<Int32>, x: Floats) in [try Ops.mul(x, factor)]
    }
    try expect(product[0], [Float(81)])
  }

  func testNestedClosuresCaptureFromAGraph() throws {
    let graph = try Graph()
    let step = try graph.placeholder(Float.self, shape: [])
    let state = try Ops.while(
      [Floats(0)],
      cond: { (x: Floats) in [try Ops.less(x, Floats(20))] },
      body: { (x: Floats) in
        try Ops.if(
          Ops.less(x, step), input: [], tout: [.float],
          thenBranch: { [try Ops.addV2(x, step)] }, elseBranch: { try double(x) })
      })
    let session = try Session(graph)
    try expect(session.run(state, feeds: [step: Floats(3)])[0], [Float(24)])
    try expect(session.run(state, feeds: [step: Floats(7)])[0], [Float(28)])
  }

  func testEffectsRunInOrder() throws {
    let total = try variable(floats(1))
    let update = try Function { (x: Floats) in
      let before = try read(total)
      try Ops.assignVariableOp(total, value: x)
      try Ops.assignAddVariableOp(total, value: x)
      return [before]
    }
    try expect(update([floats(5)])[0], [Float(1)])
    try expect(read(total), [Float(10)])

    _ = try Ops.for(Tensor(0), limit: Tensor(3), delta: Tensor(1), input: []) {
      (_: Tensor<Int32>) in
      try Ops.assignAddVariableOp(total, value: floats(1))
      return []
    }
    try expect(read(total), [Float(13)])
  }

  func testResultsWaitForEffectsInASession() throws {
    let graph = try Graph()
    let session = try Session(graph)
    try graph.build {
      let handle = try Ops.varHandleOp(dtype: Float.self, shape: [1])
      try session.run(targets: [Ops.assignVariableOp(handle, value: floats(0))])
      let slowAssignment = try Function {
        let before = try read(handle)
        _ = try Ops.randomUniform(ints(1 << 20), dtype: Float.self)
        try Ops.assignVariableOp(handle, value: floats(5))
        return [before]
      }
      let before = try Ops.neg(slowAssignment()[0].typed(as: Float.self))
      let after = try withControlDependencies([before]) { try read(handle) }
      try expect(session.run(after), [Float(5)])
    }
  }

  func testADatasetOutlivesItsClosureAndSeesItsVariable() throws {
    let scale = try variable(Floats(1))
    let scaled = try Ops.mapDataset(
      Ops.tensorSliceDataset([floats(1, 2, 3)], outputShapes: [[]]),
      otherArguments: [Floats(100)],
      f: { (x: Floats, extra: Floats) in [try Ops.addV2(Ops.mul(x, read(scale)), extra)] },
      outputTypes: [.float], outputShapes: [[]])
    try Ops.assignVariableOp(scale, value: Floats(2))
    let sum = try Ops.reduceDataset(
      scaled, initialState: [Floats(0)], otherArguments: [],
      f: { (sum: Floats, x: Floats) in [try Ops.addV2(sum, x)] },
      outputTypes: [.float], outputShapes: [[]])
    try expect(sum[0], [Float(312)])
  }

  func testAClosureCannotReadAVariableWithoutAValue() throws {
    let handle = try Ops.varHandleOp(dtype: Float.self, shape: [])
    func sum() throws -> AnyTensor {
      try Ops.reduceDataset(
        Ops.tensorSliceDataset([floats(1)], outputShapes: [[]]),
        initialState: [Floats(0)], otherArguments: [],
        f: { (_: Floats, x: Floats) in [try Ops.addV2(x, read(handle))] },
        outputTypes: [.float], outputShapes: [[]])[0]
    }
    expectError(.invalidArgument, "has no value", sum)
    try Ops.assignVariableOp(handle, value: Floats(2))
    try expect(sum(), [Float(3)])
  }

  func testCapturesBecomeConstantsWhereAnOpPassesNone() throws {
    let graph = try Graph()
    func iterator(over values: Floats) throws -> Tensor<Resource> {
      try graph.build {
        try Ops.oneShotIterator(
          datasetFactory: { [try Ops.tensorSliceDataset([values], outputShapes: [[]])] },
          outputTypes: [.float], outputShapes: [[]])
      }
    }
    let next = try Ops.iteratorGetNext(
      iterator(over: floats(8, 9)), outputTypes: [.float], outputShapes: [[]])
    try expect(Session(graph).run(next)[0], [Float(8)])
    expectError(.invalidArgument, "only eager values") {
      try iterator(over: graph.placeholder(Float.self))
    }
  }

  func testEachCallHasItsOwnTable() throws {
    func trace() throws -> Function {
      try Function { (key: Tensor<Int32>) in
        let table = try Ops.mutableHashTableV2(keyDtype: Int32.self, valueDtype: Float.self)
        try Ops.lookupTableInsertV2(table, keys: key, values: floats(1))
        return [try Ops.lookupTableSizeV2(table)]
      }
    }
    let size = try trace()
    for key: Int32 in [1, 2] { try expect(size([ints(key)])[0], [Int64(1)]) }
    XCTAssertEqual(size.name, try trace().name)
  }

  func testStateThatCallsWouldShareOrRestart() throws {
    expectError(.failedPrecondition, "make it outside") {
      try Function { [try Ops.fifoQueueV2(componentTypes: [.float])] }
    }
    func draw() throws -> [any TensorProtocol] {
      [try Ops.randomUniform([1], dtype: Float.self, seed: 1, seed2: 2)]
    }
    expectError(.failedPrecondition, "make a Function once") {
      try Ops.statefulPartitionedCall([], f: draw)
    }
    let seeded = try Function(draw)
    XCTAssertEqual(
      try Set((0..<3).map { _ in try seeded()[0].typed(as: Float.self).scalar }).count, 3)
  }

  func testGradientsInsideAFunction() throws {
    let slope = try Function { (x: Floats) in
      try gradients(of: Ops.mul(x, Ops.square(x)), withRespectTo: [x])
    }
    try expect(slope([floats(2, 3)])[0], [Float(12), 27])
  }

  func testFunctionsByName() throws {
    let function = try Function(double)
    XCTAssertEqual(function.name, try Function(double).name)
    let graph = try Graph()
    let first = try graph.build { try function([floats(1)]) }
    XCTAssertEqual(try first[0].node?.attribute("f"), .function(function.name))
    let second = try Ops.partitionedCall(first, tout: [.float], f: Function(named: function.name))
    try expect(Session(graph).run(second)[0], [Float(4)])
    expectError(.notFound, "nothing") {
      try Ops.partitionedCall([], tout: [], f: Function(named: "nothing"))
    }
  }

  func testMistakesAreErrors() throws {
    struct Mine: Error {}
    XCTAssertThrowsError(try Function { throw Mine() }) { XCTAssert($0 is Mine) }
    expectError(.invalidArgument, "takes [float], not [int32]") { try Function(double)([ints(1)]) }

    expectError(.invalidArgument, "returns [float], not [float, float]") {
      try Ops.partitionedCall([floats(1)], tout: [.float, .float], f: double)
    }

    var escaped: Floats?
    _ = try Function { (x: Floats) in
      escaped = x
      return []
    }
    expectError(.invalidArgument, "escaped") { try Ops.neg(escaped!) }

    func loop(_ cond: Function, _ body: Function) throws -> [AnyTensor] {
      try Ops.while([Floats(1)], cond: cond, body: body)
    }
    let always = try Function { (_: Floats) in [try Tensor(true)] }
    expectError(.invalidArgument, "must return [float]", op: "While") { try loop(always, always) }
    expectError(.invalidArgument, "got 0 tensors") {
      try loop(Function { (_: Floats) in [] }, Function(double))
    }
    expectError(.invalidArgument, "arguments") {
      try loop(Function { [try Tensor(true)] }, Function(double))
    }

    func choose(_ inputs: [any TensorProtocol], _ types: [DataType]) throws -> [AnyTensor] {
      try Ops.if(Tensor(true), input: inputs, tout: types, thenBranch: double, elseBranch: double)
    }
    expectError(.invalidArgument, "but 0") { try choose([], [.float]) }
    expectError(.invalidArgument, "but int32") { try choose([ints(1)], [.float]) }
    expectError(.invalidArgument, "but 2") { try choose([floats(1), floats(1)], [.float]) }
    expectError(.invalidArgument, "not [int32]") { try choose([floats(1)], [.int32]) }
    expectError(.invalidArgument, "not []") { try choose([floats(1)], []) }
  }
}
