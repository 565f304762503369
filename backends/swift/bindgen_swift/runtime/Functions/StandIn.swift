internal import CTFSDK

/// A function that holds one eager call, and runs in its place.
///
/// The context keeps an op's kernels for good, with all that they have made of their functions. It
/// drops those of a function when the function is removed, which happens when this dies.
final class StandIn: Sendable {
  struct Key: Hashable {
    let op: Name
    let attributes: [Request.Attribute]
    let inputTypes: [DataType]
  }

  /// The latest ones, kept in case the same call comes again.
  private struct Recent {
    static let shared = Locked(Recent())
    /// The context holds a few times as much.
    private static let maximumSize = 8 << 20

    private var entries: [Key: (standIn: StandIn, lastUse: Int)] = [:]
    private var uses = 0
    private var size = 0

    mutating func use(_ key: Key) -> StandIn? {
      uses += 1
      entries[key]?.lastUse = uses
      return entries[key]?.standIn
    }

    /// Returns those that had to go, which must die outside the lock.
    mutating func add(_ standIn: StandIn, for key: Key) -> [StandIn] {
      guard entries[key] == nil else { return [] }
      entries[key] = (standIn, uses)
      size += standIn.size
      var dropped: [StandIn] = []
      while entries.count > Limit.maxIdleFunctions || size > Self.maximumSize,
        let oldest = entries.min(by: { $0.value.lastUse < $1.value.lastUse })
      {
        entries[oldest.key] = nil
        size -= oldest.value.standIn.size
        dropped.append(oldest.value.standIn)
      }
      return dropped
    }
  }

  /// Keeps a function in the context, which counts how often each was added.
  private final class Lease: Sendable {
    private let name: String
    private let context: EagerContext

    init(_ definition: FunctionDefinition) throws {
      let context = try EagerContext.shared()
      try withStatus { TFE_ContextAddFunction(context.pointer, definition.pointer, $0) }
      name = definition.name
      self.context = context
    }

    deinit { try? withStatus { TFE_ContextRemoveFunction(context.pointer, name, $0) } }
  }

  let name: String
  /// For the call of this function.
  let attributes: [Request.Attribute]
  private let size: Int
  private let leases: [Lease]

  /// Nil if the op can run as it is.
  static func needed(for request: inout Request, _ definition: OpDefinition) throws -> StandIn? {
    let facts = definition.facts
    let isUnnamed = request.unnamedResource != nil
    // No other call has this resource's name, so only the resource holds its stand-in.
    if isUnnamed, facts.freedBy != nil { return try StandIn(request, definition) }
    let functions = request.functionAttributes.flatMap { $0.functions }
    guard let newest = functions.compactMap({ $0.definition }).max(by: { $0.serial < $1.serial })
    else {
      // The kernel of a stateful op may hold that state, unless it makes an anonymous resource.
      let isRemovable = !definition.isStateful || isUnnamed && facts.anonymousName != nil
      guard isRemovable, !definition.admitsKernel(for: request.attributes) else { return nil }
      return try recent(Key(request), request, definition)
    }
    let key = Key(request)
    guard functions.contains(where: { $0.isTemporary }) else {
      // A seeded op goes on with its sequence for as long as its function lives.
      return try newest.standIns.memo(key) { [request] in try recent(key, request, definition) }
    }
    if facts.runsFunctions, functions.contains(where: { $0.definition?.traits.isSeeded == true }) {
      let message =
        "a seeded random op would start again each time that this closure is traced; "
        + "make a Function once, or use a stateless random op"
      throw TensorFlowError(.failedPrecondition, message)
    }
    return try recent(key, request, definition)
  }

  private static func recent(_ key: Key, _ request: Request, _ definition: OpDefinition) throws
    -> StandIn
  {
    if let known = Recent.shared.withLock({ $0.use(key) }) { return known }
    let made = try StandIn(request, definition)
    _ = Recent.shared.withLock { $0.add(made, for: key) }
    return made
  }

  private init(_ request: Request, _ definition: OpDefinition) throws {
    let (function, _) = try FunctionDefinition.trace(request.inputs.map { $0.dataType }) { inputs in
      guard let graph = Scope.current?.graph else { return [] }
      var inner = request
      inner.inputs = inputs
      return try graph.add(inner, definition: definition, scope: Scope()).outputs.map { $0.storage }
    }
    name = function.name
    size = function.traits.size
    leases = try (function.callees + [function]).map(Lease.init)
    if try Self.isSmallLoop(request, definition) {
      attributes = [.init(name: "executor_type", value: .string("SINGLE_THREADED_EXECUTOR"))]
    } else if definition.facts.runsFunctions {
      // With this attribute the function is optimized, as that of a call op would be.
      attributes = [
        .init(name: "config_proto", value: request.attribute("config_proto") ?? .string(""))
      ]
    } else {
      attributes = []
    }
  }

  /// Such a loop is several times as fast on one thread, where it must not wait for anything.
  private static func isSmallLoop(_ request: Request, _ definition: OpDefinition) throws -> Bool {
    let traits = request.functionAttributes.flatMap { $0.functions }.map { $0.definition?.traits }
    return definition.facts.functions.contains { $0.returnsCaptures }
      && traits.allSatisfy { $0?.isStateful == false && $0?.needsFullExecutor == false }
      && traits.reduce(0) { $0 + ($1?.nodeCount ?? 0) } <= Limit.smallLoopNodes
      && !Setup.mayHaveSeveralDevices
  }
}

extension StandIn.Key {
  fileprivate init(_ request: Request) {
    self.init(
      op: request.op, attributes: request.attributes, inputTypes: request.inputs.map { $0.dataType }
    )
  }
}
