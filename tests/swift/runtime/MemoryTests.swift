import Foundation
import TFSDK
import XCTest

private func residentBytes() throws -> Int {
  let fields = try String(contentsOfFile: "/proc/self/statm", encoding: .utf8).split(separator: " ")
  return try XCTUnwrap(Int(fields[1])) * Int(getpagesize())
}

func threadCount() throws -> Int {
  try FileManager.default.contentsOfDirectory(atPath: "/proc/self/task").count
}

/// The growth in resident MiB over `rounds` rounds, after a tenth as many to warm up.
func growth(rounds: Int, _ body: (Int) throws -> Void) throws -> Double {
  for round in 0..<rounds / 10 { try body(round) }
  let before = try residentBytes()
  for round in 0..<rounds { try body(rounds + round) }
  return Double(try residentBytes() - before) / Double(1 << 20)
}

final class MemoryTests: XCTestCase {
  func testManyCalls() throws {
    let (x, axis) = try (floats(1, 2, 3, 4), Tensor<Int32>(0))
    let long = ByteString(String(repeating: "x", count: 100))
    var failures = 0
    let grown = try growth(rounds: 40_000) { _ in
      let halves = try Ops.split(axis, value: Ops.addV2(x, floats(1)), numSplit: 2)
      _ = try Ops.concatV2(halves, axis: axis).scalars
      _ = try Ops.stringJoin([Tensor(long), Tensor(long)], separator: "-").scalars
      _ = try Ops.ensureShape(x, shape: [-1])
      _ = try Ops.topKV2(x, k: axis)
      if (try? Ops.addV2(x, halves[0])) == nil { failures += 1 }
      if (try? Ops.dynamicStitch([axis], data: halves)) == nil { failures += 1 }
    }
    XCTAssertEqual(failures, 88_000)
    XCTAssertLessThan(grown, 2)
  }

  func testADroppedVariableIsFreed() throws {
    let size = try ints(1 << 20)
    let grown = try growth(rounds: 200) { round in
      let handle = try variable(Ops.fill(size, value: Tensor(Float(round))))
      XCTAssertThrowsError(try Ops.readVariableOp(handle, dtype: Int32.self))
    }
    XCTAssertLessThan(grown, 40)  // of 800
  }

  func testDroppedTablesQueuesAndIteratorsAreFreed() throws {
    let size = try ints(1 << 20)
    let grown = try growth(rounds: 40) { round in
      let big = try Ops.fill(size, value: Tensor(Float(round)))
      let table = try Ops.mutableHashTableOfTensorsV2(
        keyDtype: Int64.self, valueDtype: Float.self, valueShape: big.shape)
      try Ops.lookupTableInsertV2(table, keys: Tensor<Int64>(1), values: big)
      try Ops.queueEnqueueV2(Ops.fifoQueueV2(componentTypes: [.float]), components: [big])
      let iterator = try Ops.iteratorV2(
        sharedName: "", container: "", outputTypes: [.float], outputShapes: [big.shape])
      try Ops.makeIterator(Ops.tensorDataset([big], outputShapes: [big.shape]), iterator: iterator)
    }
    XCTAssertLessThan(grown, 60)  // of 160 for each kind that leaks
  }

  func testTracingAgainAddsNothing() throws {
    let grown = try growth(rounds: 600) { round in
      let value = try floats(Float(round))
      let result = try Ops.if(
        Tensor(true), input: [], tout: [.float],
        thenBranch: { [try Ops.neg(value)] }, elseBranch: { [try floats(0)] })
      try expect(result[0], [-Float(round)])
    }
    XCTAssertLessThan(grown, 2)
  }

  func testALoopWhoseClosureChangesEachTime() throws {
    func run(_ round: Int) throws {
      let state = try Ops.while(
        [Tensor<Float>(0)], cond: { (x: Tensor<Float>) in [try x .< 1] },
        body: { (x: Tensor<Float>) in [try x + Float(round + 1)] })
      try expect(state[0], [Float(round + 1)])
    }
    let scaled = try Ops.mapDataset(
      Ops.tensorSliceDataset([floats(3)], outputShapes: [[]]), otherArguments: []
    ) { (x: Tensor<Float>) in [try x * 2] }
    for round in 0..<130 { try run(1000 + round) }
    XCTAssertLessThan(try growth(rounds: 300, run), 8)  // of 20

    // The dataset's function has been removed from the context by now.
    let last = try Ops.reduceDataset(scaled, initialState: [Tensor<Float>(0)], otherArguments: []) {
      (_: Tensor<Float>, x: Tensor<Float>) in [x]
    }
    try expect(last[0], [Float(6)])
  }

  func testGraphsSessionsAndDroppedCallsAreFreed() throws {
    let grown = try growth(rounds: 300) { _ in
      let big = try Tensor([Float](repeating: 1, count: 1 << 17))
      let graph = try Graph()
      let x = try graph.placeholder(Float.self)
      _ = try Session(graph).run(Ops.addV2(x, big), feeds: [x: big])
      Call("Neg").input(big)
    }
    XCTAssertLessThan(grown, 30)  // of at least 150
  }

  func testTheMeasureSeesALeak() throws {
    var kept: [Tensor<Float>] = []
    XCTAssertGreaterThan(try growth(rounds: 300_000) { _ in kept.append(try floats(1)) }, 2)
  }
}

/// This needs a process of its own, whose peak it measures.
final class CopyTests: XCTestCase {
  private func peakMiB() throws -> Int {
    let lines = try String(contentsOfFile: "/proc/self/status", encoding: .utf8).split(
      separator: "\n")
    let line = try XCTUnwrap(lines.first { $0.hasPrefix("VmHWM") })
    return try XCTUnwrap(Int(line.filter(\.isNumber))) >> 10
  }

  func testEachDirectionTakesOneCopy() throws {
    _ = try Ops.neg(floats(1)).scalars
    let array = [Float](repeating: 1, count: 16 << 20)
    let steps: [() throws -> Any] = [
      { try Tensor(array) }, { try Tensor([array]) },
      { try Ops.identity(Tensor(array)).withUnsafeScalars { $0[0] } },
      // TensorFlow runs a rewritten copy of this op, and the original must not keep the input.
      {
        let row = try Tensor([array])
        return try Ops.matMul(row, row, transposeB: true)
      },
      { try Tensor(array) },
    ]
    let start = try peakMiB()
    for step in steps {
      _ = try step()
      XCTAssertEqual(Double(try peakMiB() - start), 64, accuracy: 16)
    }
    XCTAssertEqual(try Tensor(array).scalars.last, 1)
    XCTAssertEqual(Double(try peakMiB() - start), 128, accuracy: 16)

    // A fetch that nothing else holds takes no copy, which would add 128.
    let graph = try Graph()
    let size = try graph.placeholder(Int32.self)
    let ones = try Ops.fill(size, value: Tensor<Float>(1))
    _ = try Session(graph).run(ones, feeds: [size: ints(32 << 20)])
    XCTAssertLessThan(try peakMiB() - start, 256)
  }
}
