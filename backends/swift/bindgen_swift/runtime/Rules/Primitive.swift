/// What rules can do besides calling an op or making a constant.
enum Primitive: String {
  case list, flatten, item, slice, length, range, contains, product, not, equal, less
  case add, subtract, multiply, divide, split, join, dtype, dims, fail, check, call, pullback
  case isNone = "is_none"
  case isList = "is_list"
  case floorDivide = "floor_divide"
  case gradientTypes = "gradient_types"

  func apply(count: Int, _ argument: (Int) -> RuleValue) throws -> RuleValue {
    let first = count > 0 ? argument(0) : .null
    switch self {
    case .list: return .list((0..<count).map(argument))
    case .flatten: return .list(first.items.flatMap { $0.items })
    case .item: return try first.item(at: argument(1).int)
    case .slice: return first.slice(from: argument(1), to: argument(2))
    case .length: return .int(first.isList ? first.items.count : first.bytes.count)
    case .range: return .list((0..<max(first.int, 0)).map(RuleValue.int))
    case .contains: return .bool(first.items.contains(where: argument(1).equals))
    case .product: return .int(first.items.reduce(1) { $0 &* $1.int })
    case .isNone: return .bool(first.isNull)
    case .isList: return .bool(first.isList)
    case .not: return .bool(!first.isTrue)
    case .equal: return .bool(first.equals(argument(1)))
    case .less, .add, .subtract, .multiply, .divide, .floorDivide:
      return try arithmetic(first, argument(1))
    case .split: return .list(first.pieces(between: argument(1).bytes).map(RuleValue.string))
    case .join: return .string(first.items.flatMap { $0.bytes })
    case .dtype: return RuleValue(try first.storage().dataType)
    case .dims: return RuleValue(try first.storage().shape)
    case .fail: throw TensorFlowError(.unimplemented, first.text)
    case .check: return .null
    case .call, .pullback, .gradientTypes:
      let function = try first.function().requireDefinition()
      let inputs = try argument(1).items.map { try $0.storage() } + first.function().captures
      if self == .call { return .list(try function.recompute(on: inputs).map(RuleValue.tensor)) }
      let results =
        self == .pullback
        ? try function.pullback(on: inputs, seeds: argument(2).items) : try function.gradientTypes()
      return .list(Array(results.prefix(argument(1).items.count)))
    }
  }

  private func arithmetic(_ left: RuleValue, _ right: RuleValue) throws -> RuleValue {
    switch (left, right, self) {
    case (_, _, .divide): return .float(left.double / right.double)
    case (_, _, .floorDivide):
      guard right.int != 0 else { throw invalidArgument("a rule divides by zero") }
      let (quotient, remainder) = left.int.quotientAndRemainder(dividingBy: right.int)
      return .int(remainder != 0 && (remainder < 0) != (right.int < 0) ? quotient - 1 : quotient)
    case (.float, _, _), (_, .float, _):
      let (x, y) = (left.double, right.double)
      return self == .less
        ? .bool(x < y) : .float(self == .add ? x + y : self == .subtract ? x - y : x * y)
    default:
      let (x, y) = (left.int, right.int)
      return self == .less
        ? .bool(x < y) : .int(self == .add ? x &+ y : self == .subtract ? x &- y : x &* y)
    }
  }
}

extension RuleValue {
  /// The items of a list, or the bytes of a string.
  private var members: [RuleValue] { isList ? items : bytes.map { .string([$0]) } }

  fileprivate func item(at index: Int) throws -> RuleValue {
    let all = members
    guard (-all.count..<all.count).contains(index) else {
      throw invalidArgument("a rule asks for item \(index) of \(all.count)")
    }
    return all[index < 0 ? index + all.count : index]
  }

  fileprivate func slice(from start: RuleValue, to stop: RuleValue) -> RuleValue {
    let all = members
    func clamped(_ bound: Int) -> Int {
      bound < 0 ? max(bound + all.count, 0) : min(bound, all.count)
    }
    let lower = clamped(start.int)
    let chosen = all[lower..<max(lower, stop.isNull ? all.count : clamped(stop.int))]
    return isList ? .list(Array(chosen)) : .string(chosen.flatMap { $0.bytes })
  }

  fileprivate func pieces(between separator: [UInt8]) -> [[UInt8]] {
    guard !separator.isEmpty else { return bytes.map { [$0] } }
    var pieces: [[UInt8]] = [[]]
    var rest = bytes[...]
    while !rest.isEmpty {
      if rest.starts(with: separator) {
        rest.removeFirst(separator.count)
        pieces.append([])
      } else {
        pieces[pieces.count - 1].append(rest.removeFirst())
      }
    }
    return pieces
  }
}
