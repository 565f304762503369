// The words of requests and answers.

func number(_ word: String) -> Int { numbers(word)[0] }

func numbers(_ word: String) -> [Int] {
  word.split { !$0.isNumber && $0 != "-" }.compactMap { Int($0) }
}

func bracket(_ words: [String]) -> String { "[\(words.joined(separator: ","))]" }

private let hexDigits = Array("0123456789abcdef".utf8)

func bytes(_ word: String) -> [UInt8] {
  let digits = Array(word.utf8)
  var content: [UInt8] = []
  func value(_ digit: UInt8) -> UInt8 { digit & 15 + (digit >> 6) * 9 }
  while 2 * content.count + 1 < digits.count {
    let start = 2 * content.count + 1
    content.append(value(digits[start]) << 4 | value(digits[start + 1]))
  }
  return content
}

func hex(_ content: [UInt8]) -> String {
  var digits = Array("x".utf8)
  for byte in content {
    digits.append(hexDigits[Int(byte >> 4)])
    digits.append(hexDigits[Int(byte & 15)])
  }
  return String(decoding: digits, as: UTF8.self)
}
