import Foundation
import TFSDK
import XCTest

/// Builds nodes with the wrappers of tests/cases, and reads them back.
final class HardCaseTests: XCTestCase {
  private var graph: Graph!
  private var x: Tensor<Float>!

  override func setUpWithError() throws {
    try Runtime.loadOpLibrary(at: XCTUnwrap(ProcessInfo.processInfo.environment["OP_LIBRARY"]))
    graph = try Graph()
    x = try input("x")
  }

  private func input(_ name: String) throws -> Tensor<Float> {
    try graph.placeholder(Float.self, name: name)
  }

  private func attributes(_ tensor: any TensorProtocol) throws -> [String: AttributeValue] {
    let node = try XCTUnwrap(tensor.node)
    return Dictionary(
      uniqueKeysWithValues: try node.attributeNames.map { ($0, try node.attribute($0)) })
  }

  private func inputs(_ tensor: any TensorProtocol) throws -> [String?] {
    try XCTUnwrap(tensor.node).inputs.map { $0.node?.name }
  }

  func testRenamesAndArgumentOrder() throws {
    let (a, b, c) = try (input("a"), input("b"), input("c"))
    let reordered = try Ops.reordered(c, a: a, b: b, needed: 4, type: 9)
    XCTAssertEqual(try inputs(reordered), ["a", "b", "c"])
    XCTAssertEqual(try attributes(reordered), ["late": .int(9), "needed": .int(4)])
    XCTAssertEqual(try inputs(Ops.swappedNames(a, b)), ["a", "b"])
  }

  func testApiDefDefaultsAreSent() throws {
    XCTAssertEqual(try attributes(Ops.newDefault(x)), ["adaptive": .bool(true), "depth": .int(3)])
    XCTAssertEqual(try attributes(Ops.newDefault(x, adaptive: false))["adaptive"], .bool(false))
  }

  func testAliasesAndPrefixedOps() throws {
    XCTAssertEqual(try Ops.Image.Filters.smooth(x).node?.op, "SmoothV3")
    XCTAssertEqual(try Ops.Import.default(x).node?.op, "SmoothV3")
    XCTAssertEqual(try Ops.addonsSharpen(x).node?.op, "Addons>Sharpen")
  }

  func testOutputSlots() throws {
    let out = try Ops.mixedOutputs(x, n: 2, tlist: [.bool, .double, .half])
    let flat: [any TensorProtocol] = [out.a, out.b] + out.c + [out.d] + out.e + [out.f]
    XCTAssertEqual(flat.map { $0.name }, (0..<9).map { "MixedOutputs:\($0)" })
    XCTAssertEqual(out.e.map(\.dataType), [.bool, .double, .half])
    XCTAssertEqual(try Ops.mixedOutputs(x, n: 0, tlist: []).f.name, "MixedOutputs_1:3")
  }

  func testListsThatShareALength() throws {
    let out = try Ops.sharedCount([Tensor(1)], values: [x], extra: [])
    XCTAssertEqual(try attributes(out), ["N": .int(1), "M": .int(0), "T": .type(.float)])
  }

  func testEnums() throws {
    let out = try Ops.oddEnums(x, period: ._24h, casing: .sameCapitalized, modes: [.default, .in])
    XCTAssertEqual(
      try attributes(out),
      ["period": .string("24h"), "casing": .string("Same"), "modes": .strings(["default", "in"])])
    XCTAssertEqual(
      Options.OddEnums.Period.allCases.map(\.rawValue), ["24h", "", "self", "UTF-16-BE", "a b"])
  }

  func testEveryScalarKindReadsBack() throws {
    let found = try attributes(
      Ops.edgeDefaults(x, tiny: -0.0, smallest: .min + 1, quoted: "é\0", scalar: [-1, 0, 1 << 40]))
    let expected: [String: AttributeValue] = [
      "tiny": .float(-0.0), "tenth": .float(0.1), "neg_inf": .float(-.infinity),
      "biggest": .int(.max), "smallest": .int(.min + 1), "wide": .ints([1 << 40, -1]),
      "quoted": .string("é\0"), "unknown": .shape(.unknown), "scalar": .shape([-1, 0, 1 << 40]),
      "pixel": .tensor(try Tensor<UInt8>([255, 0]).erased),
    ]
    for (name, value) in expected { XCTAssertEqual(found[name], value, name) }
    XCTAssertEqual(try attributes(Ops.edgeDefaults(x))["scalar"], .shape([]))
    XCTAssertNotEqual(found["tiny"], .float(0))
  }

  func testEveryListKindReadsBack() throws {
    XCTAssertEqual(
      try attributes(Ops.emptyListDefaults(x)),
      [
        "strings": .strings([]), "ints": .ints([]), "floats": .floats([]), "bools": .bools([]),
        "types": .types([]), "shapes": .shapes([]), "tensors": .tensors([]),
      ])
    let tensors = try [Tensor<Double>([[1], [2]]).erased, Tensor<ByteString>("a").erased]
    let full = try Ops.emptyListDefaults(
      x, strings: ["", ByteString(bytes: [255])], ints: [.min, 0], floats: [1.5, -.infinity],
      bools: [false, true], types: [.variant, .int4], shapes: [.unknown, [], [-1]], tensors: tensors
    )
    XCTAssertEqual(
      try attributes(full),
      [
        "strings": .strings(["", ByteString(bytes: [255])]), "ints": .ints([.min, 0]),
        "floats": .floats([1.5, -.infinity]), "bools": .bools([false, true]),
        "types": .types([.variant, .int4]), "shapes": .shapes([.unknown, [], [-1]]),
        "tensors": .tensors(tensors),
      ])
  }

  func testFunctionsReadBack() throws {
    let same = try Function { (x: Tensor<Float>) in [x] }
    let out = try Ops.funcAttrs([x], tout: [.float], f: same, fs: [same, same])
    XCTAssertEqual(try attributes(out[0])["fs"], .functions([same.name, same.name]))
  }

  /// TensorFlow looks for a kernel only once it has every attribute, and prints them if it has none.
  func testEveryListKindIsSentEagerly() throws {
    XCTAssertThrowsError(
      try Ops.emptyListDefaults(
        Tensor(1), strings: ["a"], floats: [1.5], bools: [true, false], tensors: [Tensor<Int32>(7)])
    ) { error in
      for text in [#"strings=["a"]"#, "floats=[1.5]", "bools=[true, false]", "values: 7"] {
        XCTAssert("\(error)".contains(text), "\(error)")
      }
    }
  }
}
