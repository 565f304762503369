// Calls the model that examples/make_saved_model.py writes.

import TFSDK

guard CommandLine.arguments.count == 2 else {
  throw TensorFlowError(.invalidArgument, "usage: saved-model FOLDER")
}

let model = try SavedModel(path: CommandLine.arguments[1])
let outputs = try model(["x": Tensor<Float>([[1, 2], [-1, 0]])])
print("y =", try outputs["y"]!.typed(as: Float.self).scalars)
print("best =", try outputs["best"]!.typed(as: Int64.self).scalars)
