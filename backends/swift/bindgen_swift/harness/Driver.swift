// Answers the requests of `bindgen verify`. The harness adds the import of the SDK.

import Dispatch

typealias Wrapper = (Inputs) throws -> [Any]

struct Failure: Error, CustomStringConvertible {
  let description: String
}

/// The tensors for each input of a call. Nothing here throws, which keeps the calls small.
final class Inputs {
  private let groups: [[AnyTensor]]
  let functions: [Function]

  init(_ groups: [[AnyTensor]], functions: [Function]) {
    self.groups = groups
    self.functions = functions
  }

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

final class Driver: @unchecked Sendable {
  private var tensors: [Int: AnyTensor] = [:]
  private var functions: [Int: Function] = [:]
  private var lastNumber = -1
  private var nextFunctions: [Function] = []
  private var graph: Graph?
  private var session: Session?
  private var targets: [Effect] = []
  private var openFunctions = 0

  /// Answers requests up to one that starts with `last`, and returns the rest of that one.
  @discardableResult
  func serve(until last: String = "") -> [String] {
    while let line = readLine() {
      let words = line.utf8.split(separator: UInt8(ascii: " ")).map { String(Substring($0)) }
      if words[0] == last { return Array(words.dropFirst()) }
      reply { try answer(words[0], Array(words.dropFirst())) }
    }
    stop()
  }

  private func answer(_ verb: String, _ words: [String]) throws -> [String] {
    switch verb {
    case "put": return try put(words)
    case "get": return try get(list(words[0])[0])
    case "call": return try call(words)
    case "cancel": return try cancel(after: number(words[0]), Array(words.dropFirst()))
    case "graph": return try startGraph(bytes(words[0]), words.dropFirst())
    case "export":
      return try [hex(graph?.serialized() ?? [])] + words.map { list($0)[0].name ?? "(eager)" }
    case "run": return try run(words.map(list))
    case "function": return try trace(words)
    case "tape": return try record(watching: list(words[0]))
    case "gradients":
      let lists = words.map(list)
      return keep(try gradientsIfAny(of: lists[0], withRespectTo: lists[2], seeds: lists[1]))
    case "use": nextFunctions = words.map { functions[number($0)]! }
    case "drop": for word in words { (tensors[number(word)], functions[number(word)]) = (nil, nil) }
    case "collect": break
    case "load": try Runtime.loadOpLibrary(at: String(decoding: bytes(words[0]), as: UTF8.self))
    default: throw Failure(description: "there is no request \(verb)")
    }
    return []
  }

  private func put(_ words: [String]) throws -> [String] {
    let (type, shape) = (try dataType(words[0]), TensorShape(numbers(words[1])))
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

  private func call(_ words: [String]) throws -> [String] {
    let index = number(words[0])
    let inputs = Inputs(words.dropFirst().map(list), functions: nextFunctions)
    nextFunctions = []
    let home = isInGraph[index] && openFunctions == 0 ? graph : nil
    let outputs = try home?.build { try calls[index](inputs) } ?? calls[index](inputs)
    if let effect = outputs.first as? Effect {
      if home != nil { targets.append(effect) }
      return []
    }
    return try outputs.map { output in
      let group = output as? [any TensorProtocol] ?? [output as! any TensorProtocol]
      for case let tensor as any Declared in group { try tensor.check() }
      return bracket(group.map { keep($0.erased) })
    }
  }

  private func cancel(after milliseconds: Int, _ words: [String]) throws -> [String] {
    nonisolated(unsafe) var result: Result<[String], any Error>?
    let done = DispatchSemaphore(value: 0)
    let task = Task.detached {
      result = Result { try self.call(words) }
      done.signal()
    }
    if done.wait(timeout: .now() + .milliseconds(milliseconds)) == .timedOut {
      task.cancel()
      done.wait()
    }
    return try result!.get()
  }

  private func startGraph(_ definition: [UInt8], _ nodes: ArraySlice<String>) throws -> [String] {
    let fresh = try Graph()
    try fresh.importNodes(from: definition)
    (graph, session, targets) = (fresh, nil, [])
    tensors = tensors.filter { $0.value.node == nil }
    return try nodes.map { keep(try fresh.tensor(named: $0)) }
  }

  private func run(_ lists: [[AnyTensor]]) throws -> [String] {
    let session = try session ?? Session(graph!)
    defer { (self.session, targets) = (session, []) }
    let feeds = Feeds(zip(lists[0], lists[1]).map { ($0, $1) })
    return [bracket(try session.run(lists[2], feeds: feeds, targets: targets).map(keep))]
  }

  private func trace(_ words: [String]) throws -> [String] {
    let pairs = stride(from: 0, to: words.count, by: 2).map { (words[$0], words[$0 + 1]) }
    let shapes = pairs.map { TensorShape($1 == "?" ? nil : numbers($1)) }
    openFunctions += 1
    defer { openFunctions -= 1 }
    let function = try Function(inputTypes: pairs.map { try dataType($0.0) }, shapes: shapes) {
      arguments in
      reply { arguments.map(keep) }
      return serve(until: "return").flatMap(list)
    }
    lastNumber += 1
    functions[lastNumber] = function
    return ["\(lastNumber)"]
  }

  private func record(watching inputs: [AnyTensor]) throws -> [String] {
    let tape = GradientTape()
    tape.watch(inputs)
    let lists = tape.record {
      reply { [] }
      return serve(until: "gradient").map(list)
    }
    return keep(try tape.gradients(of: lists[0], withRespectTo: inputs, seeds: lists[1]))
  }

  private func dataType(_ word: String) throws -> DataType {
    guard let type = DataType(rawValue: Int32(number(word))) else {
      throw Failure(description: "there is no data type \(word)")
    }
    return type
  }

  private func list(_ word: String) -> [AnyTensor] { numbers(word).map { tensors[$0]! } }

  private func keep(_ gradients: [AnyTensor?]) -> [String] {
    gradients.map { bracket($0.map { [keep($0)] } ?? []) }
  }

  private func keep(_ tensor: AnyTensor) -> String {
    lastNumber += 1
    tensors[lastNumber] = tensor
    return "\(lastNumber)"
  }
}
