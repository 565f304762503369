internal import CTFSDK

extension Request {
  /// Under an empty name, TensorFlow would hand every call the same resource.
  mutating func nameResource(_ facts: OpFacts, in graph: Graph?) throws {
    guard let name = unnamedResource else { return }
    // A session's resource must be the same one in each run.
    let isLocal = graph?.isFunctionBody != false
    if let flag = facts.namesItselfIf, attribute(flag) == .bool(true) {
      unnamedResource = nil
    } else if isLocal, let twin = facts.twin {
      let definition = try OpDefinition.named(twin.description)
      op = twin
      attributes.removeAll { definition.attribute($0.name) == nil }
    } else if isLocal, let anonymous = facts.anonymousName {
      set(name, .string(anonymous))
    } else if graph?.isFunctionBody == true, facts.freedBy != nil {
      throw TensorFlowError(
        .failedPrecondition,
        "all calls of a function would share this resource; make it outside, and capture it")
    } else {
      let halves = (0..<2).map { _ in String(UInt64.random(in: .min ... .max), radix: 36) }
      // The attribute may be a container, whose name can hold no underscore.
      set(name, .string("unshared-\(halves[0])-\(halves[1])"))
    }
  }
}

/// The resources that a handle may lead to. Holding it keeps them alive.
final class Reach: Sendable {
  let resources: [ResourceState]
  /// The resource itself, if this is the handle that its op returned.
  let origin: ResourceState?

  init(_ resources: [ResourceState] = [], origin: ResourceState? = nil) {
    self.resources = resources + (origin.map { [$0] } ?? [])
    self.origin = origin
  }

  /// Passes on what the inputs of a call lead to, and notes what the call may have changed.
  static func follow(
    _ request: Request, _ definition: OpDefinition, to outputs: [TensorStorage],
    madeBy standIn: StandIn?
  ) throws {
    for place in try request.changedInputs(definition) {
      for resource in request.inputs[place].reach?.resources ?? [] { resource.noteChange() }
    }
    // A resource may store the handles that come with it, as an iterator stores its dataset.
    if request.functionAttributes.isEmpty,
      let store = request.inputs.first(where: { $0.dataType == .resource })
    {
      for other in request.inputs where other !== store {
        for kept in other.reach?.resources ?? [] where kept.needsKeeping {
          for resource in store.reach?.resources ?? [] { resource.keep(kept) }
        }
      }
    }
    guard outputs.contains(where: { $0.dataType.isHandle }) else { return }
    var seen: Set<ObjectIdentifier> = []
    let reached = request.inputs.flatMap { $0.reach?.resources ?? [] }
      .filter { seen.insert(ObjectIdentifier($0)).inserted }
    let facts = definition.facts
    let isUnnamed = request.unnamedResource != nil || !facts.hasResourceName
    let freedBy = isUnnamed ? facts.freedBy : nil
    let shared = reached.isEmpty ? nil : Reach(reached)
    for output in outputs where output.dataType.isHandle {
      if output.dataType == .resource, freedBy != nil || reached.isEmpty {
        let made = try ResourceState(output, freedBy: freedBy, madeBy: standIn)
        output.reach = Reach(reached, origin: made)
      } else {
        output.reach = shared
      }
    }
  }
}

/// What the SDK knows of one resource. If TensorFlow cannot free it, this does so when it dies.
final class ResourceState: Sendable {
  private struct Notes {
    var hasValue = false
    var variable: (dataType: DataType, shape: TensorShape)?
    var changes = 0
    var kept: [ObjectIdentifier: ResourceState] = [:]
  }

  private let notes = Locked(Notes())
  /// The kernel that made the resource holds it too, and dies with `maker`.
  private let ending: (op: Name, handle: TensorStorage, maker: StandIn?)?

  init(_ handle: TensorStorage, freedBy op: Name? = nil, madeBy maker: StandIn? = nil) throws {
    guard let op, handle.graph == nil else {
      ending = nil
      return
    }
    let copy = try withStatus { TFE_TensorHandleCopySharingTensor(handle.pointer, $0) }
    ending = (op, try TensorStorage(owning: copy), maker)
  }

  deinit {
    guard let ending else { return }
    outsideScopes {
      let call = Call(named: ending.op)
      call.input(storage: ending.handle)
      _ = try? call.runForEffect()
    }
  }

  /// Whether this is a variable that is known to have been assigned.
  var hasValue: Bool {
    get { notes.withLock { $0.hasValue } }
    set { notes.withLock { $0.hasValue = newValue } }
  }

  /// The type and shape of its value, if it is known to be a variable.
  var variable: (dataType: DataType, shape: TensorShape)? {
    get { notes.withLock { $0.variable } }
    set { notes.withLock { $0.variable = newValue } }
  }

  /// How many calls may have changed it.
  var changes: Int { notes.withLock { $0.changes } }

  fileprivate var needsKeeping: Bool { ending != nil || notes.withLock { !$0.kept.isEmpty } }

  fileprivate func noteChange() { notes.withLock { $0.changes += 1 } }

  fileprivate func keep(_ other: ResourceState) {
    // Two resources that kept each other would never be freed.
    guard other !== self, other.notes.withLock({ $0.kept[ObjectIdentifier(self)] == nil })
    else { return }
    notes.withLock { $0.kept[ObjectIdentifier(other)] = other }
  }
}

extension Request {
  /// The places of the resources that this call may change, itself or through its functions.
  func changedInputs(_ definition: OpDefinition) throws -> [Int] {
    let resources = inputs.indices.filter { inputs[$0].dataType == .resource }
    if resources.isEmpty || definition.changesResources { return resources }
    return try functionAttributes.changedInputs(among: inputs.count)?.filter(resources.contains)
      ?? resources
  }
}
