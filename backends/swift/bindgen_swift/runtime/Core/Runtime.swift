internal import CTFSDK

/// The TensorFlow library of this process.
public enum Runtime {
  /// The least severe messages that TensorFlow writes to standard error.
  public enum LogLevel: Int, Sendable { case info, warning, error, fatal }

  /// Opens the library now, and not when it is first needed. Call it before anything else.
  public static func open(libraryAt path: String? = nil, logLevel: LogLevel? = nil) throws {
    if let logLevel {
      guard !isLibraryOpen() else {
        throw TensorFlowError(.failedPrecondition, "set the log level before the library opens")
      }
      setEnvironment("TF_CPP_MIN_LOG_LEVEL", to: "\(logLevel.rawValue)")
    }
    guard let path else { return try requireLibrary() }
    try requireCString(path)
    try check(loader: CTFSDK_open_path(path))
  }

  /// The library's version, such as `2.21.0`.
  public static var version: String {
    get throws {
      try requireLibrary()
      return String(cString: TF_Version())
    }
  }

  /// The full names of the devices that eager ops can run on.
  public static var devices: [String] {
    get throws {
      try EagerContext.shared().devices
    }
  }

  /// Sets up eager execution. Call it before the first eager op.
  public static func configure(_ options: RuntimeOptions) throws {
    try configure(options.serialized())
  }

  /// Adds the device of a plug-in. Call it before the first eager op or session.
  public static func loadPluggableDevice(at path: String) throws {
    try requireCString(path)
    try requireLibrary()
    // TensorFlow ends the process on a library that is no plug-in.
    try requireSymbol("SE_InitPlugin", inLibraryAt: path)
    try Setup.shared.withLock { setup in
      guard setup.intraOpThreads == nil else {
        let message = "load a device before the first eager op or session"
        throw TensorFlowError(.failedPrecondition, message)
      }
      TF_DeletePluggableDeviceLibraryHandle(
        try withStatus { TF_LoadPluggableDeviceLibrary(path, $0) })
      setup.hasSeveralDevices = true
    }
  }

  /// Sets up eager execution from a serialized `ConfigProto`. Call it before the first eager op.
  public static func configure(_ configuration: [UInt8]) throws {
    try EagerContext.start(configuration: configuration)
  }

  /// Registers the ops and kernels of a shared library. This runs the library's code.
  public static func loadOpLibrary(at path: String) throws {
    try requireCString(path)
    // The handle owns nothing that can be released: a library stays loaded for good.
    TF_DeleteLibraryHandle(try withStatus { TF_LoadLibrary(path, $0) })
  }
}

/// The one `TFE_Context`, which lives as long as the process.
struct EagerContext: @unchecked Sendable {
  private static let started = Locked<EagerContext?>(nil)

  let pointer: OpaquePointer?
  let devices: [String]

  static func shared() throws -> EagerContext {
    try started.withLock { started in
      let context = try started ?? EagerContext([])
      started = context
      return context
    }
  }

  static func start(configuration: [UInt8]) throws {
    try started.withLock { started in
      guard started == nil else {
        throw TensorFlowError(.failedPrecondition, "eager execution has already started")
      }
      started = try EagerContext(configuration)
    }
  }

  private init(_ configuration: [UInt8]) throws {
    let context = try withStatus { status in
      let options = TFE_NewContextOptions()
      defer { TFE_DeleteContextOptions(options) }
      let bytes = Setup.adopt(configuration)
      TFE_ContextOptionsSetConfig(options, bytes, bytes.count, status)
      try check(status)
      return TFE_NewContext(options, status)
    }
    let list = try withStatus { TFE_ContextListDevices(context, $0) }
    defer { TF_DeleteDeviceList(list) }
    pointer = context
    devices = try (0..<TF_DeviceListCount(list)).map { index in
      String(cString: try withStatus { TF_DeviceListName(list, index, $0) })
    }
    if devices.count > 1 { Setup.shared.withLock { $0.hasSeveralDevices = true } }
  }
}
