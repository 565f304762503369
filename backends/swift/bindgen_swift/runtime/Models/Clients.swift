/// The namespace of the clients that `bindgen generate --model` writes.
public enum Models {}

extension SavedModel {
  /// Throws with every way in which the model does not fit what a client expects.
  public func requireFit(client: String, signatures expected: [String: Signature]) throws {
    let found = expected.sortedByKey.flatMap { key, signature in
      signatures[key].map { signature.differences(to: $0, key: key) }
        ?? ["the signature \(key.debugDescription) is gone"]
    }
    guard found.isEmpty else {
      throw TensorFlowError(
        .failedPrecondition,
        "the model in \(folder) does not fit the client \(client): \(found.joined(separator: "; "))"
      )
    }
  }
}

extension SavedModel.Signature {
  fileprivate func differences(to now: Self, key: String) -> [String] {
    typealias Ports = [String: SavedModel.TensorInfo]
    func compare(
      _ noun: String, _ old: Ports, _ new: Ports, fits: (TensorShape, TensorShape) -> Bool
    ) -> [String] {
      old.sortedByKey.compactMap { name, was in
        let subject = portSubject(noun, name, of: key)
        guard let now = new[name] else { return "\(subject) is gone" }
        guard now.dataType == was.dataType, now.layout == was.layout, fits(now.shape, was.shape)
        else { return "\(subject) is \(now), not \(was)" }
        return was.hasDefault && !now.hasDefault ? "\(subject) no longer has a default" : nil
      }
    }
    let added = now.inputs.sortedByKey.filter { inputs[$0.key] == nil && !$0.value.hasDefault }
    return compare("input", inputs, now.inputs) { $0.admitsAll(of: $1) }
      + compare("output", outputs, now.outputs) { $0.admits($1) }
      + added.map { "\(portSubject("input", $0.key, of: key)) is new and has no default" }
  }
}

extension TensorShape {
  fileprivate func admitsAll(of other: TensorShape) -> Bool {
    guard let dimensions else { return true }
    return other.dimensions?.elementsEqual(dimensions) { $0 == $1 || $1 < 0 } ?? false
  }
}
