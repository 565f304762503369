internal import CTFSDK

/// How eager execution or a session is set up. A value that is nil is left to TensorFlow.
public struct RuntimeOptions: Hashable, Sendable {
  /// The threads that one op may use. The first session or eager op fixes this for the process.
  public var intraOpThreads: Int?
  /// The threads that run ops side by side.
  public var interOpThreads: Int?
  /// Whether an op that has no kernel for its device runs on another.
  public var softPlacement: Bool
  /// The number of devices that the CPU is shown as.
  public var cpuCount: Int?
  /// The accelerators to use, by their numbers.
  public var visibleDevices: [Int]?
  /// Whether an accelerator's memory is taken as it is needed, and not all at the start.
  public var memoryGrowth: Bool

  public init(
    intraOpThreads: Int? = nil,
    interOpThreads: Int? = nil,
    softPlacement: Bool = true,
    cpuCount: Int? = nil,
    visibleDevices: [Int]? = nil,
    memoryGrowth: Bool = false
  ) {
    self.intraOpThreads = intraOpThreads
    self.interOpThreads = interOpThreads
    self.softPlacement = softPlacement
    self.cpuCount = cpuCount
    self.visibleDevices = visibleDevices
    self.memoryGrowth = memoryGrowth
  }

  /// The options as a `ConfigProto`. Throws for one that TensorFlow would ignore.
  public func serialized() throws -> [UInt8] {
    for case let count? in [intraOpThreads, interOpThreads, cpuCount] where !(1...4096 ~= count) {
      throw invalidArgument("a count of threads or CPUs must be from 1 to 4096, not \(count)")
    }
    var proto = ProtoWriter()
    func limit(_ device: String, to count: Int) {
      proto.write(Field.ConfigProto.deviceCount) {
        $0.write(Field.CountEntry.key, bytes: device.utf8)
        $0.write(Field.CountEntry.value, integer: count)
      }
    }
    if let intraOpThreads {
      if let fixed = Setup.shared.withLock({ $0.intraOpThreads }), fixed != intraOpThreads {
        let message = "TensorFlow has made its threads; give intraOpThreads before any other use"
        throw TensorFlowError(.failedPrecondition, message)
      }
      proto.write(Field.ConfigProto.intraOpParallelismThreads, integer: intraOpThreads)
    }
    if let interOpThreads {
      proto.write(Field.ConfigProto.interOpParallelismThreads, integer: interOpThreads)
      proto.write(Field.ConfigProto.usePerSessionThreads, integer: 1)
    }
    proto.write(Field.ConfigProto.allowSoftPlacement, integer: softPlacement ? 1 : 0)
    if let cpuCount { limit("CPU", to: cpuCount) }
    // An empty list would mean all devices.
    if visibleDevices == [] {
      let types = try deviceTypes(in: takeBuffer { TF_GetAllRegisteredKernels($0) })
      for type in types.sorted() where type != "CPU" { limit(type, to: 0) }
    }
    for field in [Field.ConfigProto.gpuOptions, Field.ConfigProto.pluggableDeviceOptions] {
      proto.write(field) {
        $0.write(Field.GPUOptions.allowGrowth, integer: memoryGrowth ? 1 : 0)
        let list = (visibleDevices ?? []).map(String.init).joined(separator: ",")
        $0.write(Field.GPUOptions.visibleDeviceList, bytes: list.utf8)
      }
    }
    return proto.bytes
  }
}

private func deviceTypes(in kernelList: ArraySlice<UInt8>) throws -> Set<String> {
  let kernels = try ProtoMessage(kernelList).messages(Field.KernelList.kernel)
  return Set(kernels.map { $0.string(Field.KernelDef.deviceType) })
}

/// What the sessions and the eager context of this process have in common.
struct Setup {
  static let shared = Locked(Setup())

  /// Nil until the first session or context, whose pool of threads all later ones share.
  var intraOpThreads: Int?
  var hasSeveralDevices = false

  /// It must not start the eager context, which would fix the threads of later sessions.
  static var mayHaveSeveralDevices: Bool {
    hasGPUKernels || shared.withLock { $0.hasSeveralDevices }
  }

  private static let hasGPUKernels: Bool = {
    let list = try? takeBuffer { TF_GetRegisteredKernelsForOp("RandomUniform", $0) }
    return (try? deviceTypes(in: list ?? []).contains("GPU")) == true
  }()

  /// Notes a `ConfigProto` that is about to be used, and gives it the SDK's defaults.
  static func adopt(_ configuration: [UInt8]) -> [UInt8] {
    // TensorFlow refuses bytes that cannot be read, and then nothing has been fixed.
    if let proto = try? ProtoMessage(configuration[...]) {
      let threads = try? proto.integer(Field.ConfigProto.intraOpParallelismThreads)
      shared.withLock { $0.intraOpThreads = $0.intraOpThreads ?? threads }
    }
    var defaults = ProtoWriter()
    defaults.write(Field.ConfigProto.allowSoftPlacement, integer: 1)
    return defaults.bytes + configuration
  }
}
