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

/// Keeps one idle workspace for each thread, until the thread ends.
enum IdleWorkspace {
  private static let key: pthread_key_t = {
    var key = pthread_key_t()
    pthread_key_create(&key) { (pointer: UnsafeMutableRawPointer?) in
      if let pointer { Unmanaged<Workspace>.fromOpaque(pointer).release() }
    }
    return key
  }()

  static func take() -> Workspace? {
    guard let pointer = pthread_getspecific(key) else { return nil }
    pthread_setspecific(key, nil)
    return Unmanaged<Workspace>.fromOpaque(pointer).takeRetainedValue()
  }

  static func keep(_ workspace: Workspace) {
    guard pthread_getspecific(key) == nil else { return }
    pthread_setspecific(key, Unmanaged.passRetained(workspace).toOpaque())
  }
}

extension StaticString {
  func matches(_ other: UnsafePointer<CChar>) -> Bool { strcmp(cString, other) == 0 }
}
