/// What selects along one dimension: an `Int`, a range, or a `TensorSlice`.
public protocol TensorIndex: Sendable {
  var tensorSlice: TensorSlice { get }
}

/// The selections that Swift's ranges cannot spell. A negative position counts from the end.
public struct TensorSlice: TensorIndex {
  fileprivate enum Kind { case range, position, ellipsis, newAxis }

  fileprivate var kind = Kind.range
  fileprivate var start: Int?
  fileprivate var end: Int?
  fileprivate var step = 1

  public var tensorSlice: TensorSlice { self }
}

extension TensorIndex where Self == TensorSlice {
  /// The whole dimension.
  public static var all: TensorSlice { TensorSlice() }
  /// All the dimensions that no other index stands for.
  public static var ellipsis: TensorSlice { TensorSlice(kind: .ellipsis) }
  /// A new dimension of size 1.
  public static var newAxis: TensorSlice { TensorSlice(kind: .newAxis) }

  /// What NumPy writes as `start:end:step`.
  public static func stride(from start: Int? = nil, to end: Int? = nil, by step: Int = 1)
    -> TensorSlice
  {
    TensorSlice(start: start, end: end, step: step)
  }
}

extension Int: TensorIndex {
  public var tensorSlice: TensorSlice { TensorSlice(kind: .position, start: self, end: next) }

  /// The bound after this position. The last position has none.
  fileprivate var next: Int? { self == -1 || self == .max ? nil : self + 1 }
}

extension Range<Int>: TensorIndex {
  public var tensorSlice: TensorSlice { .stride(from: lowerBound, to: upperBound) }
}

extension ClosedRange<Int>: TensorIndex {
  public var tensorSlice: TensorSlice { .stride(from: lowerBound, to: upperBound.next) }
}

extension PartialRangeFrom<Int>: TensorIndex {
  public var tensorSlice: TensorSlice { .stride(from: lowerBound) }
}

extension PartialRangeUpTo<Int>: TensorIndex {
  public var tensorSlice: TensorSlice { .stride(to: upperBound) }
}

extension PartialRangeThrough<Int>: TensorIndex {
  public var tensorSlice: TensorSlice { .stride(to: upperBound.next) }
}

extension Tensor where Scalar: ValueScalar {
  /// Selects as NumPy does: `x[1..<3, 0]`, `x[.ellipsis, -1]` or `x[.stride(by: -1)]`.
  public subscript(indices: any TensorIndex...) -> Tensor {
    get throws {
      let slices = indices.map { $0.tensorSlice }
      guard slices.count < 32 else { throw invalidArgument("a subscript takes at most 31 indices") }
      func mask(_ isSet: (TensorSlice) -> Bool) -> Int {
        slices.indices.reduce(0) { isSet(slices[$1]) ? $0 | 1 << $1 : $0 }
      }
      func vector(_ value: (TensorSlice) -> Int?) throws -> TensorStorage {
        // No dimension is this long, and TensorFlow's arithmetic on a larger bound overflows.
        let bounded = slices.map { RuleValue.int(max(min(value($0) ?? 0, 1 << 61), -1 << 61)) }
        return try TensorStorage(bounded, as: .int64, shape: [slices.count]).inScope()
      }
      let call = try Call(
        "StridedSlice", on: storage, vector { $0.start }, vector { $0.end }, vector { $0.step })
      call.set("begin_mask", int: mask { $0.kind == .range && $0.start == nil }, unless: 0)
      call.set("end_mask", int: mask { $0.kind == .range && $0.end == nil }, unless: 0)
      call.set("ellipsis_mask", int: mask { $0.kind == .ellipsis }, unless: 0)
      call.set("new_axis_mask", int: mask { $0.kind == .newAxis }, unless: 0)
      call.set("shrink_axis_mask", int: mask { $0.kind == .position }, unless: 0)
      return try call.runForTensor()
    }
  }
}
