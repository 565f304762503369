/// A rule after lowering: steps that each set one slot.
final class Routine: Sendable {
  enum Source: String { case argument, input, output, attr, gradient, wanted }

  struct Parameter {
    let slot: Int
    let source: Source
    let position: Int
  }

  let slotCount: Int
  let parameters: [Parameter]
  let body: Block

  init(_ fields: [RuleValue], in book: Rulebook) {
    let fields = fields.isEmpty ? [.int(0), .null, .list([.null, .list([.null])])] : fields
    slotCount = fields[0].int
    parameters = fields[1].items.map { $0.items }.map {
      Parameter(
        slot: $0[0].int, source: Source(rawValue: $0[1].text) ?? .argument, position: $0[2].int)
    }
    body = Block(fields[2], in: book)
  }

  func callAsFunction(_ arguments: RuleValue...) throws -> RuleValue {
    try Interpreter().run(self, on: arguments)
  }
}

enum Operand: Sendable {
  case slot(Int)
  case literal(RuleValue)

  init(_ value: RuleValue) { self = value.isList ? .literal(value.items[0]) : .slot(value.int) }
}

final class Block: Sendable {
  let steps: [Step]
  let result: Operand

  init(_ value: RuleValue, in book: Rulebook) {
    steps = value.items[0].items.map { Step($0.items, in: book) }
    result = Operand(value.items[1])
  }
}

final class Step: Sendable {
  enum Action {
    case apply(Callee)
    case compute(Primitive?)
    /// With the value and type that it last had, since a rule mostly asks for the same again.
    case constant(Locked<(value: RuleValue, tensor: TensorStorage)?>)
    case invoke(Routine)
    case branch(then: Block, otherwise: Block)
    case each(items: [Int], Block)
    case trace(arguments: Int, Block)
  }

  final class Callee: Sendable {
    let op: Name
    let attributes: [(name: Name, value: Operand)]
    let definition = Locked<OpDefinition?>(nil)

    init(_ op: RuleValue, attributes: RuleValue) {
      self.op = Name(copying: op.text)
      self.attributes = attributes.items.map {
        (Name(copying: $0.items[0].text), Operand($0.items[1]))
      }
    }
  }

  let target: Int
  let action: Action
  let operands: [Operand]

  init(_ fields: [RuleValue], in book: Rulebook) {
    target = fields[1].int
    var operands = fields[3].items
    switch fields[0].text {
    case "apply":
      action = .apply(Callee(fields[2], attributes: fields[4]))
    case "invoke":
      action = .invoke(book.routine(fields[2].text))
    case "branch":
      action = .branch(then: Block(fields[3], in: book), otherwise: Block(fields[4], in: book))
      operands = [fields[2]]
    case "each":
      action = .each(items: fields[2].ints, Block(fields[4], in: book))
    case "trace":
      action = .trace(arguments: fields[2].int, Block(fields[4], in: book))
      operands = [fields[3]]
    default:
      let word = fields[2].text
      action = word == "constant" ? .constant(Locked(nil)) : .compute(Primitive(rawValue: word))
    }
    self.operands = operands.map(Operand.init)
  }
}
