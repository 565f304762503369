import Foundation
import TFSDK
import TextOps
import XCTest

/// What tensorflow-text's Python package was given, and what it answered.
private struct Reference: Decodable {
  let libraries: [String]
  let texts: [String]
  let config: [UInt8]
  let tokens: [String]
  let rowSplits: [Int64]
  let starts: [Int32]
}

final class TextTests: XCTestCase {
  func testATokenizerAgreesWithItsOwnPackage() throws {
    let file = try Data(contentsOf: URL(fileURLWithPath: environment("TEXT_REFERENCE")))
    let reference = try JSONDecoder().decode(Reference.self, from: file)
    let texts = try Tensor(reference.texts.map { ByteString($0) })
    expectError(.notFound, "CaseFoldUTF8") { try Ops.caseFoldUTF8(texts) }
    for library in reference.libraries { try Runtime.loadOpLibrary(at: library) }

    let result = try Ops.tfTextWhitespaceTokenizeWithOffsetsV2(
      Ops.caseFoldUTF8(texts), inputConfig: Tensor(ByteString(bytes: reference.config)))
    try expect(result.outputTokens, reference.tokens.map { ByteString($0) })
    try expect(result.outputRowSplits, reference.rowSplits)
    try expect(result.outputStartOffsets, reference.starts)
    XCTAssertEqual(reference.tokens.count, 7)
  }
}
