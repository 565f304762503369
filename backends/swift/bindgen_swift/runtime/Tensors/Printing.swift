extension Tensor: CustomStringConvertible {
  public var description: String { "Tensor<\(Scalar.self)>(\(storage.summary))" }
}

extension AnyTensor: CustomStringConvertible {
  public var description: String { "AnyTensor(\(dataType), \(storage.summary))" }
}

extension TensorStorage {
  fileprivate var summary: String {
    if let name { return "name: \(name), shape: \(shape)" }
    let values = try? dataType.valueScalar?.preview(of: self)
    return "shape: \(shape)\(values.map { ", scalars: \($0)" } ?? "")"
  }
}

extension ValueScalar {
  fileprivate static func preview(of storage: TensorStorage) throws -> String {
    let tensor = Tensor<Self>(storage: storage)
    guard dataType == .string else {
      return try tensor.withUnsafeScalars { scalars in
        nested(storage.shape) { "\(scalars[$0])" }
      }
    }
    let strings = try tensor.scalars
    return nested(storage.shape) { "\(strings[$0])".debugDescription }
  }
}

/// Of a large tensor, this shows the ends of each dimension, and stops after so many elements.
private func nested(_ shape: TensorShape, element: (Int) -> String) -> String {
  let (limit, edge) = (100, 3)
  let dimensions = shape.dimensions ?? []
  let isLarge = dimensions.reduce(1) { $0 * max($1, 1) } > limit
  var room = 4 * limit

  func text(_ sizes: ArraySlice<Int>, at offset: Int) -> String {
    guard let size = sizes.first else { return element(offset) }
    var items: [String] = []
    var index = 0
    while index < size {
      if room <= 0 || isLarge && index == edge && size > 2 * edge {
        items.append("...")
        index = room <= 0 ? size : size - edge
      } else {
        items.append(text(sizes.dropFirst(), at: offset * size + index))
        index += 1
        room -= 1
      }
    }
    return "[\(items.joined(separator: ", "))]"
  }
  return text(dimensions[...], at: 0)
}
