import Foundation
import TFSDK

/// Each check that fails prints a line.
struct Checks {
  struct Expected: Decodable {
    struct Image: Decodable {
      let pixels: [[[[Float]]]]
      let scores: [[Float]]
      let gradients: [String: [Float]]
    }
    struct Text: Decodable {
      let examples: [String]
      let `class`: [String]
      let scores: [[Float]]
    }
    let image: Image
    let text: Text
  }

  let exports: String
  let scratch: String
  let expected: Expected
  let pixels: Tensor<Float>
  let examples: Tensor<ByteString>

  init(exports: String, scratch: String) throws {
    (self.exports, self.scratch) = (exports, scratch)
    let data = try Data(contentsOf: URL(filePath: "\(exports)/expected.json"))
    expected = try JSONDecoder().decode(Expected.self, from: data)
    let flat = Array(expected.image.pixels.joined().joined().joined())
    pixels = try Tensor(shape: [2, 8, 8, 3], scalars: flat)
    let reviews: [Example] = [
      [
        "text": .strings(["good naïve film"]), "stars": .integers([5]), "bias": .floats([0.5, -1]),
      ],
      ["text": .bytes(["bad"]), "stars": .integers([-1 << 40]), "bias": .floats([0, 2])],
    ]
    examples = try Tensor(reviews.map(\.serialized))
  }

  func equal(_ got: Any..., to want: String, line: Int = #line) {
    let text = got.map { "\($0)" }.joined(separator: " ")
    if text != want { print("line \(line): got \(text), want \(want)") }
  }

  func near(_ tensor: Tensor<Float>, _ rows: [[Float]], line: Int = #line) throws {
    let (got, want) = (try tensor.scalars, Array(rows.joined()))
    if !got.elementsEqual(want, by: { abs($0 - $1) <= 1e-5 + 1e-4 * abs($1) }) {
      print("line \(line): got \(got), want \(want)")
    }
  }

  func fails(
    _ code: TensorFlowError.Code, _ words: String..., line: Int = #line, body: () throws -> Any
  ) {
    do {
      print("line \(line): got \(try body())")
    } catch let error as TensorFlowError
      where error.code == code && words.allSatisfy({ error.message.contains($0) })
    {
    } catch {
      print("line \(line): got \(error), want \(code) with \(words)")
    }
  }

  func copied(_ name: String) throws -> String {
    try FileManager.default.copyItem(atPath: "\(exports)/\(name)", toPath: "\(scratch)/\(name)")
    return "\(scratch)/\(name)"
  }
}
