internal import CTFSDK

/// Opens TensorFlow's library. No C function may be called before this has succeeded.
func requireLibrary() throws { try check(loader: CTFSDK_open()) }

func check(loader failure: UnsafePointer<CChar>?) throws {
  if let failure { throw TensorFlowError(.failedPrecondition, String(cString: failure)) }
}

/// The error for an op, attribute or type that the library does not have.
func libraryLacks(_ what: String, _ code: TensorFlowError.Code) -> TensorFlowError {
  let made = "this SDK was made for TensorFlow \(Runtime.generatedForVersion)"
  return TensorFlowError(
    code, "\(what) in the loaded TensorFlow \(String(cString: TF_Version())); \(made)")
}

/// Throws the failure that a `TF_Status` holds, if any.
func check(_ status: OpaquePointer?) throws {
  let code = TF_GetCode(status)
  guard code != 0 else { return }
  let message = Checks.explained(String(cString: TF_Message(status)))
  throw TensorFlowError(.init(rawValue: code) ?? .unknown, message)
}

/// Makes a C call that reports through a status.
func withStatus<Result>(_ body: (OpaquePointer?) throws -> Result) throws -> Result {
  try requireLibrary()
  let status = TF_NewStatus()
  defer { TF_DeleteStatus(status) }
  let result = try body(status)
  try check(status)
  return result
}

/// Makes a C call that fills a buffer, and returns a copy of the bytes.
func readBuffer(_ fill: (UnsafeMutablePointer<TF_Buffer>, OpaquePointer?) -> Void) throws -> [UInt8]
{
  try withStatus { status in
    let buffer: UnsafeMutablePointer<TF_Buffer> = TF_NewBuffer()
    defer { TF_DeleteBuffer(buffer) }
    fill(buffer, status)
    return buffer.pointee.bytes
  }
}

extension TF_Buffer {
  var bytes: [UInt8] { Array(UnsafeRawBufferPointer(start: data, count: length)) }
}

/// Refuses text that C would cut short.
func requireCString(_ text: String) throws {
  if text.utf8.contains(0) { throw invalidArgument("\(text.debugDescription) holds a NUL byte") }
}

/// A copy that the caller must deallocate.
func allocateCString(_ text: String) -> UnsafePointer<CChar> {
  let count = text.utf8.count + 1
  let copy = UnsafeMutablePointer<CChar>.allocate(capacity: count)
  text.withCString { copy.initialize(from: $0, count: count) }
  return UnsafePointer(copy)
}

extension [Int] {
  /// Lends the elements and their number to C. TensorFlow runs only where `Int` has 64 bits.
  func withInt64s<Result>(_ body: (UnsafePointer<Int64>?, Int32) -> Result) -> Result {
    withUnsafeBufferPointer { values in
      values.withMemoryRebound(to: Int64.self) { body($0.baseAddress, Int32($0.count)) }
    }
  }
}

/// Makes a C call that returns a new buffer, and returns a copy of the bytes.
func takeBuffer(_ make: (OpaquePointer?) -> UnsafeMutablePointer<TF_Buffer>?) throws
  -> ArraySlice<UInt8>
{
  try withStatus { status in
    guard let buffer = make(status) else { return [] }
    defer { TF_DeleteBuffer(buffer) }
    return buffer.pointee.bytes[...]
  }
}
