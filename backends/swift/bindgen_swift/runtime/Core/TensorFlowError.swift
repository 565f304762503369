#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// A failure reported by TensorFlow, or caught by the SDK before TensorFlow saw it.
public struct TensorFlowError: LocalizedError, Hashable, CustomStringConvertible {
  public let code: Code
  public let message: String
  /// The op that failed, such as `MatMul`, if the failure belongs to one.
  public let op: String?

  public init(_ code: Code, _ message: String, op: String? = nil) {
    self.code = code
    self.message = message
    self.op = op
  }

  public var errorDescription: String? { description }

  public var description: String {
    guard let op else { return "\(code): \(message)" }
    return "\(op): \(code): \(message)"
  }
}

func invalidArgument(_ message: String) -> TensorFlowError {
  TensorFlowError(.invalidArgument, message)
}
