% if package.base:
import ${package.base}

% endif
<% clients = list(all.views.values()) %>\
% if all.has_underscores:
// swift-format-ignore: AlwaysUseLowerCamelCase, NoLeadingUnderscores
% endif
extension Models {
% for client in clients:
% if client is not clients[0]:

% endif
  /// The model `${client.model}`. Many threads may call it at once.
  public struct ${client.name}: Sendable {
    public let model: SavedModel

    /// Loads the model, and throws if it no longer fits this client.
    public init(path: String, options: RuntimeOptions? = nil) throws {
      model = try SavedModel(path: path, tags: ${client.tags}, options: options)
      try model.requireFit(
        client: "${client.name}",
        signatures: [
% for method in client.methods:
          ${method.key}: SavedModel.Signature(
            ${method.inputs},
            ${method.outputs}
          )${"," if len(client.methods) > 1 else ""}
% endfor
        ])
    }
% for method in client.methods:

% for line in method.doc:
    /// ${line}
% endfor
${method.header} {
${method.call}
${method.result}
    }
% endfor
  }
% for method in client.methods:

  /// What `${client.name}.${method.name.strip("`")}` returns.
  public struct ${method.result_type}: Sendable {
% for field in method.fields:
    /// ${field.doc}
    public let ${field.name}: ${field.type}
% endfor
  }
% endfor
% endfor
}
