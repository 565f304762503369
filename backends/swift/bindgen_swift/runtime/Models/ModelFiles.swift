#if canImport(Darwin)
  import Darwin

  private let exchangeCall = "renameatx_np"
#else
  import Glibc

  private let exchangeCall = "renameat2"
#endif

/// An absolute path, with what saving needs of the file system.
struct FilePath: CustomStringConvertible {
  let description: String

  private init(absolute: String) { description = absolute }

  /// With `resolved`, a link in the last place is followed too.
  init(_ path: String, resolved: Bool = false) throws {
    try requireCString(path)
    if resolved, let real = realpath(path, nil) {
      defer { free(real) }
      description = String(cString: real)
    } else {
      let whole = try path.utf8.first == 0x2f ? path : "\(FilePath(".", resolved: true))/\(path)"
      description = Self.joined(whole.utf8.split(separator: 0x2f))
    }
  }

  private static func joined(_ parts: some Sequence<Substring.UTF8View>) -> String {
    "/" + parts.map { String(decoding: $0, as: UTF8.self) }.joined(separator: "/")
  }

  private var parts: [Substring.UTF8View] { description.utf8.split(separator: 0x2f) }
  var name: String { parts.last.map { String(decoding: $0, as: UTF8.self) } ?? "" }
  var parent: FilePath { FilePath(absolute: Self.joined(parts.dropLast())) }
  var exists: Bool { access(description, F_OK) == 0 }

  static func / (folder: Self, name: String) -> Self { Self(absolute: "\(folder)/\(name)") }
  static func + (path: Self, suffix: String) -> Self { Self(absolute: "\(path)\(suffix)") }

  /// Throws the reason in `errno` if a call on this path did not succeed.
  func check(_ didSucceed: Bool) throws {
    guard !didSucceed else { return }
    let codes: [Int32: TensorFlowError.Code] = [
      ENOENT: .notFound, EACCES: .permissionDenied, ENOSPC: .resourceExhausted,
    ]
    let number = errno
    throw TensorFlowError(
      codes[number] ?? .failedPrecondition, "\(self): \(String(cString: strerror(number)))")
  }

  /// What a folder holds, or nil for anything else.
  var names: [String]? {
    guard let folder = opendir(description) else { return nil }
    defer { closedir(folder) }
    var names: [String] = []
    while let entry = readdir(folder) {
      let start = UnsafeRawPointer(entry) + (MemoryLayout<dirent>.offset(of: \.d_name) ?? 0)
      names.append(String(cString: start.assumingMemoryBound(to: CChar.self)))
    }
    return names.filter { $0 != "." && $0 != ".." }
  }

  func makeFolder() throws {
    guard !exists else { return }
    try parent.makeFolder()
    try check(mkdir(description, 0o777) == 0 || errno == EEXIST)
  }

  func move(to target: FilePath) throws {
    try target.check(rename(description, target.description) == 0)
  }

  /// The content reaches the disk before the name, and both before the next step.
  func putInPlace(of target: FilePath, exchanging: Bool = false) throws {
    try flushAll()
    try exchanging ? exchange(with: target) : move(to: target)
    try target.parent.flush()
  }

  private func flushAll() throws {
    for name in names ?? [] { try (self / name).flushAll() }
    try flush()
  }

  private func flush() throws {
    let file = open(description, O_RDONLY | O_CLOEXEC)
    try check(file >= 0)
    defer { close(file) }
    try check(fsync(file) == 0)
  }

  func hardLink(as target: FilePath) throws {
    try target.check(link(description, target.description) == 0)
  }

  func symbolicLink(as target: FilePath) throws {
    try target.check(symlink(description, target.description) == 0)
  }

  /// Removes a file, a link, or a folder with all that it holds.
  func removeAll() throws {
    guard unlink(description) != 0, errno != ENOENT else { return }
    for name in names ?? [] { try (self / name).removeAll() }
    try check(rmdir(description) == 0)
  }

  /// Copies a file, or a folder with all that it holds. It follows links.
  func copy(to target: FilePath) throws {
    if let names {
      try target.makeFolder()
      for name in names { try (self / name).copy(to: target / name) }
      return
    }
    guard let source = fopen(description, "rb") else { return try check(false) }
    defer { fclose(source) }
    var buffer = [UInt8](repeating: 0, count: 1 << 20)
    try target.write(
      AnyIterator {
        let count = fread(&buffer, 1, buffer.count, source)
        return count > 0 ? Array(buffer[..<count]) : nil
      })
    try check(ferror(source) == 0)
  }

  func write(_ chunks: some Sequence<[UInt8]>) throws {
    guard let file = fopen(description, "wb") else { return try check(false) }
    let isWhole = chunks.allSatisfy { fwrite($0, 1, $0.count, file) == $0.count }
    try check(fclose(file) == 0 && isWhole)
  }

  /// Runs `work` once no save, in any process, is busy in this folder.
  func inTurn<Result>(_ work: () throws -> Result) throws -> Result {
    let lock = open(description, O_RDONLY | O_CLOEXEC)
    try check(lock >= 0)
    defer { close(lock) }
    while flock(lock, LOCK_EX) != 0 { try check(errno == EINTR) }
    return try work()
  }

  /// Gives `work` an empty folder beside this path, and has `remove` take it away again.
  func staged(
    remove: (FilePath) throws -> Void = { try $0.removeAll() }, _ work: (FilePath) throws -> Void
  ) throws {
    try parent.makeFolder()
    let stage = parent / ".\(name).saving"
    try parent.inTurn {
      try remove(stage)  // A killed save may have left it.
      try stage.makeFolder()
      let outcome = Result { try work(stage) }
      try remove(stage)
      try outcome.get()
    }
  }

  static func inTemporaryFolder<Result>(_ work: (FilePath) throws -> Result) throws -> Result {
    let root = try FilePath(getenv("TMPDIR").map { String(cString: $0) } ?? "/tmp")
    var template = Array("\(root)/tfsdk-XXXXXX".utf8CString)
    let made = template.withUnsafeMutableBufferPointer { buffer in
      buffer.baseAddress.flatMap { mkdtemp($0) }.map { String(cString: $0) }
    }
    try root.check(made != nil)
    let folder = FilePath(absolute: made ?? "")
    defer { try? folder.removeAll() }
    return try work(folder)
  }

  private func exchange(with other: FilePath) throws {
    typealias Exchange =
      @convention(c) (
        Int32, UnsafePointer<CChar>, Int32, UnsafePointer<CChar>, UInt32
      ) -> Int32
    var status = stat()
    try other.check(stat(other.description, &status) == 0)
    try check(chmod(description, status.st_mode & 0o7777) == 0)
    let exchange = unsafeBitCast(dlsym(dlopen(nil, RTLD_LAZY), exchangeCall), to: Exchange?.self)
    let exchangeFlag: UInt32 = 2
    guard exchange?(0, description, 0, other.description, exchangeFlag) == 0 else {
      let reason = String(cString: strerror(errno))
      throw TensorFlowError(
        .failedPrecondition,
        "\(other) cannot be replaced in one step (\(reason)): save to a new folder")
    }
  }
}

private let graphFiles: Set = ["saved_model.pb", "saved_model.pbtxt"]
private let modelFiles = graphFiles.union([
  "assets", "fingerprint.pb", "keras_metadata.pb", "variables",
])

/// Has `write` fill a new folder, which takes the place of the one at `path` in one step.
func replaceModel(at path: String, write: (FilePath) throws -> Void) throws {
  let target = try FilePath(path, resolved: true)
  let here = try FilePath(".", resolved: true)
  guard !path.isEmpty, !target.name.isEmpty, !"\(here)/".utf8.starts(with: "\(target)/".utf8) else {
    throw TensorFlowError(.failedPrecondition, "a model cannot replace the working folder")
  }
  func remove(stage: FilePath) throws {
    // After the exchange this is the old folder, which may hold the user's own files.
    for name in stage.names ?? [] where !modelFiles.contains(name) {
      if target.exists, !(target / name).exists { try (stage / name).move(to: target / name) }
    }
    try stage.removeAll()
  }
  try target.staged(remove: remove) { stage in
    guard let present = target.exists ? target.names : [] else { return try target.check(false) }
    if graphFiles.isDisjoint(with: present), let clash = modelFiles.intersection(present).min() {
      throw TensorFlowError(
        .failedPrecondition, "\(target) holds no SavedModel, and saving would replace its \(clash)")
    }
    try write(stage)
    try stage.putInPlace(of: target, exchanging: target.exists)
  }
}
