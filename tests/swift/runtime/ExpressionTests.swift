import TFSDK
import XCTest

final class ExpressionTests: XCTestCase {
  func testLiteralsKeepTheirKind() throws {
    try expect(Tensor(7), [Int64(7)], shape: [])
    try expect(Tensor([9_007_199_254_740_993]), [Int64(9_007_199_254_740_993)])
    try expect(Ops.div(Tensor(7), Tensor(2)), [Int64(3)])
    try expect(Tensor(2.5), [2.5])
    let text: String = "é"
    try expect(Tensor([[text]]), [ByteString(text)], shape: [1, 1])
  }

  func testNestedArraysOfAnyRank() throws {
    try expect(Tensor<Float>([[[[[[1, 2]]]]]]), [Float(1), 2], shape: [1, 1, 1, 1, 1, 2])
    try expect(Tensor<Half>([[[0.1, 65520, 3e-8, -2]]]), [Half(0.1), .infinity, 6e-8, -2])
    try expect(Tensor([[[true], [false]]]), [true, false], shape: [1, 2, 1])
    expectError(.invalidArgument, "equally long") { try Tensor([[[1], [2]], [[3], [4, 5]]]) }
    expectError(.invalidArgument, "300 does not fit uint8") { try Tensor<UInt8>([[[300]]]) }
  }

  func testSwiftValuesServeAsInputs() throws {
    let x = try Ops.reshape(floats(1, -2, 3, 4), shape: [2, 2])
    let axis = x.shape[0] - 1
    try expect(Ops.sum(x, axis: 0), [Float(4), 2])
    try expect(Ops.sum(x, axis: axis), [Float(-1), 7])
    try expect(Ops.maximum(x, 0), [Float(1), 0, 3, 4])
    try expect(Ops.fill(x.shape, value: true), [true, true, true, true], shape: [2, 2])
    try expect(Ops.stringLength(["a", "bc"]), [Int32(1), 2])
    expectError(.invalidArgument, "does not fit int32") { try Ops.reshape(x, shape: [1 << 32]) }
  }

  func testZerosOnesAndRandomNumbers() throws {
    try expect(Tensor<Int8>.zeros([2]), [Int8(0), 0])
    try expect(Tensor<Double>.ones([1, 2]), [1.0, 1], shape: [1, 2])
    func draw(_ seed: Int?) throws -> [Float] { try Tensor<Float>.random([9], seed: seed).scalars }
    XCTAssertEqual(try draw(1), try draw(1))
    XCTAssertNotEqual(try draw(1), try draw(2))
    XCTAssertNotEqual(try draw(nil), try draw(nil))
    let normal = try Tensor<Double>.randomNormal([10_000], seed: 1)
    XCTAssertEqual(try Ops.mean(normal * normal, axis: 0).scalar, 1, accuracy: 0.1)
  }

  func testGenericCode() throws {
    func halved<T: FloatingScalar>(_ x: Tensor<T>) throws -> [T] {
      try (x * Tensor<T>(0.5) / 2 + 1).scalars
    }
    XCTAssertEqual(try halved(floats(4)), [2])
    XCTAssertEqual(try halved(Tensor<BFloat16>(4)), [2])
  }

  func testTheTypesOfResultsAreKnown() throws {
    let number = try Tensor(Complex128(real: 3, imaginary: 4))
    XCTAssertEqual(try Ops.complexAbs(number).scalar, 5 as Double)
    XCTAssertEqual(try abs(number).scalar, 5 as Double)
    let both = try Function.typed(shapes: [[2], .unknown]) { (x: Tensor<Float>, n: Tensor<Int32>) in
      XCTAssertEqual(x.shape, [2])
      return try (x .> 1, n + 1)
    }
    let (mask, next) = try both(floats(1, 2), ints(4))
    XCTAssertEqual(try mask.scalars, [false, true])
    XCTAssertEqual(try next.scalars, [5])
    expectError(.invalidArgument, "not compatible") { try both(floats(1), ints(4)) }
  }

  func testFunctionsDetermineTheirAttributes() throws {
    let numbers = try Ops.tensorSliceDataset([floats(1, 2)], outputShapes: [[]])
    let signs = try Ops.mapDataset(numbers, otherArguments: []) { (x: Tensor<Float>) in
      [try Ops.cast(x, dstT: Int32.self)]
    }
    let twice = try Ops.flatMapDataset(signs, otherArguments: []) { (n: Tensor<Int32>) in
      [try Ops.tensorSliceDataset([n * ints(1, 10)], outputShapes: [[]])]
    }
    let sum = try Ops.reduceDataset(twice, initialState: [Tensor<Int32>(0)], otherArguments: []) {
      (sum: Tensor<Int32>, n: Tensor<Int32>) in [try sum + n]
    }
    try expect(sum[0], [Int32(33)])
  }

  func testAnErrorKeepsItsMessage() {
    XCTAssertThrowsError(try floats(1, 2) + floats(1, 2, 3)) {
      XCTAssert($0.localizedDescription.contains("Incompatible shapes"), $0.localizedDescription)
    }
  }
}
