<%def name="exemption(kernel)">\
% if kernel.has_underscore:
// swift-format-ignore: AlwaysUseLowerCamelCase
% endif
</%def>\
% if package.base:
@_spi(Generated) import ${package.base}

% endif
% for place, kernel in enumerate(kernels):
<% interface = kernel.interface %>\
% if place:

% endif
% if interface:
${exemption(kernel)}\
/// A kernel of the op `${kernel.op.name}`. An instance holds its state until TensorFlow releases it.
public protocol ${interface.protocol}: Sendable {
% for declaration in interface.associated_types:
  associatedtype ${declaration}
% endfor
% if interface.associated_types:

% endif
  /// Called for each node, and once for all the eager calls that have the same attributes.
${interface.initializer}

  /// Called from any thread, and from several at once.
${interface.compute}
}

${exemption(kernel)}\
extension KernelDefinition {
  /// The op `${kernel.op.name}`.
  public static let ${interface.member}: KernelDefinition = KernelDefinition(
    ${",\n    ".join(interface.definition)}
  )
}

${exemption(kernel)}\
extension Kernels {
% for index, registrar in enumerate(interface.registrars):
% if index:

% endif
  /// Registers the op `${kernel.op.name}`, unless it is known, and ${registrar.doc}.
${registrar.signature} {
    try register(.${interface.member}, device: device, types: ${registrar.types}) { attributes in
% for statement in registrar.create:
${statement}
% endfor
      return { context in
% for statement in registrar.compute:
${statement}
% endfor
      }
    }
  }
% endfor
}
% else:
${exemption(kernel)}\
extension Kernels {
  /// The op `${kernel.op.name}` cannot have a kernel in Swift.
  @available(*, unavailable, message: ${kernel.obstacle})
  public static func ${kernel.register}(_ kernel: Any, device: String = "CPU") throws {}
}
% endif
% endfor
