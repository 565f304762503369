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

extension Locked {
  /// The value, which `make` gives the first time. It runs outside the lock, so it may run twice.
  func memo<Made>(_ make: () throws -> Made) rethrows -> Made where Value == Made? {
    if let known = withLock({ $0 }) { return known }
    let made = try make()
    return withLock {
      $0 = $0 ?? made
      return $0 ?? made
    }
  }

  /// The same for one key of a dictionary.
  func memo<Key, Made>(_ key: Key, _ make: () throws -> Made) rethrows -> Made
  where Value == [Key: Made] {
    if let known = withLock({ $0[key] }) { return known }
    let made = try make()
    return withLock {
      if let known = $0[key] { return known }
      $0[key] = made
      return made
    }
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

/// Whether TensorFlow has been loaded, by the SDK or by anything else in the process.
func isLibraryOpen() -> Bool {
  libraryNames.contains { dlopen($0, RTLD_LAZY | RTLD_NOLOAD) != nil }
}

/// Filling new memory takes several times as long when each small page must be faulted in.
func preferLargePages(_ memory: UnsafeMutableRawBufferPointer) {
  #if os(Linux)
    guard memory.count >= 4 << 20 else { return }
    let page = Int(getpagesize())
    let skipped = -Int(bitPattern: memory.baseAddress) & (page - 1)
    madvise(memory.baseAddress?.advanced(by: skipped), memory.count - skipped, MADV_HUGEPAGE)
  #endif
}

func requireSymbol(_ name: String, inLibraryAt path: String) throws {
  guard let library = dlopen(path, RTLD_LAZY) else {
    throw TensorFlowError(.notFound, String(cString: dlerror()))
  }
  guard dlsym(library, name) != nil else { throw invalidArgument("\(path) has no \(name)") }
}

func setEnvironment(_ name: String, to value: String) { setenv(name, value, 1) }

func pause(milliseconds: UInt32) { usleep(milliseconds * 1000) }

/// Runs `body` on a thread of its own, as Swift's pool may be full of calls that wait.
func startThread(_ body: @escaping @Sendable () -> Void) throws {
  typealias Body = Locked<@Sendable () -> Void>
  #if canImport(Darwin)
    var thread: pthread_t?
  #else
    var thread = pthread_t()
  #endif
  let argument = Unmanaged.passRetained(Body(body))
  let code = pthread_create(
    &thread, nil,
    { (pointer: UnsafeMutableRawPointer?) in
      pthread_detach(pthread_self())
      Unmanaged<Body>.fromOpaque(pointer!).takeRetainedValue().withLock { $0 }()
      return nil
    }, argument.toOpaque())
  guard code == 0 else {
    argument.release()
    throw TensorFlowError(.resourceExhausted, "cannot start a thread")
  }
}

/// The rest of the first line of `text` that starts with `prefix`.
func line(after prefix: String, in text: StaticString) -> UnsafePointer<UInt8>? {
  let start = strstr(Name(text).cString, "\n\(prefix)")
  return start.map {
    UnsafeRawPointer($0 + prefix.utf8.count + 1).assumingMemoryBound(to: UInt8.self)
  }
}

/// The name of an op or an attribute, as a C string that is never freed.
struct Name: Hashable, ExpressibleByStringLiteral, CustomStringConvertible, @unchecked Sendable {
  private static let known = Locked<[String: Name]>([:])

  let cString: UnsafePointer<CChar>

  init(_ text: StaticString) {
    cString = UnsafeRawPointer(text.utf8Start).assumingMemoryBound(to: CChar.self)
  }

  init(stringLiteral text: StaticString) { self.init(text) }

  /// Equal texts share one copy.
  init(copying text: String) {
    self = Self.known.withLock { known in
      if known[text] == nil { known[text] = Name(cString: allocateCString(text)) }
      return known[text]!
    }
  }

  private init(cString: UnsafePointer<CChar>) { self.cString = cString }

  var description: String { String(cString: cString) }

  static func == (left: Name, right: Name) -> Bool {
    left.cString == right.cString || strcmp(left.cString, right.cString) == 0
  }

  func hash(into hasher: inout Hasher) {
    hasher.combine(bytes: UnsafeRawBufferPointer(start: cString, count: strlen(cString)))
  }
}
