internal import CTFSDK

extension DataType {
  init(code: Int32) throws {
    guard let known = DataType(rawValue: code % Int32(Limit.refOffset)) else {
      throw TensorFlowError(.unimplemented, "this SDK does not know the data type \(code)")
    }
    self = known
  }

  /// Whether elements refer to objects inside TensorFlow, and so have no bytes to read.
  var isHandle: Bool { family == .handle }

  /// The bytes of one element, or 0 if they have no fixed size.
  func size() throws -> Int {
    try requireLibrary()
    let size = TF_DataTypeSize(rawValue)
    guard size > 0 || self == .string || isHandle else {
      throw libraryLacks("there is no type \(self)", .invalidArgument)
    }
    return size
  }
}

extension [DataType] {
  /// For messages: `[float, int32]`.
  var listed: String { "[\(map { "\($0)" }.joined(separator: ", "))]" }
}
