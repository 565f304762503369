// TensorFlow adds a node with a malformed name or device, and then refuses to run any part of the
// graph. These checks refuse the node instead.

func requireNodeName(_ name: String) throws {
  guard isWord(name.prefix(1), or: "."), isWord(name[...], or: "._-/>") else {
    throw invalidArgument("\(name.debugDescription) is not a valid node name")
  }
}

/// Accepts names such as `/CPU:0` and `/job:localhost/replica:0/task:0/device:CPU:0`.
func requireDeviceName(_ device: String) throws {
  let parts = device.split(separator: "/", omittingEmptySubsequences: false)
  guard device == "/" || parts[0].isEmpty && parts.dropFirst().allSatisfy(isDevicePart) else {
    throw invalidArgument("\(device.debugDescription) is not a device name such as /device:CPU:0")
  }
}

private func isDevicePart(_ part: Substring) -> Bool {
  func isName(_ text: Substring) -> Bool {
    text == "*" || isWord(text, or: "_") && text.first?.isLetter == true
  }
  func isNumber(_ text: Substring) -> Bool {
    text == "*" || isWord(text, or: "") && Int32(text) != nil
  }

  let fields = part.split(separator: ":", omittingEmptySubsequences: false)
  switch (fields[0], fields.count) {
  case ("job", 2), ("device", 2): return isName(fields[1])
  case ("device", 3): return isName(fields[1]) && isNumber(fields[2])
  case ("replica", 2), ("task", 2), ("CPU", 2), ("cpu", 2), ("GPU", 2), ("gpu", 2):
    return isNumber(fields[1])
  default: return false
  }
}

func isWord(_ text: Substring, or punctuation: String) -> Bool {
  !text.isEmpty
    && text.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || punctuation.contains($0)) }
}
