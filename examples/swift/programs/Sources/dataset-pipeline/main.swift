// Squares the numbers below 10 and keeps the even results.

import TFSDK

let types: [DataType] = [.int64]
let shapes: [TensorShape] = [[]]

let numbers = try Ops.rangeDataset(0, stop: 10, step: 1, outputTypes: types, outputShapes: shapes)
let squares = try Ops.mapDataset(numbers, otherArguments: []) { (number: Tensor<Int64>) in
  [try number * number]
}
let evenSquares = try Ops.filterDataset(
  squares,
  otherArguments: [],
  predicate: { (square: Tensor<Int64>) in [try square % 2 .== 0] },
  outputTypes: types,
  outputShapes: shapes
)

let iterator = try Ops.anonymousIteratorV3(outputTypes: types, outputShapes: shapes)
try Ops.makeIterator(evenSquares, iterator: iterator)
do {
  while true {
    let element = try Ops.iteratorGetNext(iterator, outputTypes: types, outputShapes: shapes)
    print(try element[0].typed(as: Int64.self).scalar)
  }
} catch let error as TensorFlowError where error.code == .outOfRange {
  print("end")
}
