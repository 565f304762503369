#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

/// A value behind a mutex. The standard `Mutex` would need macOS 15.
final class Locked<Value>: @unchecked Sendable {
  private let mutex = UnsafeMutablePointer<pthread_mutex_t>.allocate(capacity: 1)
  private var value: Value

  init(_ value: Value) {
    self.value = value
    pthread_mutex_init(mutex, nil)
  }

  deinit {
    pthread_mutex_destroy(mutex)
    mutex.deallocate()
  }

  func withLock<Result>(_ body: (inout Value) throws -> Result) rethrows -> Result {
    pthread_mutex_lock(mutex)
    defer { pthread_mutex_unlock(mutex) }
    return try body(&value)
  }
}

/// Keeps a stack of idle workspaces for each thread, until the thread ends.
enum IdleWorkspace {
  private static let key: pthread_key_t = {
    var key = pthread_key_t()
    // The pointer is optional on Linux but not on macOS, and this suits both.
    pthread_key_create(&key) { _ = Workspace.takeOver($0) }
    return key
  }()

  static func take() -> Workspace? {
    guard let top = Workspace.takeOver(pthread_getspecific(key)) else { return nil }
    pthread_setspecific(key, top.nextIdle.take().map { Unmanaged.passRetained($0).toOpaque() })
    return top
  }

  static func keep(_ workspace: Workspace) {
    workspace.nextIdle = Workspace.takeOver(pthread_getspecific(key))
    pthread_setspecific(key, Unmanaged.passRetained(workspace).toOpaque())
  }
}

extension Workspace {
  fileprivate static func takeOver(_ pointer: UnsafeMutableRawPointer?) -> Workspace? {
    pointer.map { Unmanaged<Workspace>.fromOpaque($0).takeRetainedValue() }
  }
}

func printToStandardError(_ text: String) {
  _ = write(STDERR_FILENO, text, text.utf8.count)
}

extension StaticString {
  func matches(_ other: UnsafePointer<CChar>) -> Bool { strcmp(cString, other) == 0 }
}
