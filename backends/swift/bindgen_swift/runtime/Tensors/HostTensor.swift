internal import CTFSDK

/// Owns a `TF_Tensor`: elements in this process's memory.
final class HostTensor {
  let pointer: OpaquePointer

  init(owning pointer: OpaquePointer?) throws {
    guard let pointer else { throw TensorFlowError(.internal, "TensorFlow returned no tensor") }
    self.pointer = pointer
  }

  deinit { TF_DeleteTensor(pointer) }

  /// Allocates elements of a fixed size, all of which `fill` must write.
  convenience init(
    _ dataType: DataType,
    shape: TensorShape,
    fill: (UnsafeMutableRawBufferPointer) throws -> Void
  ) throws {
    let size = try dataType.size()
    guard size > 0 else { throw invalidArgument("\(dataType) elements have no fixed size") }
    let (length, overflow) = try shape.elementCount().multipliedReportingOverflow(by: size)
    guard !overflow else { throw invalidArgument("the shape \(shape) is too large") }
    try self.init(owning: shape.withSizes { TF_AllocateTensor(dataType.rawValue, $0, $1, length) })
    let data = length == 0 ? nil : TF_TensorData(pointer)
    guard data != nil || length == 0 else {
      throw TensorFlowError(.resourceExhausted, "cannot allocate \(length) bytes")
    }
    let memory = UnsafeMutableRawBufferPointer(start: data, count: length)
    preferLargePages(memory)
    try fill(memory)
  }

  /// Copies elements of a fixed size.
  convenience init(_ dataType: DataType, shape: TensorShape, content: UnsafeRawBufferPointer) throws
  {
    let size = try dataType.size()
    guard size > 0, content.count.isMultiple(of: size) else {
      throw invalidArgument("\(content.count) bytes are not elements of type \(dataType)")
    }
    try shape.requireElements(content.count / size)
    try self.init(dataType, shape: shape) { $0.copyMemory(from: content) }
  }

  /// Copies strings. `TF_AllocateTensor` would never free the long ones, so the buffer is ours.
  convenience init(shape: TensorShape, strings: [ByteString]) throws {
    try requireLibrary()
    try shape.requireElements(strings.count)
    let length = strings.count * MemoryLayout<TF_TString>.stride
    let buffer = UnsafeMutableRawPointer.allocate(byteCount: length, alignment: 64)
    let elements = buffer.bindMemory(to: TF_TString.self, capacity: strings.count)
    for (index, string) in strings.enumerated() {
      TF_StringInit(elements + index)
      string.bytes.withUnsafeBytes {
        let characters = $0.assumingMemoryBound(to: CChar.self)
        TF_StringCopy(elements + index, characters.baseAddress, characters.count)
      }
    }
    let release: TF_Deallocator = { buffer, length, _ in
      guard let elements = buffer?.assumingMemoryBound(to: TF_TString.self) else { return }
      for index in 0..<length / MemoryLayout<TF_TString>.stride {
        TF_StringDealloc(elements + index)
      }
      buffer?.deallocate()
    }
    let type = DataType.string.rawValue
    try self.init(
      owning: shape.withSizes { TF_NewTensor(type, $0, $1, buffer, length, release, nil) })
  }

  /// Whether TensorFlow or another tensor holds the same memory.
  var isShared: Bool { withExtendedLifetime(self) { TF_TensorMaybeMove(pointer) == nil } }

  /// Lends the elements as they lie in memory.
  func withContent<Result>(_ body: (UnsafeRawBufferPointer) throws -> Result) rethrows -> Result {
    // An empty tensor may have no buffer, and asking for that or for its size would crash.
    let count = TF_TensorElementCount(pointer) == 0 ? 0 : TF_TensorByteSize(pointer)
    let content = UnsafeRawBufferPointer(
      start: count == 0 ? nil : TF_TensorData(pointer), count: count)
    return try withExtendedLifetime(self) { try body(content) }
  }

  /// The elements of a string tensor.
  var strings: [ByteString] {
    withContent { content in
      guard let elements = content.assumingMemoryBound(to: TF_TString.self).baseAddress else {
        return []
      }
      return (0..<Int(TF_TensorElementCount(pointer))).map { index in
        let start = TF_StringGetDataPointer(elements + index)
        let count = TF_StringGetSize(elements + index)
        return ByteString(bytes: UnsafeRawBufferPointer(start: start, count: count))
      }
    }
  }
}
