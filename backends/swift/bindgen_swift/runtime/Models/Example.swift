/// The features of a `tf.Example`, which many models take.
public struct Example: Hashable, Sendable, ExpressibleByDictionaryLiteral {
  public enum Feature: Hashable, Sendable {
    case bytes([ByteString])
    case floats([Float])
    case integers([Int64])

    /// Texts, as their UTF-8 bytes.
    public static func strings(_ texts: [String]) -> Self { .bytes(texts.map { ByteString($0) }) }
  }

  public var features: [String: Feature]

  public init(_ features: [String: Feature]) { self.features = features }

  public init(dictionaryLiteral features: (String, Feature)...) {
    self.features = Dictionary(features) { _, last in last }
  }

  /// The message, as an element for a string tensor.
  public var serialized: ByteString {
    var example = ProtoWriter()
    example.write(Field.Example.features) { all in
      for (key, feature) in features.sortedByKey {
        all.write(Field.Features.feature, key: key, value: feature.write)
      }
    }
    return ByteString(bytes: example.bytes)
  }
}

extension Example.Feature {
  /// An empty list becomes a feature of no kind, which fits every dtype.
  fileprivate func write(to feature: inout ProtoWriter) {
    switch self {
    case .bytes(let values) where !values.isEmpty:
      feature.write(Field.Feature.bytesList) { list in
        for value in values { list.write(Field.BytesList.value, bytes: value.bytes) }
      }
    case .floats(let values) where !values.isEmpty:
      let packed = values.map(\.bitPattern.littleEndian).withUnsafeBytes { Array($0) }
      feature.write(Field.Feature.floatList) { $0.write(Field.FloatList.value, bytes: packed) }
    case .integers(let values) where !values.isEmpty:
      var packed = ProtoWriter()
      for value in values { packed.append(varint: UInt64(bitPattern: value)) }
      feature.write(Field.Feature.int64List) {
        $0.write(Field.Int64List.value, bytes: packed.bytes)
      }
    default:
      break
    }
  }
}

extension ProtoWriter {
  /// Writes one entry of a map from strings to messages.
  mutating func write(_ field: UInt64, key: String, value: (inout ProtoWriter) throws -> Void)
    rethrows
  {
    var message = ProtoWriter()
    try value(&message)
    write(field, key: key, bytes: message.bytes)
  }

  mutating func write(_ field: UInt64, key: String, bytes value: [UInt8]) {
    write(field) { entry in
      entry.write(Field.FeatureEntry.key, bytes: key.utf8)
      entry.write(Field.FeatureEntry.value, bytes: value)
    }
  }
}

extension Dictionary where Key == String {
  /// In the order of the keys' bytes, which the other SDKs use too.
  var sortedByKey: [Element] { sorted { $0.key.utf8.lexicographicallyPrecedes($1.key.utf8) } }
}
