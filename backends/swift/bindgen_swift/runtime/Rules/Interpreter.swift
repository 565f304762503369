/// Runs routines. Their ops go where a wrapper's would, and onto the tapes that are recording.
final class Interpreter {
  typealias Frame = UnsafeMutableBufferPointer<RuleValue>

  /// The nodes that a guard has added, for which the guarded node must wait.
  private(set) var checks: [Node] = []

  func run(_ routine: Routine, on arguments: [RuleValue]) throws -> RuleValue {
    try run(routine) { arguments[$0] }
  }

  private func run(_ routine: Routine, argument: (Int) -> RuleValue) throws -> RuleValue {
    try withUnsafeTemporaryAllocation(of: RuleValue.self, capacity: routine.slotCount + 1) {
      frame in
      frame.initialize(repeating: .null)
      defer { frame.deinitialize() }
      for index in routine.parameters.indices {
        frame[routine.parameters[index].slot] = argument(index)
      }
      return try run(routine.body, in: frame)
    }
  }

  private func run(_ block: Block, in frame: Frame) throws -> RuleValue {
    for step in block.steps { frame[step.target] = try run(step, in: frame) }
    return frame[block.result]
  }

  private func run(_ step: Step, in frame: Frame) throws -> RuleValue {
    let operands = step.operands
    switch step.action {
    case .apply(let callee):
      return try apply(callee, to: operands, in: frame)
    case .compute(.check):
      try check(frame[operands[0]], frame[operands[1]].text)
      return .null
    case .compute(let primitive):
      guard let primitive else {
        throw TensorFlowError(.unimplemented, "an add-on's rule needs a later version of the SDK")
      }
      return try primitive.apply(count: operands.count) { frame[operands[$0]] }
    case .constant(let memo):
      let (value, type) = (frame[operands[0]], try frame[operands[1]].dataType())
      if let last = memo.withLock({ $0 }), last.tensor.dataType == type, last.value.isSame(value) {
        return .tensor(try last.tensor.inScope())
      }
      let tensor = try TensorStorage(nested: value, as: type)
      memo.withLock { $0 = (value, tensor) }
      return .tensor(try tensor.inScope())
    case .invoke(let routine):
      return try run(routine) { frame[operands[$0]] }
    case .branch(let then, let otherwise):
      return try run(frame[operands[0]].isTrue ? then : otherwise, in: frame)
    case .each(let slots, let body):
      let lists = operands.map { frame[$0].items }
      let results = try (0..<(lists.map { $0.count }.min() ?? 0)).map { index in
        for (slot, list) in zip(slots, lists) { frame[slot] = list[index] }
        return try run(body, in: frame)
      }
      return .list(results)
    case .trace(let slot, let body):
      let types = try frame[operands[0]].items.map { try $0.storage().dataType }
      let function = try Function(inputTypes: types) { arguments in
        frame[slot] = .list(arguments.map { .tensor($0.storage) })
        return try run(body, in: frame).items.map { AnyTensor(storage: try $0.storage()) }
      }
      return .function(function)
    }
  }

  private func check(_ condition: RuleValue, _ message: String) throws {
    if case .tensor(let tensor) = condition {
      checks += try Checks.assert(tensor, message)
    } else if !condition.isTrue {
      throw invalidArgument(message)
    }
  }

  private func apply(_ callee: Step.Callee, to inputs: [Operand], in frame: Frame) throws
    -> RuleValue
  {
    let definition = try callee.definition.memo { try OpDefinition.named(callee.op.description) }
    let call = Call(named: callee.op)
    try fill(&call.workspace.request, callee, definition, inputs: inputs, in: frame)
    if definition.outputs.count == 1, !definition.outputs[0].isList {
      return .tensor(try call.runForStorage())
    }
    if definition.outputs.count == 1 { return .list(try call.runForAll().map(RuleValue.tensor)) }
    if definition.hasInputLists { try call.workspace.request.describeLists(definition) }
    let attributes = call.workspace.request.attributes
    let sizes = try definition.outputs.map { try definition.size(of: $0, given: attributes) }
    let outputs = try call.runForAll()
    return .list(
      sizes.indices.map { definition.outputs.value(at: $0, sizes: sizes) { .tensor(outputs[$0]) } })
  }

  private func fill(
    _ request: inout Request, _ callee: Step.Callee, _ definition: OpDefinition,
    inputs: [Operand], in frame: Frame
  ) throws {
    for index in 0..<min(inputs.count, definition.inputs.count) {
      let value = frame[inputs[index]]
      if definition.inputs[index].isList {
        for item in value.items { request.inputs.append(try item.storage()) }
        request.addArgument(definition.inputs[index], count: value.items.count)
      } else {
        request.inputs.append(try value.storage())
        request.arguments.append(.init(kind: .single))
      }
    }
    for (name, operand) in callee.attributes {
      let value = frame[operand]
      guard let attribute = definition.attribute(name) else {
        // An older library lacks the attribute, in the op being differentiated too.
        if value.isNull { continue }
        throw libraryLacks("\(callee.op) has no attribute \(name)", .invalidArgument)
      }
      guard attribute.kind == .function else {
        request.set(attribute.name, try value.attribute(attribute.kind, isList: attribute.isList))
        continue
      }
      let functions = try (attribute.isList ? value.items : [value]).map { try $0.function() }
      request.functionAttributes.append(
        FunctionAttribute(name: name, functions: functions, isList: attribute.isList))
    }
  }
}

extension Interpreter.Frame {
  fileprivate subscript(operand: Operand) -> RuleValue {
    switch operand {
    case .slot(let slot): self[slot]
    case .literal(let value): value
    }
  }
}

extension RuleValue {
  /// Unlike `equals`, this tells 0 from -0.
  fileprivate func isSame(_ other: RuleValue) -> Bool {
    switch (self, other) {
    case (.int(let left), .int(let right)): left == right
    case (.float(let left), .float(let right)): left.bitPattern == right.bitPattern
    case (.list(let left), .list(let right)): left.elementsEqual(right) { $0.isSame($1) }
    default: false
    }
  }
}
