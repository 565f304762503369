internal import CTFSDK

/// The namespace of the functions that register kernels, such as `Kernels.registerRunningSum`.
public enum Kernels {
  /// Runs a kernel once. TensorFlow calls it from any thread, and from several at once.
  public typealias Compute = @Sendable (_ context: inout KernelContext) throws -> Void
  /// Makes a kernel. What the result captures is its state, and is released with it.
  public typealias Create = @Sendable (_ attributes: KernelAttributes) throws -> Compute

  /// Registers the op, unless it is known, and a kernel that works by index and on any types.
  ///
  /// - Parameters:
  ///   - definition: The op.
  ///   - device: A type of device. The kernel's tensors are in host memory on all of them.
  ///   - types: The type that each of these attributes must have. The others may have any.
  ///   - create: Makes a kernel for each node, and for each set of an eager call's attributes.
  public static func register(
    _ definition: KernelDefinition,
    device: String = "CPU",
    types: [String: DataType] = [:],
    create: @escaping Create
  ) throws {
    do {
      try requireLibrary()
      // Bound only now, so that a program without kernels needs none of their symbols.
      try check(loader: CTFSDKKernels_open())
      let entry = KernelRegistry.Entry(
        definition: definition, device: device, types: types, create: create)
      try KernelRegistry.shared.withLock { try $0.add(entry) }
    } catch let error as TensorFlowError {
      throw TensorFlowError(error.code, error.message, op: definition.op)
    }
  }

  /// For a shared library's entry point. A loader takes no error, so this prints it to stderr.
  public static func load(_ registerAll: () throws -> Void) {
    do {
      try registerAll()
    } catch {
      printToStandardError("cannot register a Swift kernel: \(error)\n")
    }
  }
}

struct KernelRegistry {
  struct Entry {
    let definition: KernelDefinition
    let device: String
    let types: [String: DataType]
    let create: Kernels.Create
  }

  static let shared = Locked(KernelRegistry())

  /// In the order of `KernelInstance.creators`.
  private var devices: [String] = []
  private var entriesByOp: [String: [Entry]] = [:]

  func find(_ attributes: KernelAttributes, _ deviceSlot: Int) throws -> Entry {
    let found = entriesByOp[attributes.op]?.first { entry in
      entry.device == devices[deviceSlot]
        && entry.types.allSatisfy { attributes.values[$0.key] == .type($0.value) }
    }
    guard let found else { throw TensorFlowError(.notFound, "no Swift kernel takes these types") }
    return found
  }

  mutating func add(_ entry: Entry) throws {
    let op = entry.definition.op
    let slot = try slot(for: entry.device)
    let known = try entry.definition.declare()
    let typed = known.attributes.filter { $0.kind == .type && !$0.isList }.map { "\($0.name)" }
    for name in entry.types.keys.sorted() where !typed.contains(name) {
      throw invalidArgument("the op has no type attribute \(name)")
    }
    try requireNoRival(entry)
    let builder = TF_NewKernelBuilder(
      op, entry.device, KernelInstance.creators[slot], KernelInstance.compute, KernelInstance.delete
    )
    do {
      for (name, type) in entry.types {
        try withStatus { TF_KernelBuilder_TypeConstraint(builder, name, type.rawValue, $0) }
      }
    } catch {
      TF_DeleteKernelBuilder(builder)
      throw error
    }
    for argument in entry.definition.inputs + entry.definition.outputs where entry.device != "CPU" {
      TF_KernelBuilder_HostMemory(builder, String(argument.declaration.prefix { $0 != ":" }))
    }
    try withStatus { TF_RegisterKernelBuilder(op, builder, $0) }
    entriesByOp[op, default: []].append(entry)
  }

  private mutating func slot(for device: String) throws -> Int {
    if let known = devices.firstIndex(of: device) { return known }
    guard isWord(device[...], or: "_"), device == device.uppercased() else {
      throw invalidArgument("\(device.debugDescription) is not a type of device such as CPU")
    }
    guard devices.count < KernelInstance.creators.count else {
      throw TensorFlowError(.resourceExhausted, "kernels can serve \(devices.count) device types")
    }
    devices.append(device)
    return devices.count - 1
  }

  /// TensorFlow accepts a second kernel for the same calls, and then fails all of them.
  private func requireNoRival(_ entry: Entry) throws {
    let list = try takeBuffer { TF_GetRegisteredKernelsForOp(entry.definition.op, $0) }
    // A kernel with a label serves only the nodes that ask for it.
    for kernel in try ProtoMessage(list).messages(Field.KernelList.kernel)
    where kernel.string(Field.KernelDef.deviceType) == entry.device
      && !kernel.has(Field.KernelDef.label)
    {
      let overlaps = try kernel.messages(Field.KernelDef.constraint).allSatisfy { constraint in
        guard let ours = entry.types[constraint.string(Field.AttrConstraint.name)] else {
          return true
        }
        let allowed = try constraint.message(Field.AttrConstraint.allowedValues)
        return try allowed.message(Field.AttrValue.list).integers(Field.ListValue.type).contains(
          Int(ours.rawValue))
      }
      if overlaps {
        throw TensorFlowError(.alreadyExists, "the op has a \(entry.device) kernel for these types")
      }
    }
  }
}
