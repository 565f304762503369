internal import CTFSDK

/// Owns a `TF_Tensor`: elements in this process's memory.
final class HostTensor {
  let pointer: OpaquePointer

  init(owning pointer: OpaquePointer?) throws {
    guard let pointer else { throw TensorFlowError(.internal, "TensorFlow returned no tensor") }
    self.pointer = pointer
  }

  deinit { TF_DeleteTensor(pointer) }

  /// Copies elements of a fixed size.
  convenience init(_ dataType: DataType, shape: TensorShape, content: UnsafeRawBufferPointer) throws
  {
    try requireLibrary()
    let size = TF_DataTypeSize(dataType.rawValue)
    guard size > 0, content.count.isMultiple(of: size) else {
      throw invalidArgument("\(content.count) bytes are not elements of type \(dataType)")
    }
    let sizes = try shape.sizes(holding: content.count / size)
    try self.init(
      owning: TF_AllocateTensor(dataType.rawValue, sizes, Int32(sizes.count), content.count))
    guard !content.isEmpty else { return }
    guard let data = TF_TensorData(pointer) else {
      throw TensorFlowError(.resourceExhausted, "cannot allocate \(content.count) bytes")
    }
    UnsafeMutableRawBufferPointer(start: data, count: content.count).copyMemory(from: content)
  }

  /// Copies strings. `TF_AllocateTensor` would never free the long ones, so the buffer is ours.
  convenience init(shape: TensorShape, strings: [ByteString]) throws {
    try requireLibrary()
    let sizes = try shape.sizes(holding: strings.count)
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
      owning: TF_NewTensor(type, sizes, Int32(sizes.count), buffer, length, release, nil))
  }

  /// Lends the elements as they lie in memory.
  func withContent<Result>(_ body: (UnsafeRawBufferPointer) throws -> Result) rethrows -> Result {
    let content = UnsafeRawBufferPointer(
      start: TF_TensorData(pointer), count: TF_TensorByteSize(pointer))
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
