// Answers the requests of `bindgen verify`. The harness adds the import of the SDK.

typealias Wrapper = (Inputs) throws -> [Any]

struct Failure: Error, CustomStringConvertible {
  let description: String
}

/// The tensors for each input of a call. Nothing here throws, which keeps the calls small.
final class Inputs {
  private let groups: [[AnyTensor]]

  init(_ groups: [[AnyTensor]]) { self.groups = groups }

  func single<Scalar>(_ index: Int, _ scalar: Scalar.Type) -> Tensor<Scalar> {
    list(index, scalar)[0]
  }

  func list<Scalar>(_ index: Int, _ scalar: Scalar.Type) -> [Tensor<Scalar>] {
    groups[index].map { tensor in
      guard let typed = try? tensor.typed(as: scalar) else {
        fatalError("input \(index) holds \(tensor.dataType), not \(scalar)")
      }
      return typed
    }
  }

  func mixed(_ index: Int) -> [any TensorProtocol] { groups[index] }
}

/// A tensor whose static type can be compared with the one that TensorFlow gave it.
private protocol Declared {
  func check() throws
}

extension Tensor: Declared {
  fileprivate func check() throws { _ = try erased.typed(as: Scalar.self) }
}

private let flatScalars: [any ValueScalar.Type] = [
  Float.self, Double.self, Half.self, BFloat16.self, Complex64.self, Complex128.self, Bool.self,
  Int8.self, Int16.self, Int32.self, Int64.self, UInt8.self, UInt16.self, UInt32.self, UInt64.self,
  QInt8.self, QInt16.self, QInt32.self, QUInt8.self, QUInt16.self,
]

extension ValueScalar {
  fileprivate static func content(of tensor: AnyTensor) throws -> [UInt8] {
    try tensor.typed(as: Self.self).scalars.withUnsafeBytes(Array.init)
  }
}

final class Driver {
  private var tensors: [AnyTensor] = []
  private var graph: Graph?

  func answer(_ verb: String, _ words: [String]) throws -> [String] {
    switch verb {
    case "put": try put(words)
    case "get": try get(tensors[number(words[0])])
    case "call": try call(calls[number(words[0])], words.dropFirst().map(numbers))
    case "graph": try startGraph(bytes(words[0]), words.dropFirst())
    case "export": try [hex(graph?.serialized() ?? [])] + words.map { name(of: number($0)) }
    default: throw Failure(description: "there is no request \(verb)")
    }
  }

  private func put(_ words: [String]) throws -> [String] {
    guard let type = DataType(rawValue: Int32(number(words[0]))) else {
      throw Failure(description: "there is no data type \(words[0])")
    }
    let shape = TensorShape(numbers(words[1]))
    let items = words.dropFirst(2).map(bytes)
    let literal =
      type == .string
      ? TensorLiteral(shape: shape, strings: items.map(ByteString.init(bytes:)))
      : TensorLiteral(type, shape: shape, content: items[0])
    return [keep(try literal.makeTensor())]
  }

  private func get(_ tensor: AnyTensor) throws -> [String] {
    let items =
      try flatScalars.first { $0.dataType == tensor.dataType }.map { [try $0.content(of: tensor)] }
      ?? tensor.typed(as: ByteString.self).scalars.map { $0.bytes }
    let dimensions = (tensor.shape.dimensions ?? []).map(String.init)
    return ["\(tensor.dataType.rawValue)", bracket(dimensions)] + items.map(hex)
  }

  private func call(_ wrapper: Wrapper, _ groups: [[Int]]) throws -> [String] {
    let inputs = Inputs(groups.map { $0.map { tensors[$0] } })
    let outputs = try graph?.build { try wrapper(inputs) } ?? wrapper(inputs)
    return try outputs.map { output in
      let group = output as? [any TensorProtocol] ?? [output as! any TensorProtocol]
      for case let tensor as any Declared in group { try tensor.check() }
      return bracket(group.map { keep($0.erased) })
    }
  }

  private func startGraph(_ definition: [UInt8], _ nodes: ArraySlice<String>) throws -> [String] {
    let fresh = try Graph()
    try fresh.importNodes(from: definition)
    (graph, tensors) = (fresh, [])
    return try nodes.map { keep(try fresh.tensor(named: $0)) }
  }

  private func name(of index: Int) -> String { tensors[index].name ?? "(eager)" }

  private func keep(_ tensor: AnyTensor) -> String {
    tensors.append(tensor)
    return "\(tensors.count - 1)"
  }
}

private func number(_ word: String) -> Int { numbers(word)[0] }

private func numbers(_ word: String) -> [Int] { word.split { !$0.isNumber }.compactMap { Int($0) } }

private func bracket(_ words: [String]) -> String { "[\(words.joined(separator: ","))]" }

private let hexDigits = Array("0123456789abcdef".utf8)

private func bytes(_ word: String) -> [UInt8] {
  let digits = Array(word.utf8)
  var content: [UInt8] = []
  func value(_ digit: UInt8) -> UInt8 { digit & 15 + (digit >> 6) * 9 }
  while 2 * content.count + 1 < digits.count {
    let start = 2 * content.count + 1
    content.append(value(digits[start]) << 4 | value(digits[start + 1]))
  }
  return content
}

private func hex(_ content: [UInt8]) -> String {
  var digits = Array("x".utf8)
  for byte in content {
    digits.append(hexDigits[Int(byte >> 4)])
    digits.append(hexDigits[Int(byte & 15)])
  }
  return String(decoding: digits, as: UTF8.self)
}
