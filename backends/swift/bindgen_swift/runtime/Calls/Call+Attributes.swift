// A value equal to `unless` is not sent. That is the default which TensorFlow fills in itself,
// and each attribute that is sent costs time.
extension Call {
  @inline(never)
  public func set(_ name: StaticString, bool: Bool, unless: Bool? = nil) {
    if bool != unless { workspace.request.set(Name(name), .bool(bool)) }
  }

  @inline(never)
  public func set(_ name: StaticString, int: Int, unless: Int? = nil) {
    if int != unless { workspace.request.set(Name(name), .int(int)) }
  }

  @inline(never)
  public func set(_ name: StaticString, type: DataType) {
    workspace.request.set(Name(name), .type(type))
  }

  @inline(never)
  public func set(_ name: StaticString, shape: TensorShape, unless: TensorShape? = nil) {
    if shape != unless { workspace.request.set(Name(name), .shape(shape)) }
  }

  @inline(never)
  public func set(_ name: StaticString, bools: [Bool], unless: [Bool]? = nil) {
    if bools != unless { workspace.request.set(Name(name), .bools(bools)) }
  }

  @inline(never)
  public func set(_ name: StaticString, ints: [Int], unless: [Int]? = nil) {
    if ints != unless { workspace.request.set(Name(name), .ints(ints)) }
  }

  @inline(never)
  public func set(_ name: StaticString, types: [DataType]?) {
    if let types { workspace.request.set(Name(name), .types(types)) }
  }

  @inline(never)
  public func set(_ name: StaticString, shapes: [TensorShape]?, unless: [TensorShape]? = nil) {
    if let shapes, shapes != unless { workspace.request.set(Name(name), .shapes(shapes)) }
  }

  @inline(never)
  public func set(_ name: StaticString, float: Float, unless: Float? = nil) {
    if float.bitPattern != unless?.bitPattern { workspace.request.set(Name(name), .float(float)) }
  }

  @inline(never)
  public func set(_ name: StaticString, floats: [Float], unless: [Float]? = nil) {
    guard floats.map(\.bitPattern) != unless?.map(\.bitPattern) else { return }
    workspace.request.set(Name(name), .floats(floats))
  }

  @inline(never)
  public func set(_ name: StaticString, string: any BytesConvertible, unless: ByteString? = nil) {
    let bytes = string.byteString
    if bytes != unless { workspace.request.set(Name(name), .string(bytes)) }
  }

  @inline(never)
  public func set(_ name: StaticString, option: some StringOption) {
    workspace.request.set(Name(name), .string(option.byteString))
  }

  /// `unless` is not optional here, where `.none` may be a case.
  @inline(never)
  public func set<Option: StringOption>(_ name: StaticString, option: Option, unless: Option) {
    // Strings of different bytes can be equal, as the two spellings of an accented letter are.
    if !option.rawValue.utf8.elementsEqual(unless.rawValue.utf8) { set(name, option: option) }
  }

  @inline(never)
  public func set(
    _ name: StaticString, strings: [any BytesConvertible], unless: [ByteString]? = nil
  ) {
    let bytes = strings.map { $0.byteString }
    if bytes != unless { workspace.request.set(Name(name), .strings(bytes)) }
  }

  @inline(never)
  public func set(_ name: StaticString, tensor: any TensorSource) {
    set(name) { .tensor(try tensor.makeTensor()) }
  }

  @inline(never)
  public func set(_ name: StaticString, tensors: [any TensorSource]) {
    set(name) { .tensors(try tensors.map { try $0.makeTensor() }) }
  }

  /// Sets the name under which a resource is shared. If it is empty, the resource is a new one.
  @inline(never)
  public func set(_ name: StaticString, resourceName: any BytesConvertible) {
    let bytes = resourceName.byteString
    if bytes.bytes.isEmpty {
      workspace.request.unnamedResource = Name(name)
    } else {
      workspace.request.set(Name(name), .string(bytes))
    }
  }

  @inline(never)
  public func set(_ name: StaticString, function: Function) {
    workspace.request.functionAttributes.append(
      FunctionAttribute(name: Name(name), functions: [function], isList: false))
  }

  @inline(never)
  public func set(_ name: StaticString, functions: [Function]) {
    workspace.request.functionAttributes.append(
      FunctionAttribute(name: Name(name), functions: functions, isList: true))
  }

  private func set(_ name: StaticString, making value: () throws -> AttributeValue) {
    do {
      let made = try value()
      workspace.request.set(Name(name), made)
    } catch {
      workspace.request.failure = workspace.request.failure ?? error
    }
  }
}
