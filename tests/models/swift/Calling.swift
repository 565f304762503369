import Foundation
import TFSDK

extension Checks {
  func calling() throws {
    try clientsMatchTensorFlowUnderConcurrentCalls()
    let odd = try Models.Odd(path: "\(exports)/odd")
    try oddKeysDefaultsAndInputsThatPassThrough(odd)
    try sparseAndRagged(odd)
    errorsNameTheSignatureAndTheInput(odd.model)
    try errorsGiveTheirCause()
  }

  private func clientsMatchTensorFlowUnderConcurrentCalls() throws {
    let image = try Models.Image(path: "\(exports)/image")
    let text = try Models.Text(path: "\(exports)/text")
    let hex = try examples.scalars.map { $0.bytes.map { String(format: "%02x", $0) }.joined() }
    equal(hex, to: "\(expected.text.examples)")
    equal(Array(text.model.signatures.keys), to: #"["serving_default"]"#)
    DispatchQueue.concurrentPerform(iterations: 200) { _ in
      do {
        try near(image.servingDefault(pixels: pixels).scores, expected.image.scores)
        let read = try text.servingDefault(examples: examples)
        try near(read.scores, expected.text.scores)
        equal(try read.class.scalars.map(\.description), to: "\(expected.text.class)")
      } catch {
        print(error)
      }
    }
  }

  private func oddKeysDefaultsAndInputsThatPassThrough(_ odd: Models.Odd) throws {
    let (key, row) = try (Tensor<ByteString>(["a"]), Tensor<Float>([[1, 2]]))
    for (scale, want) in [
      (nil, "[a] [2.0, 4.0] 2.0"), (try Tensor<Float>(5), "[a] [5.0, 10.0] 5.0"),
    ] {
      let out = try odd.servingDefault(class: key, input0: row, scale: scale)
      try equal(out.class.scalars, out.denseKernel.scalars, out.scale.scalar, to: want)
    }
    let constants = try odd.n2()
    try equal(constants.aB.scalar, constants.aB2.scalar, constants.empty.scalar, to: "1 2 3")
    try equal(odd.close(self_: Tensor<Double>([1, 2, 3])).count.scalar, to: "3")
    let stored = try Models.StoredDefault(path: "\(exports)/stored_default")
    let out = try stored.servingDefault(x: Tensor(2))
    try equal(
      out.y.scalar, out.words.flatValues.scalars, out.words.nestedRowSplits,
      to: "6.0 [a, b, c] [[0, 2, 3]]")
    try equal(stored.servingDefault(scale: Tensor(4), x: Tensor(2)).y.scalar, to: "8.0")
  }

  private func sparseAndRagged(_ odd: Models.Odd) throws {
    let sparse = try SparseTensor<Float>(
      indices: [[0, 1], [1, 2]], values: Tensor([3, 4]), denseShape: [2, 3])
    let out = try odd.sparse(x: sparse)
    try equal(
      out.sums.scalars, out.twice.indices, out.twice.values.scalars, out.twice.denseShape,
      to: "[3.0, 4.0] [[0, 1], [1, 2]] [6.0, 8.0] [2, 3]")
    let rows = try RaggedTensor<Int32>(
      flatValues: Tensor([1, 2, 3]), nestedRowSplits: [[0, 2, 2, 3]])
    for next in try [odd.ragged(x: rows).next, odd.narrow(x: rows).next] {
      try equal(next.flatValues.scalars, next.nestedRowSplits, to: "[2, 3, 4] [[0, 2, 2, 3]]")
    }
    fails(.invalidArgument, #"output "next""#, "is ragged int32 [?, ?], not dense int32") {
      try odd.model.run("ragged", ["x": rows]).tensor("next", of: Int32.self)
    }
  }

  private func errorsNameTheSignatureAndTheInput(_ model: SavedModel) {
    func refuses(
      _ key: String, _ words: String, line: Int = #line,
      _ inputs: () throws -> [String: any ModelValue]
    ) {
      fails(.invalidArgument, "signature \"\(key)\"", words, line: line) {
        try model.run(key, inputs())
      }
    }
    func sparse(_ column: Int, _ width: Int) throws -> [String: any ModelValue] {
      [
        "x": try SparseTensor<Float>(
          indices: [[0, column]], values: Tensor([1]), denseShape: [1, width])
      ]
    }
    func ragged(_ splits: [Int]...) throws -> [String: any ModelValue] {
      ["x": try RaggedTensor<Int32>(flatValues: Tensor([1]), nestedRowSplits: splits)]
    }
    let main = "serving_default"
    refuses(main, #"has no input "clas"; its inputs are ["class", "input:0""#) {
      ["clas": examples]
    }
    refuses(main, #"needs the input "input:0""#) { ["class": examples] }
    refuses(main, "the shape [?, 2], not [2, 8, 8, 3]") { ["class": examples, "input:0": pixels] }
    refuses(main, "must be float, not string") { ["class": examples, "input:0": examples] }
    refuses("sparse", "must be sparse, not dense") { ["x": pixels] }
    refuses("sparse", "do not fit together") { try sparse(3, 3) }
    refuses("sparse", "the shape [?, 3], not [1, 4]") { try sparse(1, 4) }
    refuses("ragged", "do not fit together") { try ragged([0, 2]) }
    refuses("ragged", "do not fit together") { try ragged([0, 2, 1]) }
    refuses("ragged", "1 lists of row splits") { try ragged() }
    fails(.notFound, #"no signature "serve""#, #""sparse""#) { try model.run("serve", [:]) }
  }

  private func errorsGiveTheirCause() throws {
    fails(
      .failedPrecondition, "does not fit the client Odd", #"the signature "ragged" is gone"#,
      #"the input "input:0" of the signature "serving_default" is float [?, 3], not float [?, 2]"#,
      #"the output "class" of the signature "serving_default" is int64 [?], not string [?]"#,
      #"the input "weights" of the signature "sparse" is new and has no default"#
    ) { try Models.Odd(path: "\(exports)/retrained") }
    let lost = try SavedModel(path: "\(exports)/lost")
    fails(.failedPrecondition, "Keras 3", "model.export") { try lost(["inputs": pixels]) }
    fails(.failedPrecondition, "Keras 3") { try lost.variables }
    fails(.notFound, "op SecretMul,", "loadOpLibrary") {
      try SavedModel(path: "\(exports)/unknown_op")
    }
  }
}
