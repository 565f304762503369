extension Tensor where Scalar: ValueScalar {
  /// A tensor of zeros, or of `false` or empty strings.
  public static func zeros(_ shape: TensorShape) throws -> Tensor {
    try filled(shape, with: TensorStorage([.int(0)], as: Scalar.dataType, shape: []))
  }

  /// A tensor whose elements are all `value`.
  public static func full(_ shape: TensorShape, _ value: Scalar) throws -> Tensor {
    try filled(shape, with: Tensor(value).storage)
  }

  private static func filled(_ shape: TensorShape, with value: TensorStorage) throws -> Tensor {
    try Call("Fill", on: shape.asSizes(), value.inScope()).runForTensor()
  }
}

extension Tensor where Scalar: ValueScalar & ExpressibleByIntegerLiteral {
  /// A tensor of ones.
  public static func ones(_ shape: TensorShape) throws -> Tensor { try full(shape, 1) }
}

extension Tensor where Scalar: FloatingScalar {
  /// Numbers drawn evenly from 0 up to 1. The same `seed` gives the same numbers each time.
  public static func random(_ shape: TensorShape, seed: Int? = nil) throws -> Tensor {
    try draw(Call(seed == nil ? "RandomUniform" : "StatelessRandomUniform"), shape, seed)
  }

  /// Numbers from the standard normal distribution.
  public static func randomNormal(_ shape: TensorShape, seed: Int? = nil) throws -> Tensor {
    try draw(Call(seed == nil ? "RandomStandardNormal" : "StatelessRandomNormal"), shape, seed)
  }

  private static func draw(_ call: consuming Call, _ shape: TensorShape, _ seed: Int?) throws
    -> Tensor
  {
    call.input(storage: try shape.asSizes())
    if let seed { call.input(try [seed, 0].asInt64Tensor()) }
    call.set("dtype", type: Scalar.dataType)
    return try call.runForTensor()
  }
}

extension TensorShape {
  fileprivate func asSizes() throws -> TensorStorage {
    _ = try elementCount()
    return try asInt64Tensor().storage
  }
}
