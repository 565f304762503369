import Foundation
import TFSDK
import XCTest

func floats(_ values: Float...) throws -> Tensor<Float> { try Tensor(values) }
func ints(_ values: Int32...) throws -> Tensor<Int32> { try Tensor(values) }
func environment(_ name: String) throws -> String {
  try XCTUnwrap(ProcessInfo.processInfo.environment[name])
}

func expect<Scalar: ValueScalar>(
  _ tensor: any TensorProtocol,
  _ scalars: [Scalar],
  shape: TensorShape? = nil,
  file: StaticString = #filePath,
  line: UInt = #line
) throws {
  XCTAssertEqual(try tensor.typed(as: Scalar.self).scalars, scalars, file: file, line: line)
  if let shape { XCTAssertEqual(tensor.shape, shape, file: file, line: line) }
}

func expectError<Result>(
  _ code: TensorFlowError.Code,
  _ fragment: String,
  op: String? = nil,
  file: StaticString = #filePath,
  line: UInt = #line,
  _ body: () throws -> Result
) {
  XCTAssertThrowsError(try body(), file: file, line: line) { thrown in
    guard let error = thrown as? TensorFlowError else {
      return XCTFail("\(thrown)", file: file, line: line)
    }
    XCTAssertEqual(error.code, code, "\(error)", file: file, line: line)
    XCTAssert(error.message.contains(fragment), "\(error)", file: file, line: line)
    if let op { XCTAssertEqual(error.op, op, file: file, line: line) }
  }
}

func variable(_ value: Tensor<Float>, name: String = "") throws -> Tensor<Resource> {
  let handle = try Ops.varHandleOp(dtype: Float.self, shape: value.shape, sharedName: name)
  try Ops.assignVariableOp(handle, value: value)
  return handle
}

func read(_ variable: Tensor<Resource>) throws -> Tensor<Float> {
  try Ops.readVariableOp(variable, dtype: Float.self)
}
