// Calls the model once, and then times more calls: client FOLDER CALLS.

import TFSDK

let calls = Int(CommandLine.arguments[2]) ?? 0
let model = try Models.Mlp(path: CommandLine.arguments[1])
let row = [Float](repeating: 1, count: 64)

func time(count: Int) throws -> Duration {
  try ContinuousClock().measure {
    for _ in 0..<count {
      _ = try model.servingDefault(x: Tensor(shape: [1, 64], scalars: row)).y.scalars
    }
  }
}

_ = try time(count: calls / 10 + 1)
if calls > 0 { print("call", try time(count: calls) / .nanoseconds(calls)) }
