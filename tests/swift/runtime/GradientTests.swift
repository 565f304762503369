import TFSDK
import XCTest

private typealias Floats = Tensor<Float>

/// The derivative at `x` on a tape, on a tape in a traced function, and from a graph's nodes.
private func expectSlope(
  at x: Floats, _ slope: [Float], line: UInt = #line, of body: (Floats) throws -> Floats
) throws {
  try expect(valueWithGradient(at: x, of: body).gradient, slope, line: line)
  let taped = try Function { (x: Floats) in [try valueWithGradient(at: x, of: body).gradient] }
  try expect(taped([x])[0], slope, line: line)
  let graph = try Graph()
  let input = try graph.placeholder(Float.self)
  let fetch = try gradients(of: body(input), withRespectTo: [input])[0]
  try expect(Session(graph).run(fetch, feeds: [input: x]), slope, line: line)
}

final class GradientTests: XCTestCase {
  func testBroadcastsAndIndices() throws {
    try expectSlope(at: floats(1, 2), [18, 36]) { try $0 * $0 * Floats([[4], [5]]) }
    try expectSlope(at: floats(1, 2, 3), [0, 2, 2]) { try $0[1...] * 2 }
    try expectSlope(at: floats(1, 2), [0.5, 0.5]) { try Ops.mean($0, axis: Tensor([0])) }
  }

  func testSecondDerivatives() throws {
    try expectSlope(at: floats(2), [12]) { x in
      try valueWithGradient(at: x) { try $0 * $0 * $0 }.gradient
    }
    // The inner derivative is not of the x that its closure captures.
    try expectSlope(at: floats(3), [1]) { x in try valueWithGradient(at: x) { try $0 * x }.gradient
    }
  }

  func testCallsBranchesAndLoops() throws {
    let cube = try Function.typed { (x: Floats) in try x * x * x }
    try expectSlope(at: Floats(2), [12]) { try cube($0) }
    for (point, slope): (Float, Float) in [(3, 6), (-3, -1)] {
      try expectSlope(at: Floats(point), [slope]) { x in
        try Ops.if(x .> 0, input: [], thenBranch: { [try x * x] }, elseBranch: { [try -x] })[0]
          .typed()
      }
    }
    try expectSlope(at: Floats(1.5), [13.5]) { x in
      try Ops.while(
        [Tensor<Int32>(0), x],
        cond: { (i: Tensor<Int32>, _: Floats) in [try i .< 3] },
        body: { (i: Tensor<Int32>, y: Floats) in [try i + 1, try y * x] })[1].typed()
    }
  }

  func testNestedGrowingAndDownwardLoops() throws {
    func repeated(_ count: Int32, _ start: Floats, _ step: (Floats) throws -> Floats) throws
      -> Floats
    {
      try Ops.while(
        [Tensor<Int32>(0), start],
        cond: { (i: Tensor<Int32>, _: Floats) in [try i .< count] },
        body: { (i: Tensor<Int32>, y: Floats) in try [i + 1, step(y)] })[1].typed()
    }
    try expectSlope(at: Floats(1.5), [27]) { x in
      try valueWithGradient(at: x) { x in try repeated(3, x) { try $0 * x } }.gradient
    }
    try expectSlope(at: Floats(1.5), [13.5]) { x in
      try repeated(2, x) { y in try repeated(1, y) { try $0 * y } }
    }
    try expectSlope(at: Floats(2), [60]) { x in
      let row = try Ops.reshape(x, shape: [1])
      return try repeated(2, row) { try Ops.concatV2([$0, $0 * x], axis: 0) } * row
    }
    try expectSlope(at: Floats(2), [192]) { x in
      try Ops.for(Tensor(3), limit: Tensor(0), delta: Tensor(-1), input: [x]) {
        (i: Tensor<Int32>, y: Floats) in [try y * x * Ops.cast(i, dstT: Float.self)]
      }[0].typed()
    }

    let table = try Variable(Floats.ones([3]))
    let slope = try valueWithGradient(at: [table]) {
      try repeated(2, Floats(0)) { try $0 + table.gather(1) }
    }
    try expect(slope.gradients[0].asTensor(), [Float(0), 2, 0])
    expectError(.unimplemented, "a loop that changes a variable") {
      try valueWithGradient(at: Floats(2)) { x in
        try repeated(2, x) {
          try table.assignAdd(floats(1, 1, 1))
          return try $0 * x
        }
      }
    }
  }

  func testACallWithRandomValuesAndUpdatesIsExactOnATape() throws {
    let scale = try Variable(Floats(2))
    let noisy = try Function.typed { (x: Floats) in
      try scale.assignAdd(Floats(1))
      return try x * Floats.random([3]) * scale
    }
    let (value, slope) = try valueWithGradient(at: floats(1, 1, 1)) { try noisy($0) }
    try expect(slope, value.scalars)
    try expect(scale.value, [Float(3)])

    let graph = try Graph()
    let x = try graph.placeholder(Float.self)
    let random = try Function.typed { (x: Floats) in try x * Floats.random([3]) }
    expectError(.unimplemented, "RandomUniform would give another value") {
      try gradients(of: random(x), withRespectTo: [x])
    }
  }

  func testAVariableThatABranchReadMustNotChangeBeforeTheGradient() throws {
    let (weight, x, tape) = try (Variable(Floats(2)), Floats(5), GradientTape())
    tape.watch([x])
    tape.watch(variables: [weight])
    let y = try tape.record {
      try Ops.if(Tensor(true), input: [], thenBranch: { [try weight * x] }, elseBranch: { [x] })[0]
    }
    try expect(XCTUnwrap(tape.gradient(of: y, withRespectTo: x)), [Float(2)])
    try expect(XCTUnwrap(tape.gradients(of: y, withRespectTo: [weight])[0]).asTensor(), [Float(5)])
    try weight.assign(Floats(3))
    expectError(.failedPrecondition, "has changed") { try tape.gradient(of: y, withRespectTo: x) }
  }

  func testTheSameHoldsForTheNodesOfATracedClosure() throws {
    let weight = try Variable(Floats(2))
    expectError(.failedPrecondition, "has changed") {
      try Function { (x: Floats) in
        let y = try Function.typed { try weight * x }()
        try weight.assign(Floats(3))
        return try gradients(of: y, withRespectTo: [x])
      }
    }
  }

  func testOpsTakeVariables() throws {
    let (weight, bias) = try (Variable(Floats([[1], [2]])), Variable(floats(1)))
    let (value, slopes) = try valueWithGradient(at: [weight, bias]) {
      try Ops.matMul(Floats([[3, 4]]), weight) + bias
    }
    try expect(value, [Float(12)])
    XCTAssertNil(slopes[0].rows)
    try Ops.resourceApplyGradientDescent(weight, alpha: Float(0.5), delta: slopes[0])
    try expect(weight.value, [Float(-0.5), 0], shape: [2, 1])
    expectError(.invalidArgument, "has the shape [1]") { try bias.assign(floats(1, 2)) }
  }

  func testAGatherHasASparseGradient() throws {
    let table = try Variable(Floats.ones([1000, 2]))
    let squares = try Variable(Floats.zeros([1000, 2]))
    let slope = try valueWithGradient(at: [table]) {
      try table.gather([[7, 9]]) * 3 + table.gather([5])
    }.gradients[0]
    let rows = try XCTUnwrap(slope.rows)
    XCTAssertEqual(try rows.indices.scalars.sorted(), [5, 7, 9])
    try expect(slope.asTensor()[5...7], [Float(2), 2, 0, 0, 3, 3])
    try Ops.resourceSparseApplyAdagrad(
      table, accum: squares, lr: Float(0.25), grad: rows.values, indices: rows.indices)
    try expect(table.value[6...7, 0], [Float(1), 0.75])
  }

  func testVariablesInAGraph() throws {
    let graph = try Graph()
    let weight = try graph.build { try Variable(floats(3)) }
    let slope = try gradients(of: weight * weight, withRespectTo: [weight])[0].asTensor()
    XCTAssertEqual(slope.name?.hasPrefix("gradients/"), true)
    let session = try Session(graph)
    try session.run(targets: [weight.initializer])
    try expect(session.run(slope), [Float(6)])
  }

  func testAFunctionWithItsOwnGradient() throws {
    let rounded = try Function.typed { (x: Floats) in try floorDivide(x, 1) }
      .withGradient { _, seeds in [try seeds[0].map { try $0.typed(as: Float.self) * 10 }] }
    try expectSlope(at: floats(2.5), [40]) { try rounded($0) * rounded($0) }
    let outer = try Function.typed { (x: Floats) in try rounded(x) + x }
    try expectSlope(at: floats(2.5), [11]) { try outer($0) }
  }

  func testNoGradientIsEverASilentZero() throws {
    let x = try floats(1, 2)
    expectError(.unimplemented, "`gradient` in an overlay", op: "LSTMBlockCellGrad") {
      try valueWithGradient(at: Floats([[1]])) { m in
        let call = Call("LSTMBlockCellGrad")
        let (row, four) = try (floats(1), floats(1, 1, 1, 1))
        for input in try [m, m, m, Floats.ones([2, 4]), row, row, row, four] { call.input(input) }
        for _ in 0..<8 { call.input(m) }
        call.set("use_peephole", bool: false)
        return try call.run(singles: 5).tensor() as Floats
      }
    }
    expectError(.invalidArgument, "no gradient reaches input 0") {
      try valueWithGradient(at: x) { try Ops.stopGradient($0) }
    }
    expectError(.invalidArgument, "does not watch") {
      try GradientTape().gradient(of: x, withRespectTo: x)
    }
  }

  func testALongTapeIsWalkedAndFreed() throws {
    let slope = try valueWithGradient(at: floats(1)) { x in
      try (0..<20_001).reduce(x) { y, _ in try Ops.neg(y) }
    }.gradient
    try expect(slope, [Float(-1)])
    let big = try Floats.ones([1 << 18])
    let grown = try growth(rounds: 100) { _ in
      let tape = GradientTape()
      tape.watch([big])
      _ = try tape.record { try Ops.tanh(big * big) }
    }
    XCTAssertLessThan(grown, 30)  // of 200
  }
}
