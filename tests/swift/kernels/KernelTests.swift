import Foundation
import TFSDK
import TestOps
import XCTest

private struct Refusal: Error {}

private let liveCounters = Guarded(0)

private final class Guarded<Value>: @unchecked Sendable {
  private let lock = NSLock()
  private var value: Value

  init(_ value: Value) { self.value = value }

  @discardableResult
  func use<Result>(_ body: (inout Value) -> Result) -> Result { lock.withLock { body(&value) } }
}

private final class Counter: CountKernel {
  private let count: Guarded<Int64>

  init(start: Int) throws {
    guard start >= 0 else { throw TensorFlowError(.invalidArgument, "start is negative") }
    count = Guarded(Int64(start))
    liveCounters.use { $0 += 1 }
  }

  deinit { liveCounters.use { $0 -= 1 } }

  func compute(context: inout KernelContext) throws -> (count: Tensor<Int64>, step: Tensor<Int64>) {
    let next = count.use {
      $0 += 1
      return $0
    }
    let stepID = context.stepID
    return try (Tensor(next), context.allocateOutput(1, shape: []) { $0[0] = stepID })
  }
}

private struct Rotation<T: TestOpsFloatOrDoubleOrByteStringScalar>: RotateKernel {
  func compute(
    _ first: Tensor<T>, rest: [Tensor<T>], last: Tensor<Float>, context: inout KernelContext
  )
    throws -> (moved: [Tensor<T>], grid: Tensor<Int32>, tail: Tensor<Float>)
  {
    let counts = try Tensor([[Int32(context.inputCount), Int32(context.outputCount)]])
    let moved = rest.count == 3 ? rest.dropLast() : rest.dropFirst() + [first]
    return (Array(moved), counts, try context.input(rest.count + 1).typed())
  }
}

private func misbehave(_ how: String, _ context: inout KernelContext) throws {
  switch how {
  case "throw": throw Refusal()
  case "code": throw TensorFlowError(.dataLoss, "lost\0all")
  case "op": _ = try Ops.addV2(floats(1, 2), floats(1, 2, 3))
  case "type": try context.setOutput(0, to: Tensor(true))
  case "input": _ = try context.input(1)
  case "output": try context.setOutput(-1, to: context.input(0))
  case "expected": _ = try context.expectedOutputType(1)
  case "shape": try context.allocateOutput(0, of: Float.self, shape: [-2]) { _ in }
  case "symbolic": try context.setOutput(0, to: Graph().placeholder(Float.self))
  case "twice":
    XCTAssertEqual(try context.expectedOutputType(0), try context.input(0).dataType)
    try context.allocateOutput(0, of: Float.self, shape: [9]) { _ in }
    try context.setOutput(0, to: context.input(0))
  default: break
  }
}

private let registration: Result<Void, any Error> = Result {
  try Kernels.registerCount(Counter.self)
  try Kernels.registerRotate(Rotation<Float>.self)
  try Kernels.registerRotate(Rotation<ByteString>.self)
  try Kernels.registerPass { $0 }
  try Kernels.registerDouble { (x: Tensor<Float>) in try Ops.addV2(x, x) }
  try Kernels.registerDouble { (x: Tensor<Int32>) in try Tensor(x.scalars.map { $0 * 2 }) }
  try Kernels.register(.misbehave) { attributes in
    let how = try attributes.value("how", as: ByteString.self).description
    if how == "create" { _ = try attributes.value("how", as: Int.self) }
    return { try misbehave(how, &$0) }
  }
}

final class KernelTests: XCTestCase {
  override func setUpWithError() throws { try registration.get() }

  func testEveryKindOfAttributeArrives() throws {
    try Kernels.registerDescribe {
      flag, count, ratio, label, mode, size, weight, counts, modes, kinds, weights in
      let tensors = try ([weight] + weights).map { try $0.typed(as: Float.self).scalars }
      let modes = ([mode.rawValue] + modes.map(\.rawValue)).joined(separator: "+")
      return try Tensor(
        "\(flag) \(count) \(ratio) \(label.bytes) \(modes) \(size) \(counts) \(kinds[0]) \(tensors)"
      )
    }
    XCTAssertEqual(
      try Ops.describe().scalar,
      "true 5000000000 0.5 [97, 0, 98] none+down [-1, 2] [] bool [[7.0, 7.0]]")
    let given = try Ops.describe(
      flag: false, count: -1, ratio: 2, label: "", mode: .fast, size: .unknown, weight: floats(1),
      counts: [3, 4], modes: [], kinds: [.half], weights: [floats(2), floats()])
    XCTAssertEqual(try given.scalar, "false -1 2.0 [] fast unknown [3, 4] half [[1.0], [2.0], []]")
  }

  func testListsAndStrings() throws {
    let long = ByteString(String(repeating: "x", count: 100))
    let result = try Ops.rotate(Tensor(long), rest: [Tensor("b"), Tensor("c")], last: floats(9))
    XCTAssertEqual(try result.moved.map { try $0.scalar }, ["c", long])
    try expect(result.grid, [Int32(4), 4])
    try expect(result.tail, [Float(9)])
    let x = try floats(1)
    expectError(.invalidArgument, "3 tensors, not 2") {
      try Ops.rotate(x, rest: [x, x, x], last: x)
    }
  }

  func testInputsAndOutputsShareMemoryAndHandlesPassThrough() throws {
    let x = try Tensor([Float](repeating: 1, count: 1000))
    let optional = try Ops.optionalFromValue([x])
    let same = try Ops.pass([x, variable(floats(5)), optional])
    let addresses = try [x, same[0].typed()].map { try $0.withUnsafeScalars { $0.baseAddress } }
    XCTAssertEqual(addresses[0], addresses[1])
    try expect(read(same[1].typed()), [Float(5)])
    try expect(Ops.optionalHasValue(same[2].typed()), [true])
  }

  func testShapeRules() throws {
    let graph = try Graph()
    let inputs = try (1...4).map { try graph.placeholder(Float.self, shape: [$0, -1]) }
    let result = try Ops.rotate(inputs[0], rest: [inputs[1], inputs[2]], last: inputs[3])
    XCTAssertEqual(result.moved.map(\.shape), [[2, -1], [3, -1]])
    XCTAssertEqual([result.grid.shape, result.tail.shape], [[1, 2], [4, -1]])
    XCTAssertEqual(try Ops.pass(inputs).map(\.shape), Array(repeating: .unknown, count: 4))
  }

  func testTypesChooseTheKernel() throws {
    try expect(Ops.double(floats(1.5)), [Float(3)])
    try expect(Ops.double(ints(4)), [Int32(8)])
    expectError(.notFound, "Double") { try Ops.double(Tensor<Double>(1)) }
  }

  func testAKernelsOpsStayOutOfItsCallersGraph() throws {
    let graph = try Graph()
    try graph.build {
      // TensorFlow runs the kernel here, on this thread, to learn the shape.
      let x = try Ops.fill(Ops.cast(Ops.double(floats(1)), dstT: Int32.self), value: Tensor(true))
      try expect(Session(graph).run(x), [true, true])
    }
    XCTAssertFalse(graph.nodes.contains { $0.op == "AddV2" })
  }

  func testStateLivesAsLongAsItsSession() throws {
    let before = liveCounters.use { $0 }
    let graph = try Graph()
    let (first, second) = try graph.build { try (Ops.count(start: 10), Ops.count(start: 10)) }
    do {
      let session = try Session(graph)
      let runs = try (0..<2).map { _ in
        try session.run([first.count, second.count, first.step, second.step])
          .map { try $0.typed(as: Int64.self).scalar }
      }
      XCTAssertEqual(runs.map { Array($0[..<2]) }, [[11, 11], [12, 12]])
      XCTAssertEqual(runs[0][2], runs[0][3])
      XCTAssertNotEqual(runs[0][2], runs[1][2])
      XCTAssertEqual(liveCounters.use { $0 }, before + 2)
    }
    XCTAssertEqual(liveCounters.use { $0 }, before)
  }

  func testEagerCallsWithEqualAttributesShareState() throws {
    DispatchQueue.concurrentPerform(iterations: 4) { _ in
      for _ in 0..<500 { XCTAssertNotNil(try? Ops.count(start: 1)) }
    }
    try expect(Ops.count(start: 1).count, [Int64(2002)])
    try expect(Ops.count(start: 2).count, [Int64(3)])
  }

  func testKernelsOverlapOnTensorFlowsThreads() throws {
    let arrived = [DispatchSemaphore(value: 0), DispatchSemaphore(value: 0)]
    try Kernels.registerMeet { side in
      arrived[side].signal()
      guard arrived[1 - side].wait(timeout: .now() + 120) == .success else { throw Refusal() }
    }
    let graph = try Graph()
    let sides = try graph.build { try [Ops.meet(side: 0), Ops.meet(side: 1)] }
    // A ConfigProto with inter_op_parallelism_threads: 2 and use_per_session_threads: true.
    try Session(graph, configuration: [0x28, 2, 0x48, 1]).run(targets: sides)
  }

  func testFailuresBecomeStatuses() throws {
    let failures: [(String, TensorFlowError.Code, String)] = [
      ("create", .invalidArgument, "no attribute how of type Int"),
      ("throw", .unknown, "Refusal()"),
      ("code", .dataLoss, "lost\\0all"),
      ("op", .invalidArgument, "AddV2: "),
      ("type", .invalidArgument, "must hold float, not bool"),
      ("input", .invalidArgument, "no input 1"),
      ("output", .invalidArgument, "no output -1"),
      ("expected", .invalidArgument, "no output 1"),
      ("shape", .invalidArgument, "negative size"),
      ("symbolic", .failedPrecondition, "has no value yet"),
      ("nothing", .internal, "did not set output 0"),
    ]
    let x = try floats(1)
    for (how, code, message) in failures {
      expectError(code, message, op: "Misbehave") { try Ops.misbehave(x, how: how) }
      let graph = try Graph()
      let y = try graph.build { try Ops.misbehave(x, how: how) }
      expectError(code, message) { try Session(graph).run(y) }
    }
    expectError(.invalidArgument, "start is negative") { try Ops.count(start: -1) }
    try expect(Ops.misbehave(x, how: "twice"), [Float(1)])
  }

  func testBadRegistrations() throws {
    let idle: Kernels.Create = { _ in { _ in } }
    expectError(.alreadyExists, "CPU kernel", op: "Count") {
      try Kernels.registerCount(Counter.self)
    }
    expectError(.alreadyExists, "CPU kernel") { try Kernels.register(.double, create: idle) }
    expectError(.alreadyExists, "CPU kernel") {
      try Kernels.registerSnapshot { (x: Tensor<Float>) in x }
    }
    expectError(.alreadyExists, "another definition") { try Kernels.register(.rint, create: idle) }
    expectError(.invalidArgument, "no type attribute how") {
      try Kernels.register(.misbehave, types: ["how": .float], create: idle)
    }
    for device in ["", "cpu", "/device:CPU:0", "CPU\0"] {
      expectError(.invalidArgument, "type of device") {
        try Kernels.register(.count, device: device, create: idle)
      }
    }
  }

  func testEachDeviceHasItsOwnKernel() throws {
    try Kernels.registerRotate(Rotation<Double>.self, device: "GPU")
    let x = try Tensor<Double>(1)
    expectError(.notFound, "GPU") { try Ops.rotate(x, rest: [x], last: floats(0)) }
    try Kernels.registerRotate { (_: Tensor<Double>, rest, last) in (rest, try ints(-1), last) }
    try expect(Ops.rotate(x, rest: [x], last: floats(0)).grid, [Int32(-1)])
  }

  func testAKernelForAnOpOfTensorFlow() throws {
    try Kernels.registerSnapshot { (x: Tensor<ByteString>) in try Tensor(x.scalars.map { _ in "1" })
    }
    try expect(Ops.snapshot(Tensor<ByteString>(["a", "b"])), ["1", "1"] as [ByteString])
  }

  func testKernelsDoNotLeak() throws {
    let (x, word) = try (floats(1), Tensor(ByteString(String(repeating: "x", count: 100))))
    let grown = try growth(rounds: 40_000) { _ in
      _ = try Ops.rotate(word, rest: [word], last: Ops.double(x))
      XCTAssertNil(try? Ops.misbehave(x, how: "type"))
    }
    XCTAssertLessThan(grown, 1)
  }
}
