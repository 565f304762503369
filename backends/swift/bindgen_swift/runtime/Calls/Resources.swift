internal import CTFSDK

/// Ops that make the same resources without a name, so that they die with their last handle.
private let anonymousTwins: [String: StaticString] = [
  "HashTableV2": "AnonymousHashTable",
  "Iterator": "AnonymousIteratorV3",
  "IteratorV2": "AnonymousIteratorV3",
  "MutableDenseHashTableV2": "AnonymousMutableDenseHashTable",
  "MutableHashTableOfTensorsV2": "AnonymousMutableHashTableOfTensors",
  "MutableHashTableV2": "AnonymousMutableHashTable",
]

extension Request {
  /// Under an empty name, TensorFlow would hand every call the same resource.
  mutating func nameResource(_ attribute: StaticString, in graph: Graph?) {
    // A session's resource must be the same one in each run.
    let isLocal = graph?.isFunctionBody != false
    if let index = indexOfAttribute("use_node_name_sharing"),
      case .bool(true) = attributes[index].value
    {
      unnamedResource = nil
    } else if isLocal, let twin = anonymousTwins[op.description] {
      op = twin
      attributes.removeAll { $0.name.matches("container") }
    } else if isLocal, op.matches("VarHandleOp") {
      // This name asks for a variable that is freed with its last handle.
      set(attribute, .string("cd2c89b7-88b7-44c8-ad83-06c2a9158347"))
    } else {
      let halves = (0..<2).map { _ in String(UInt64.random(in: .min ... .max), radix: 36) }
      // The attribute may be a container, whose name can hold no underscore.
      set(attribute, .string("unshared-\(halves[0])-\(halves[1])"))
    }
  }
}

/// Destroys an eager queue with its only handle, as TensorFlow has no anonymous queues.
final class QueueOwner: Sendable {
  private let queue: Locked<Tensor<Resource>?>

  init(_ handle: TensorStorage) throws {
    let copy = try withStatus { TFE_TensorHandleCopySharingTensor(handle.pointer, $0) }
    queue = Locked(Tensor(storage: try TensorStorage(owning: copy)))
  }

  /// Called once TensorFlow may hold a copy of the handle. The queue then lives for good.
  func abandon() { queue.withLock { $0 = nil } }

  deinit {
    guard let handle = queue.withLock({ $0 }) else { return }
    outsideScopes {
      let call = Call("DestroyResourceOp")
      call.input(handle)
      _ = try? call.runForEffect()
    }
  }
}

extension TensorStorage {
  /// An anonymous variable that has no value reads as an empty tensor, with no error.
  func requireValue(readFrom variable: TensorStorage) throws {
    guard try withStatus({ TFE_TensorHandleNumElements(pointer, $0) }) == 0 else { return }
    guard try variable.hasValue().scalar else {
      throw TensorFlowError(.failedPrecondition, noValue)
    }
  }

  /// The same for the body of a function, which may be given such a variable.
  func assertValue(in graph: Graph) throws {
    guard graph.isFunctionBody else { return }
    // The name in the scope is meant for the read.
    let scope = Scope.changed { ($0.graph, $0.nodeName) = (graph, nil) }
    try Scope.$current.withValue(scope) {
      let call = Call("Assert")
      call.input(try hasValue())
      call.input(mixed: [try Tensor(ByteString(noValue))], types: "T")
      _ = try call.runForEffect()
    }
  }

  private func hasValue() throws -> Tensor<Bool> {
    let call = Call("VarIsInitializedOp")
    call.input(Tensor<Resource>(storage: self))
    return try call.runForTensor()
  }
}

private let noValue = "the variable has no value yet"
