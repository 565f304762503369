internal import CTFSDK

/// Runs `body` with a `TFE_CancellationManager` that follows the current task, if there is one.
///
/// A call that succeeds returns even if the task was cancelled meanwhile, so no result is lost.
func withCancellation(if mayBlock: Bool, _ body: (OpaquePointer?) throws -> Void) throws {
  try withUnsafeCurrentTask { task in
    guard mayBlock, let task else { return try body(nil) }
    try Task.checkCancellation()
    let manager: OpaquePointer = TFE_NewCancellationManager()
    defer {
      Watcher.shared.withLock { $0.calls[manager] = nil }
      TFE_DeleteCancellationManager(manager)
    }
    try Watcher.shared.withLock { try $0.watch(task, for: manager) }
    do {
      try body(manager)
    } catch  where task.isCancelled {
      throw CancellationError()
    }
  }
}

/// Swift tells only asynchronous code of a cancellation, so a thread looks on behalf of the calls.
private struct Watcher {
  static let shared = Locked(Watcher())

  private static let interval: UInt32 = 10
  private static let roundsBeforeEnding = 100

  var calls: [OpaquePointer: UnsafeCurrentTask] = [:]
  /// How much longer the thread runs if no call comes.
  private var roundsLeft = 0

  mutating func watch(_ task: UnsafeCurrentTask, for manager: OpaquePointer) throws {
    if roundsLeft == 0 {
      try startThread {
        repeat { pause(milliseconds: Self.interval) } while Self.shared.withLock { $0.look() }
      }
    }
    roundsLeft = Self.roundsBeforeEnding
    calls[manager] = task
  }

  /// Returns whether to go on.
  private mutating func look() -> Bool {
    for (manager, task) in calls where task.isCancelled {
      TFE_CancellationManagerStartCancel(manager)
    }
    if calls.isEmpty { roundsLeft -= 1 }
    return roundsLeft > 0
  }
}
