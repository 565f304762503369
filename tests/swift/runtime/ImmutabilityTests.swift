import TFSDK
import XCTest

/// Some kernels write to memory that a tensor shares, and the tensor must keep its value.
final class ImmutabilityTests: XCTestCase {
  func testFetchesOfARefVariable() throws {
    let graph = try Graph()
    let session = try Session(graph)
    try graph.build {
      let count = try Ops.variableV2(shape: [1], dtype: Float.self)
      let increment = try Ops.assignAdd(count, value: floats(1))
      let steps = try [Ops.assign(count, value: floats(0)), count, increment, increment]
      let history = try steps.map { try session.run($0) }
      XCTAssertEqual(try history.map { try $0.scalar }, [0, 0, 1, 2])

      let word = try Ops.variableV2(shape: [], dtype: ByteString.self)
      let first = try session.run(Ops.assign(word, value: Tensor("first")))
      _ = try session.run(Ops.assign(word, value: Tensor("second")))
      try expect(first, [ByteString("first")])
    }
  }

  func testInPlaceOps() throws {
    let (x, row, step) = try (floats(1, 2), ints(0), floats(10))
    try expect(Ops.inplaceAdd(Ops.reshape(x, shape: ints(2)), row, step), [Float(11), 2])
    try expect(Ops.inplaceSub(x, row, step), [Float(-9), 2])
    try expect(Ops.inplaceUpdate(x, row, step), [Float(10), 2])
    let add = try Function { [try Ops.inplaceAdd(x, row, step)] }
    for _ in 0..<2 { try expect(add()[0], [Float(11), 2]) }
    try expect(x, [Float(1), 2])
  }

  func testFeedsOfAnInPlaceOp() throws {
    let (x, graph, imported) = try (floats(1, 2), Graph(), Graph())
    let input = try graph.placeholder(Float.self, name: "x")
    let session = try Session(graph)
    try expect(session.run(Ops.neg(input), feeds: [input: x]), [Float(-1), -2])
    let sum = try Ops.inplaceAdd(input, ints(0), floats(10))
    try expect(session.run(sum, feeds: [input: x]), [Float(11), 2])

    try imported.importNodes(from: graph.serialized())
    let feeds: Feeds = [try imported.tensor(named: "x"): x]
    let fetch = try imported.tensor(named: XCTUnwrap(sum.name))
    try expect(Session(imported).run([fetch], feeds: feeds)[0], [Float(11), 2])
    try expect(x, [Float(1), 2])
  }

  func testTheBucketsOfADenseTable() throws {
    func table() throws -> Tensor<Resource> {
      try Ops.mutableDenseHashTableV2(
        Tensor<Int32>(-1), deletedKey: Tensor(-2), valueDtype: Float.self, initialNumBuckets: 4)
    }
    let (source, target) = try (table(), table())
    let (keys, values) = try Ops.lookupTableExportV2(source, tkeys: Int32.self, tvalues: Float.self)
    try Ops.lookupTableImportV2(target, keys: keys, values: values)
    for table in [source, target] {
      try Ops.lookupTableInsertV2(table, keys: ints(1), values: floats(5))
    }
    try expect(keys, [Int32](repeating: -1, count: 4))
    try expect(values, [Float](repeating: 0, count: 4))
  }
}
