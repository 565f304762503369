/// Writes `prefix.index` and a data file, in place of any checkpoint there.
public func saveCheckpoint(prefix: String, _ variables: [String: any AnyVariable]) throws {
  let target = try Checkpoint(prefix)
  try outsideScopes {
    try target.prefix.staged { stage in
      let new = Checkpoint(prefix: stage / "new")
      try new.write(variables.mapValues { try $0.read() })
      if target.firstShard(of: 1).exists { try new.bridge(to: target).move(to: target) }
      try new.move(to: target)
      for suffix in target.shardSuffixes where suffix != Checkpoint.firstSuffix(of: 1) {
        try (target.prefix + suffix).removeAll()
      }
    }
  }
}

/// Gives each variable its saved value. If one cannot be read, none changes.
public func restoreCheckpoint(prefix: String, _ variables: [String: any AnyVariable]) throws {
  let source = try Checkpoint(prefix)
  guard (source.prefix + ".index").exists else {
    throw TensorFlowError(.notFound, "there is no checkpoint \(prefix): \(prefix).index is missing")
  }
  try outsideScopes {
    let values = try source.prefix.parent.inTurn {
      // TensorFlow reads a prefix as a pattern, so it gets a plain one.
      try FilePath.inTemporaryFolder { folder in
        let alias = Checkpoint(prefix: folder / "checkpoint")
        for suffix in source.shardSuffixes + [".index"] {
          try (source.prefix + suffix).symbolicLink(as: alias.prefix + suffix)
        }
        return try variables.sortedByKey.map { ($0.value, try alias.read($0.key, for: $0.value)) }
      }
    }
    for (variable, value) in values { try variable.assign(erased: value) }
  }
}

struct Checkpoint {
  let prefix: FilePath

  func write(_ tensors: [String: AnyTensor]) throws {
    // TensorFlow keeps the empty key for its header, and those with a NUL for slices.
    guard !tensors.isEmpty, !tensors.keys.contains(where: { $0.isEmpty || $0.utf8.contains(0) })
    else { throw invalidArgument("a checkpoint needs variables, each with a name") }
    let sorted = tensors.sortedByKey
    let call = Call("SaveV2")
    for input in try which(sorted.map(\.key)) { call.input(input) }
    call.input(mixed: sorted.map(\.value), types: "dtypes")
    _ = try call.runForEffect()
  }

  /// The inputs that SaveV2 and RestoreV2 share.
  private func which(_ names: [String]) throws -> [Tensor<ByteString>] {
    try [
      prefix.tensor, Tensor(names.map { ByteString($0) }),
      Tensor(names.map { _ in ByteString("") }),
    ]
  }
}

extension Checkpoint {
  fileprivate init(_ path: String) throws {
    guard
      !["", ".", ".."].contains(path.split(separator: "/", omittingEmptySubsequences: false).last)
    else { throw invalidArgument("the prefix \(path.debugDescription) must end in a file's name") }
    prefix = try FilePath(path)
  }

  fileprivate static func firstSuffix(of count: Int) -> String {
    ".data-00000-of-\("0000\(count)".suffix(5))"
  }

  fileprivate func firstShard(of count: Int) -> FilePath { prefix + Self.firstSuffix(of: count) }

  fileprivate var shardSuffixes: [String] {
    let start = prefix.name.utf8
    return (prefix.parent.names ?? []).filter { $0.utf8.starts(with: start) }
      .map { String(decoding: $0.utf8.dropFirst(start.count), as: UTF8.self) }
      .filter { String($0.map { $0.isNumber ? "0" : $0 }) == Self.firstSuffix(of: 0) }
  }

  /// The index goes last, since it says which data files count.
  fileprivate func move(to target: Checkpoint) throws {
    for suffix in shardSuffixes + [".index"] {
      try (prefix + suffix).putInPlace(of: target.prefix + suffix)
    }
  }

  /// This checkpoint with more shards, to stand in while the target's data is replaced.
  ///
  /// Two files cannot be replaced in one step, but a shard's name holds their count.
  fileprivate func bridge(to target: Checkpoint) throws -> Checkpoint {
    var count = 2
    while target.firstShard(of: count).exists { count += 1 }
    let parts = (0..<count).map { Checkpoint(prefix: prefix.parent / "part\($0)") }
    for suffix in shardSuffixes + [".index"] {
      try (prefix + suffix).hardLink(as: parts[0].prefix + suffix)
    }
    for part in parts.dropFirst() {
      try part.write([".filler/\(part.prefix.name)": Tensor<Int32>(0).erased])
    }
    let bridge = Checkpoint(prefix: prefix.parent / "bridge")
    let sources = try Tensor(parts.map { ByteString($0.prefix.description) })
    let call = try Call("MergeV2Checkpoints", on: sources.storage, bridge.prefix.tensor.storage)
    call.set("delete_old_dirs", bool: false)
    _ = try call.runForEffect()
    return bridge
  }

  fileprivate func read(_ name: String, for variable: any AnyVariable) throws -> AnyTensor {
    let failure = "cannot restore \(name.debugDescription)"
    // The second is how a `tf.train.Checkpoint` spells its keys.
    for key in [name, name + "/.ATTRIBUTES/VARIABLE_VALUE"] {
      do {
        let call = Call("RestoreV2")
        for input in try which([key]) { call.input(input) }
        call.set("dtypes", types: [variable.dataType])
        let value = try call.runForMixed()[0]
        guard variable.shape.admits(value.shape) else {
          throw invalidArgument(
            "its shape is \(value.shape.text) in the checkpoint, not \(variable.shape.text)")
        }
        return value
      } catch let error as TensorFlowError {
        if error.code == .notFound, error.message.contains("in checkpoint") { continue }
        throw TensorFlowError(error.code, "\(failure): \(error.message)")
      }
    }
    throw TensorFlowError(.notFound, "the checkpoint has no variable \(name.debugDescription)")
  }
}
