/// A TensorFlow string: any bytes, NUL included, in no particular encoding.
public struct ByteString: Hashable, ExpressibleByStringInterpolation, CustomStringConvertible {
  public var bytes: [UInt8]

  public init(bytes: some Sequence<UInt8>) { self.bytes = Array(bytes) }

  /// The UTF-8 bytes of `text`.
  public init(_ text: String) { bytes = text.isEmpty ? [] : Array(text.utf8) }

  public init(stringLiteral text: String) { self.init(text) }

  /// The bytes read as UTF-8, with U+FFFD in place of any that are not valid.
  public var description: String { String(decoding: bytes, as: UTF8.self) }
}

/// What a string attribute accepts: a `String`, a `ByteString` or a `[UInt8]`.
public protocol BytesConvertible: Sendable {
  var byteString: ByteString { get }
}

extension ByteString: BytesConvertible {
  public var byteString: ByteString { self }
}

extension String: BytesConvertible {
  public var byteString: ByteString { ByteString(self) }
}

extension [UInt8]: BytesConvertible {
  public var byteString: ByteString { ByteString(bytes: self) }
}

/// An enum of the values that a string attribute allows.
public protocol StringOption: BytesConvertible, CaseIterable {
  var rawValue: String { get }
}

extension StringOption {
  public var byteString: ByteString { ByteString(rawValue) }
}
