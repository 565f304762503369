// Does what tests/models/tool.py does. `check EXPORTS SCRATCH` runs the checks of this folder.

import Foundation
import TFSDK

let (command, folder) = (CommandLine.arguments[1], CommandLine.arguments[2])
if command == "check" {
  let checks = try Checks(exports: folder, scratch: CommandLine.arguments[3])
  try checks.calling()
  try checks.saving()
  print("done")
} else if command == "slope" {
  let model = try SavedModel(path: folder)
  let variables = Array(try model.trainableVariables().values)
  func slope() throws -> Tensor<Float> {
    try valueWithGradient(at: variables) {
      try model.run(CommandLine.arguments[3], ["x": Tensor<Float>(3)]).tensor("y", of: Float.self)
    }
    .gradients[0].asTensor()
  }
  let traced = try Function(inputTypes: []) { _ in [try slope()] }
  print(try slope().scalar, try traced()[0].typed(as: Float.self).scalar)
} else if command == "serve" {
  let w = try Variable(Tensor<Float>(0))
  try restoreCheckpoint(prefix: "\(folder)/c", ["w": w])
  let outputs = try SavedModel(path: "\(folder)/model").run(
    "serving_default", ["x": Tensor<Float>([2])])
  print(try String(format: "%.2f %.2f", w.value.scalar, outputs.tensor("y", of: Float.self).scalar))
} else {
  let (w, one) = try (Variable(Tensor(Float(CommandLine.arguments[3]) ?? .nan)), Tensor<Float>(1))
  let line = try Function(shapes: [[-1]]) { (x: Tensor<Float>) in [try x * w.value - one] }
  try saveCheckpoint(prefix: "\(folder)/c", ["w": w])
  let signature = FunctionSignature(line, inputs: ["x"], outputs: ["y"])
  try saveModel(at: "\(folder)/model", signatures: ["serving_default": signature])
}
