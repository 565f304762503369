import TFSDK
import XCTest

final class TensorTests: XCTestCase {
  func testEveryValueTypeSurvivesAnOp() throws {
    var seen: Set<DataType> = [.resource, .variant]
    func roundTrip<Scalar: ValueScalar>(_ values: Scalar...) throws {
      let copy = try Ops.reshape(Tensor(values), shape: ints(-1, 1))
      try expect(copy, values, shape: [values.count, 1])
      seen.insert(copy.dataType)
    }
    try roundTrip(Float.leastNonzeroMagnitude, -.infinity)
    try roundTrip(Double.pi, 1e300)
    try roundTrip(Half(1.5), -2)
    try roundTrip(BFloat16(1.5), -2.0)
    try roundTrip(true, false)
    try roundTrip(Int8.min, .max)
    try roundTrip(Int16.min, .max)
    try roundTrip(Int32.min, .max)
    try roundTrip(Int64.min, .max)
    try roundTrip(UInt8.min, .max)
    try roundTrip(UInt16.min, .max)
    try roundTrip(UInt32.min, .max)
    try roundTrip(UInt64.min, .max)
    try roundTrip(Complex64(real: 1, imaginary: -2))
    try roundTrip(Complex128(real: 1, imaginary: -2))
    try roundTrip(ByteString(bytes: [0, 255]), "", ByteString(String(repeating: "é", count: 99)))
    try roundTrip(QInt8(rawValue: -3))
    try roundTrip(QUInt8(rawValue: 200))
    try roundTrip(QInt16(rawValue: -300))
    try roundTrip(QUInt16(rawValue: 60_000))
    try roundTrip(QInt32(rawValue: .min))
    try roundTrip(Int4(rawValue: 7), Int4(rawValue: 1))
    try roundTrip(UInt4(rawValue: 15))
    try roundTrip(Int2(rawValue: 1))
    try roundTrip(UInt2(rawValue: 3))
    try roundTrip(Float8E5M2(rawValue: 60))
    try roundTrip(Float8E4M3FN(rawValue: 56))
    try roundTrip(Float8E4M3FNUZ(rawValue: 64))
    try roundTrip(Float8E4M3B11FNUZ(rawValue: 88))
    try roundTrip(Float8E5M2FNUZ(rawValue: 64))
    try roundTrip(Float4E2M1FN(rawValue: 2))
    XCTAssertEqual(seen, Set(DataType.allCases))
  }

  func testNarrowAndComplexTypesMeanWhatTensorFlowMeans() throws {
    let values: [Float] = [1.00390625, 1.01171875, 3.14159, -0.1, 3.4e38, .infinity]
    try expect(Ops.cast(Tensor(values), dstT: BFloat16.self), values.map { BFloat16($0) })
    XCTAssert(BFloat16(Float.nan).floatValue.isNaN)
    try expect(Ops.cast(Tensor<Half>([0.5, -3]), dstT: Float.self), [Float(0.5), -3])
    try expect(Ops.imag(Tensor(Complex64(real: 1, imaginary: 2))), [Float(2)])
  }

  func testShapes() throws {
    try expect(Tensor<Int32>(7), [Int32(7)], shape: [])
    try expect(Tensor<Int32>([[1, 2, 3], [4, 5, 6]]), [Int32](1...6), shape: [2, 3])
    try expect(Tensor<Float>([]), [Float](), shape: [0])
    try expect(Tensor<ByteString>(shape: [2, 0], scalars: []), [ByteString](), shape: [2, 0])
    XCTAssertEqual(try floats(1, 2, 3).withUnsafeScalars { $0.reduce(0, +) }, 6)
  }

  func testFillingInPlace() throws {
    try expect(Tensor<Int32>(shape: [3]) { $0[1] = 7 }, [Int32(0), 7, 0])
    try expect(Tensor<Float>([[], []] as [[Float]]), [Float](), shape: [2, 0])
    try expect(Tensor<ByteString>([["a"], ["b"]] as [[ByteString]]), ["a", "b"] as [ByteString])
    expectError(.invalidArgument, "not stored as flat") {
      try Tensor<ByteString>(shape: []) { _ in }
    }
    expectError(.invalidArgument, "too large") { try Tensor<Double>(shape: [1 << 61]) { _ in } }
  }

  func testAnEmptyResultHasNoBuffer() throws {
    try expect(Ops.range(Tensor<Int32>(0), limit: Tensor(0), delta: Tensor(1)), [Int32]())
    try expect(Ops.asString(floats()), [ByteString]())
  }

  func testDescriptions() throws {
    XCTAssertEqual("\(try floats(1, 2))", "Tensor<Float>(shape: [2], scalars: [1.0, 2.0])")
    XCTAssertEqual(
      "\(try Tensor<ByteString>("a"))", #"Tensor<ByteString>(shape: [], scalars: "a")"#)
    XCTAssertEqual(
      "\(try Tensor([[1, 2], [3, 4]]).erased)",
      "AnyTensor(int64, shape: [2, 2], scalars: [[1, 2], [3, 4]])")
    XCTAssert("\(try Tensor([Int32](0..<999)))".hasSuffix("[0, 1, 2, ..., 996, 997, 998])"))
    XCTAssertLessThan(
      "\(try Tensor<Bool>.zeros(TensorShape(Array(repeating: 2, count: 20))))".count, 5000)
    XCTAssertEqual("\(try variable(floats(1)))", "Tensor<Resource>(shape: [])")
    XCTAssertEqual(
      "\(try Graph().placeholder(Float.self, name: "x"))",
      "Tensor<Float>(name: x:0, shape: unknown)")
  }

  func testShapesThatWouldEndTheProcess() throws {
    func make(_ shape: TensorShape, _ scalars: [Float] = []) throws {
      _ = try Tensor(shape: shape, scalars: scalars)
    }
    expectError(.invalidArgument, "negative") { try make([-2, -1], [1, 2]) }
    expectError(.invalidArgument, "fully known") { try make([-1, -1], [1]) }
    expectError(.invalidArgument, "fully known") { try make(.unknown) }
    expectError(.invalidArgument, "too large") { try make([1 << 32, 1 << 32]) }
    expectError(.invalidArgument, "too large") { try make([1 << 62, 1 << 62, 0]) }
    expectError(.invalidArgument, "rank 300") {
      try make(TensorShape(Array(repeating: 1, count: 300)), [1])
    }
    expectError(.invalidArgument, "holds 4") { try make([2, 2], [1]) }
    expectError(.invalidArgument, "equally long") { try Tensor<Float>([[1], [2, 3]]) }
    try make(TensorShape(Array(repeating: 1, count: 254)), [1])
  }

  func testWrongReads() throws {
    expectError(.invalidArgument, "holds float, not int32") { try floats(1).typed(as: Int32.self) }
    expectError(.invalidArgument, "not one element") { try floats(1, 2).scalar }
    expectError(.invalidArgument, "flat") { try Tensor<ByteString>("a").withUnsafeScalars { _ in } }
    expectError(.failedPrecondition, "no value") { try Graph().placeholder(Float.self).scalars }
    for type in [DataType.resource, .variant, .string] {
      expectError(.invalidArgument, "not elements") {
        try TensorLiteral(type, shape: [], content: Array(repeating: 1, count: 24)).makeTensor()
      }
    }
  }
}
