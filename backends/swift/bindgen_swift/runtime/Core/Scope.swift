/// Where and how the wrappers of the current task or thread run.
struct Scope {
  @TaskLocal static var current: Scope?

  var graph: Graph?
  var device: String?
  var nodeName: String?
  /// Put before the name of each node.
  var namePrefix = ""
  var dependencies: [Node] = []
  var tapes: [Tape] = []

  static func changed(_ change: (inout Scope) throws -> Void) rethrows -> Scope {
    var scope = current ?? Scope()
    try change(&scope)
    return scope
  }

  fileprivate static func placed(on device: String) throws -> Scope {
    try requireDeviceName(device)
    return changed { $0.device = device }
  }
}

/// For code that interrupts a caller, such as a kernel, whose ops must not join the caller's graph.
func outsideScopes<Result>(_ body: () throws -> Result) rethrows -> Result {
  Scope.current == nil ? try body() : try Scope.$current.withValue(nil, operation: body)
}

/// For the ops that the SDK adds around a caller's op. They are not recorded, and get no name.
func asHelper<Result>(in graph: Graph?, _ body: () throws -> Result) rethrows -> Result {
  let scope = Scope.changed { ($0.graph, $0.nodeName, $0.tapes) = (graph, nil, []) }
  return try Scope.$current.withValue(scope, operation: body)
}

/// Places the ops of `body` on a device, such as `/device:CPU:0`.
public func withDevice<Result>(_ device: String, _ body: () throws -> Result) throws -> Result {
  try Scope.$current.withValue(.placed(on: device), operation: body)
}

/// Places the ops of `body`, and those of its child tasks, on a device.
public func withDevice<Result>(
  _ device: String,
  isolation: isolated (any Actor)? = #isolation,
  _ body: () async throws -> Result
) async throws -> Result {
  try await Scope.$current.withValue(.placed(on: device), operation: body, isolation: isolation)
}

/// Names the nodes that `body` adds: the first is `name`, and later ones get a number too.
public func withNodeName<Result>(_ name: String, _ body: () throws -> Result) throws -> Result {
  try requireNodeName(name)
  return try Scope.$current.withValue(.changed { $0.nodeName = name }, operation: body)
}

/// Makes the nodes that `body` adds wait for `dependencies`. Eager ops have run, and need no wait.
public func withControlDependencies<Result>(
  _ dependencies: [any Runnable],
  _ body: () throws -> Result
) throws -> Result {
  let scope = Scope.changed { $0.dependencies += dependencies.compactMap { $0.node } }
  return try Scope.$current.withValue(scope, operation: body)
}
