% if package.base:
import ${package.base}

% endif
% for place, (namespace, members) in enumerate(extensions.items()):
% if place:

% endif
extension ${namespace} {
% for index, (view, function) in enumerate(members):
% if index:

% endif
% if function.has_underscore:
  // swift-format-ignore: AlwaysUseLowerCamelCase
% endif
${function.doc}
% for attribute in function.attributes:
  ${attribute}
% endfor
${function.signature} {
% for statement in function.body:
${statement}
% endfor
  }
% endfor
}
% endfor
% for view in with_enums:

extension ${options_home} {
  /// The enums of the op `${view.op.name}`.
  public enum ${view.options_name} {
% for index, enum in enumerate(view.enums):
% if index:

% endif
% if enum.has_underscore:
    // swift-format-ignore: AlwaysUseLowerCamelCase
% endif
    /// The values that the attribute `${enum.wire_name}` allows.
    ${enum.declaration} {
% for case in enum.cases.values():
      case ${case.name} = ${case.raw_value}
% endfor
% if not enum.is_text:

      public var byteString: ByteString {
        switch self {
% for case in enum.cases.values():
        case .${case.name}: ${case.exact_bytes}
% endfor
        }
      }
% endif
    }
% endfor
  }
}
% endfor
