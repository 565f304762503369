public let calls = Int(CommandLine.arguments.last ?? "") ?? 1

/// Prints the nanoseconds that one call takes, after a tenth as many calls to warm up.
@inlinable
public func report<Result>(_ name: String, _ call: () throws -> Result) rethrows {
  for _ in 0...calls / 10 { _ = try call() }
  let time = try ContinuousClock().measure { for _ in 0..<calls { _ = try call() } }
  print(name, time / .nanoseconds(calls))
}
