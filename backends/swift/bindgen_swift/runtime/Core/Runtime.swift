internal import CTFSDK

/// The TensorFlow library of this process.
public enum Runtime {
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
      let context = try EagerContext.shared()
      let list = try withStatus { TFE_ContextListDevices(context, $0) }
      defer { TF_DeleteDeviceList(list) }
      return try (0..<TF_DeviceListCount(list)).map { index in
        String(cString: try withStatus { TF_DeviceListName(list, index, $0) })
      }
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
enum EagerContext {
  private static let context = Locked<OpaquePointer?>(nil)

  static func shared() throws -> OpaquePointer? {
    try context.withLock { context in
      if context == nil { context = try makeContext([]) }
      return context
    }
  }

  static func start(configuration: [UInt8]) throws {
    try context.withLock { context in
      guard context == nil else {
        throw TensorFlowError(.failedPrecondition, "eager execution has already started")
      }
      context = try makeContext(configuration)
    }
  }

  private static func makeContext(_ configuration: [UInt8]) throws -> OpaquePointer? {
    try withStatus { status in
      let options = TFE_NewContextOptions()
      defer { TFE_DeleteContextOptions(options) }
      TFE_ContextOptionsSetConfig(options, configuration, configuration.count, status)
      try check(status)
      return TFE_NewContext(options, status)
    }
  }
}
