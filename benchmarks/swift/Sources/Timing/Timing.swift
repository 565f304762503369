public let calls = Int(CommandLine.arguments.last ?? "") ?? 1

/// Prints the nanoseconds that one call takes, after a tenth as many calls to warm up.
@inlinable
public func report<Result>(_ name: String, _ call: () throws -> Result) rethrows {
  for _ in 0...calls / 10 { _ = try call() }
  let time = try ContinuousClock().measure { for _ in 0..<calls { _ = try call() } }
  print(name, time / .nanoseconds(calls))
}

/// The same as the median of bursts that last about 20 ms, or as one run if that takes seconds.
public func reportMedian(_ name: String, _ call: () throws -> Any) throws {
  func time(_ count: Int) throws -> Double {
    try ContinuousClock().measure { for _ in 0..<count { _ = try call() } } / .nanoseconds(count)
  }
  let first = try time(1)
  guard first < 5e9 else { return print(name, first) }
  let count = try max(1, Int(2e7 / min(time(1), time(1), time(1))))
  print(name, try (0..<11).map { _ in try time(count) }.sorted()[5])
}
