import TFSDK
import XCTest

final class EagerTests: XCTestCase {
  func testMatMulWithAnAttribute() throws {
    let a = try Tensor<Float>([[1, 2], [3, 4]])
    try expect(Ops.matMul(a, a, transposeA: true), [Float(10), 14, 14, 20], shape: [2, 2])
    try expect(Ops.matMul(a, a), [Float(7), 10, 15, 22])
  }

  func testConv2DWithAnEnumAndAList() throws {
    let image = try Tensor(shape: [1, 3, 3, 1], scalars: (1...9).map(Float.init))
    let filter = try Tensor<Float>(shape: [2, 2, 1, 1], scalars: [1, 1, 1, 1])
    let valid = try Ops.conv2D(image, filter: filter, strides: [1, 1, 1, 1], padding: .valid)
    try expect(valid, [Float(12), 16, 24, 28], shape: [1, 2, 2, 1])
    let same = try Ops.conv2D(image, filter: filter, strides: [1, 2, 2, 1], padding: .same)
    try expect(same, [Float(12), 9, 15, 9])
    XCTAssertEqual(Options.Conv2D.Padding.allCases.map(\.rawValue), ["SAME", "VALID", "EXPLICIT"])
  }

  func testInputAndOutputLists() throws {
    let axis = try Tensor<Int32>(0)
    try expect(Ops.concatV2([floats(1), floats(2, 3)], axis: axis), [Float(1), 2, 3])
    let parts = try Ops.split(axis, value: Tensor([Int64](0..<5000)), numSplit: 5000)
    XCTAssertEqual(try parts.map { try $0.scalar }, Array(0..<5000))
    let stitched = try Ops.dynamicStitch([ints(0, 2), ints(1)], data: [floats(5, 7), floats(6)])
    try expect(stitched, [Float(5), 6, 7])
    let mixed = try Ops.identityN([floats(1), ints(2)])
    try expect(mixed[0], [Float(1)])
    try expect(mixed[1], [Int32(2)])
  }

  func testLabelledResults() throws {
    let top = try Ops.topKV2(floats(1, 9, 4), k: Tensor<Int32>(2))
    XCTAssertEqual(try top.values.scalars, [9, 4])
    XCTAssertEqual(try top.indices.scalars, [Int32(1), 2])
    let wide = try Ops.unique(floats(3, 3, 1), outIdx: Int64.self)
    XCTAssertEqual(try wide.idx.scalars, [Int64(0), 0, 1])
  }

  func testSingleAndListOutputs() throws {
    try Ops.mapStage(
      Tensor(42), indices: ints(0), values: [Tensor<Float>(1.5)], dtypes: [.float],
      sharedName: "stage")
    let entry = try Ops.mapUnstageNoKey(ints(0), dtypes: [.float], sharedName: "stage")
    XCTAssertEqual(try entry.key.scalar, 42)
    try expect(entry.values[0], [Float(1.5)])
  }

  func testStringsAreBytes() throws {
    let joined = try Ops.stringJoin(
      [Tensor("a\0b"), Tensor("c")], separator: [0xff, 0] as [UInt8])
    XCTAssertEqual(try joined.scalar.bytes, [97, 0, 98, 0xff, 0, 99])
    let text: String = "-"
    try expect(Ops.stringJoin([Tensor("a"), Tensor("b")], separator: text), [ByteString("a-b")])
  }

  func testFloatShapeAndTensorAttributes() throws {
    try expect(Ops.leakyRelu(floats(-8), alpha: 0.25), [Float(-2)])
    try expect(Ops.leakyRelu(floats(-1)), [Float(-0.2)])
    try expect(Ops.bucketize(floats(0, 5, 9), boundaries: [1, 6]), [Int32(0), 1, 2])
    try expect(Ops.bucketize(floats(3), boundaries: []), [Int32(0)])
    for shape: TensorShape in [.unknown, [-1], [2]] {
      try expect(Ops.ensureShape(floats(1, 2), shape: shape), [Float(1), 2])
    }
    expectError(.invalidArgument, "not compatible") { try Ops.ensureShape(floats(1), shape: []) }
    try expect(Ops.const(value: floats(1, 2), dtype: Float.self), [Float(1), 2])
    let strings = try Tensor<ByteString>(["a\0", ""])
    try expect(Ops.const(value: strings, dtype: ByteString.self), strings.scalars)
  }

  func testATensorDefault() throws {
    let image = try Tensor<Float>(shape: [1, 1, 1, 3], scalars: [.nan, 0, 0])
    func summary(_ color: [UInt8]) throws -> ByteString {
      try Ops.imageSummary(Tensor("a"), tensor: image, badColor: Tensor(color)).scalar
    }
    let byDefault = try Ops.imageSummary(Tensor("a"), tensor: image).scalar
    XCTAssertEqual(byDefault, try summary([255, 0, 0, 255]))
    XCTAssertNotEqual(byDefault, try summary([0, 255, 0, 255]))
  }

  func testEmptyListsAndWideIntegers() throws {
    let parsed = try Ops.parseSingleExample(
      Tensor(""), denseDefaults: [Tensor<Int64>(7)], numSparse: 0, sparseKeys: [],
      denseKeys: ["k"], sparseTypes: [], denseShapes: [[]])
    XCTAssertEqual(parsed.sparseIndices.count, 0)
    try expect(parsed.denseValues[0], [Int64(7)])
    try expect(Ops.stringFormat([], template: "none"), [ByteString("none")])
    func bucket(_ key: [Int]) throws -> Int64 {
      try Ops.stringToHashBucketStrong(Tensor("a"), numBuckets: 1 << 40, key: key).scalar
    }
    XCTAssertNotEqual(try bucket([1 << 32, 0]), try bucket([0, 0]))
  }

  func testGenericCodeOverAFamily() throws {
    func norm<T: FloatingScalar>(_ x: Tensor<T>) throws -> Tensor<T> {
      try Ops.sqrt(Ops.sum(Ops.mul(x, x), axis: Tensor<Int32>(0)))
    }
    try expect(norm(floats(3, 4)), [Float(5)])
    try expect(norm(Tensor<Double>([5, 12])), [13.0])
  }

  func testErrorsCarryTheCodeAndTheOp() throws {
    expectError(.invalidArgument, "Incompatible shapes", op: "AddV2") {
      try Ops.addV2(floats(1, 2), floats(1, 2, 3))
    }
    expectError(.notFound, "no-such-file", op: "ReadFile") {
      try Ops.readFile(Tensor("no-such-file"))
    }
    try expect(Ops.addV2(floats(1), floats(2)), [Float(3)])
  }

  func testInputsAreNeverOverwritten() throws {
    let x = try floats(1, 2)
    _ = try Ops.neg(x)
    let handle = try variable(x)
    try Ops.assignAddVariableOp(handle, value: x)
    try expect(x, [Float(1), 2])
    try expect(read(handle), [Float(2), 4])
  }

  func testARepeatedOpSeesEachChange() throws {
    for _ in 0..<2 {
      let x = try floats(-2)
      try expect(Ops.leakyRelu(x, alpha: 0.5), [Float(-1)])
      try expect(Ops.leakyRelu(x, alpha: 0.5), [Float(-1)])
      try expect(Ops.leakyRelu(x, alpha: 2), [Float(-4)])
      try expect(Ops.leakyRelu(x), [Float(-0.4)])
      try expect(Ops.leakyRelu(Tensor<Double>(-2), alpha: 0.5), [Double(-1)])
      try expect(Ops.leakyRelu(x, alpha: 0.5), [Float(-1)])
      for count in [2, 2, 3] {
        try expect(Ops.addN(Array(repeating: x, count: count)), [Float(-2 * count)])
      }
      let a = try Tensor<Float>([[1, 2], [3, 4]])
      try expect(Ops.matMul(a, a, transposeA: true), [Float(10), 14, 14, 20])
      try expect(Ops.matMul(a, a, transposeB: true), [Float(5), 11, 11, 25])
    }
  }

  func testEqualAttributesThatDifferInTheirBytes() throws {
    for alpha: Float in [0, 0, -0.0, 0] {
      XCTAssertEqual(try Ops.leakyRelu(floats(-1), alpha: alpha).scalar.sign, (-alpha).sign)
    }

    enum Separator: String, StringOption {
      case composed = "\u{e9}"
      case decomposed = "e\u{301}"
    }
    let call = Call("StringJoin")
    call.input(list: try [Tensor<ByteString>("a"), Tensor("b")], count: "N")
    call.set("separator", option: Separator.decomposed, unless: .composed)
    try expect(call.runForTensor() as Tensor<ByteString>, [ByteString("ae\u{301}b")])
  }

  func testAVariableWithoutAValueCannotBeRead() throws {
    let handle = try Ops.varHandleOp(dtype: Float.self, shape: .unknown)
    expectError(.failedPrecondition, "no value", op: "ReadVariableOp") { try read(handle) }
    try Ops.assignVariableOp(handle, value: floats())
    try expect(read(handle), [Float](), shape: [0])
  }

  func testAQueueLivesOnInACopyOfItsHandle() throws {
    let copy = try Ops.identity(Ops.fifoQueueV2(componentTypes: [.float]))
    try Ops.queueEnqueueV2(copy, components: [floats(1)])
    try expect(Ops.queueSizeV2(copy), [Int32(1)])
  }

  func testTwoCallsGiveTwoResources() throws {
    let (first, second) = try (variable(floats(1)), variable(floats(2)))
    try expect(Ops.addV2(read(first), read(second)), [Float(3)])

    func table(_ name: String = "") throws -> Tensor<Resource> {
      try Ops.mutableHashTableV2(keyDtype: Int32.self, valueDtype: Float.self, sharedName: name)
    }
    for name in ["", "shared table"] {
      try Ops.lookupTableInsertV2(table(name), keys: ints(1), values: floats(2))
      XCTAssertEqual(try Ops.lookupTableSizeV2(table(name)).scalar, name.isEmpty ? 0 : 1)
    }
    try Ops.queueEnqueueV2(Ops.fifoQueueV2(componentTypes: [.float]), components: [floats(1)])
    XCTAssertEqual(try Ops.queueSizeV2(Ops.fifoQueueV2(componentTypes: [.float])).scalar, 0)

    let named = try variable(floats(1), name: "weights")
    _ = try variable(floats(2), name: "weights")
    try expect(read(named), [Float(2)])
  }
}
