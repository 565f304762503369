// Squares the numbers below 10 and keeps the even results.

import TFSDK

let types: [DataType] = [.int64]
let shapes: [TensorShape] = [[]]
let two = try Tensor<Int64>(2)

let numbers = try Ops.rangeDataset(
  Tensor(0), stop: Tensor(10), step: Tensor(1), outputTypes: types, outputShapes: shapes)
let squares = try Ops.mapDataset(
  numbers,
  otherArguments: [],
  f: { (number: Tensor<Int64>) in [try Ops.square(number)] },
  outputTypes: types,
  outputShapes: shapes
)
let evenSquares = try Ops.filterDataset(
  squares,
  otherArguments: [],
  predicate: { (square: Tensor<Int64>) in [try Ops.equal(Ops.floorMod(square, two), Tensor(0))] },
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
