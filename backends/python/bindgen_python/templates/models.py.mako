"""A typed client for each SavedModel that this package was generated for."""
% if module.clients:

from __future__ import annotations

from dataclasses import dataclass

${module.runtime_import}

${module.exports}
% endif
% for client in module.clients:
% for method in client.methods:


@dataclass(frozen=True, slots=True, kw_only=True)
class ${method.result_class}:
    """The outputs of a signature."""
% if method.fields:

% endif
% for field in method.fields:
    ${field.name}: ${field.type}
% endfor
% endfor


class ${client.name}(ModelClient):
    ${client.docstring}

    ${client.tags}
    ${client.signatures}
% for method in client.methods:

    ${method.header}
        ${method.docstring}
        ${method.call}
        ${method.result}
% endfor
% endfor
