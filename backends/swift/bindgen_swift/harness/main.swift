#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

func reply(_ words: () throws -> [String]) {
  do {
    print((["ok"] + (try words())).joined(separator: " "))
  } catch {
    print("error", "\(error)".split(whereSeparator: \.isNewline).joined(separator: " "))
  }
  fflush(nil)
}

let driver = Driver()
reply {
  _ = try Graph()  // loads TensorFlow
  return []
}
while let line = readLine() {
  let words = line.utf8.split(separator: UInt8(ascii: " ")).map { String(Substring($0)) }
  reply { try driver.answer(words[0], Array(words.dropFirst())) }
}
