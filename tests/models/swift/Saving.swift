import Foundation
import TFSDK

extension Checks {
  func saving() throws {
    try aModelWithoutTagsKeepsItsRefsThroughASave()
    try aKerasExportIsFineTunedAndSavedOverItself()
    try tablesAndAssetsSurviveFineTuning()
    try aCheckpointIsRestoredWholeOrNotAtAll()
  }

  private func aModelWithoutTagsKeepsItsRefsThroughASave() throws {
    let legacy = try Models.Legacy(path: "\(exports)/legacy")
    try equal(legacy.servingDefault(x: Tensor(2)).total.scalar, to: "3.0")
    fails(.unimplemented, "total is a ref") { try legacy.model.variables }
    try legacy.model.save(at: "\(scratch)/new/legacy")
    let again = try Models.Legacy(path: "\(scratch)/new/legacy")
    try equal(again.servingDefault(x: Tensor(2)).total.scalar, to: "5.0")
  }

  private func aKerasExportIsFineTunedAndSavedOverItself() throws {
    let folder = try copied("image")
    let (image, other) = try (Models.Image(path: folder), Models.Image(path: folder))
    let variables = try image.model.trainableVariables().sorted { $0.key < $1.key }
    try equal(variables.count, other.model.variables["norm/moving_mean"]?.shape ?? [], to: "6 [4]")
    let (_, gradients) = try valueWithGradient(at: variables.map(\.value)) {
      let scores = try image.servingDefault(pixels: pixels).scores
      return try scores * scores
    }
    for ((name, variable), gradient) in zip(variables, gradients) {
      try near(gradient.asTensor(), [expected.image.gradients[name] ?? []])
      try variable.assignSub(gradient.asTensor() * Tensor<Float>(0.01))
    }

    let tuned = try image.serve(pixels: pixels).scores.scalars
    equal(abs(tuned[0] - expected.image.scores[0][0]) > 1e-4, to: "true")
    try near(other.serve(pixels: pixels).scores, expected.image.scores)
    try Data().write(to: URL(filePath: "\(folder)/notes"))
    try image.model.save(at: folder)
    equal(FileManager.default.fileExists(atPath: "\(folder)/notes"), to: "true")
    try near(Models.Image(path: folder).serve(pixels: pixels).scores, [tuned])

    let function = try Function(shapes: [[-1, 8, 8, 3]]) { (x: Tensor<Float>) in
      [try image.serve(pixels: x).scores]
    }
    let signature = FunctionSignature(function, inputs: ["x"], outputs: ["y"])
    try saveModel(at: folder, signatures: ["f": signature], variables: image.model.variables)
    let rebuilt = try SavedModel(path: folder)
    try near(rebuilt.run("f", ["x": pixels]).tensor("y"), [tuned])
    try equal(rebuilt.variables["head/bias"]?.shape ?? [], to: "[3]")
  }

  private func tablesAndAssetsSurviveFineTuning() throws {
    let (source, target) = (try copied("text"), "\(scratch)/tuned")
    let text = try Models.Text(path: source)
    try equal(Array(text.model.variables.keys), to: #"["embedding"]"#)
    try near(text.servingDefault(examples: examples).scores, expected.text.scores)
    let values = try Tensor(shape: [5, 2], scalars: (0..<10).map { Float($0) })
    try text.model.trainableVariables()["embedding"]?.assign(values)
    try text.model.save(at: target)
    try FileManager.default.removeItem(atPath: source)
    fails(.notFound, "words.txt is gone") { try text.model.save(at: target) }
    let function = try Function { (x: Tensor<ByteString>) in
      [try text.servingDefault(examples: x).scores]
    }
    fails(.unimplemented, "only variables and plain values") {
      try saveModel(
        at: target, signatures: ["f": FunctionSignature(function, inputs: ["x"], outputs: ["y"])])
    }
    let scores = try Models.Text(path: target).servingDefault(examples: examples).scores.scalars
    equal(scores[..<2], to: "[72.5, 80.0]")

    try FileManager.default.createDirectory(
      atPath: "\(scratch)/site/assets", withIntermediateDirectories: true)
    fails(.failedPrecondition, "would replace its assets") {
      try text.model.save(at: "\(scratch)/site")
    }
  }

  private func aCheckpointIsRestoredWholeOrNotAtAll() throws {
    let w = try Variable(Tensor<Float>([[0, 0], [0, 0]]))
    let (step, again) = try (Variable(Tensor<Int64>(0)), Variable(Tensor<Int64>(0)))
    func restore(_ name: String, _ variable: any AnyVariable) throws {
      try restoreCheckpoint(prefix: "\(exports)/objects", ["w": w, name: variable])
    }
    fails(.notFound, #"has no variable "zero""#) { try restore("zero", step) }
    fails(.invalidArgument, #""step""#, "float") { try restore("step", Variable(Tensor<Float>(0))) }
    fails(.invalidArgument, "not [1]") { try restore("step", Variable(Tensor<Int64>([0]))) }
    try equal(w.value.scalars, to: "[0.0, 0.0, 0.0, 0.0]")
    try restore("step", step)
    try equal(w.value.scalars, step.value.scalar, to: "[1.0, 2.0, 3.0, 4.0] 7")

    let prefix = "\(scratch)/run[1]/c*"
    for _ in 0..<2 { try saveCheckpoint(prefix: prefix, ["step": step]) }
    try restoreCheckpoint(prefix: prefix, ["step": again])
    try equal(again.value.scalar, to: "7")
    fails(.invalidArgument, "needs variables") { try saveCheckpoint(prefix: prefix, [:]) }
    fails(.invalidArgument, "file's name") { try saveCheckpoint(prefix: "\(prefix)/", [:]) }
  }
}
