from __future__ import annotations

% if module.standard_imports:
% for line in module.standard_imports:
${line}
% endfor

% endif
${module.runtime_import}
% for wrapper in module.wrappers:
% if wrapper.result_class or wrapper is not module.wrappers[0]:

% endif

% if wrapper.needs_format_guard:
# fmt: off
% endif
% if wrapper.result_class:
class ${wrapper.result_class}(NamedTuple):
    """The outputs of `${wrapper.functions[0].name}`."""

% for field in wrapper.fields:
% if field.hides_method:
    ${field.name}: ${field.type}  # type: ignore[assignment, unused-ignore]
% else:
    ${field.name}: ${field.type}
% endif
% endfor


% endif
% for constant in wrapper.constants:
${constant}
% endfor
% for function in wrapper.functions:


% if function.decorator:
${function.decorator}
% endif
${function.header}
    ${wrapper.docstring}
    ${wrapper.body}
% endfor
% if wrapper.needs_format_guard:
# fmt: on
% endif
% endfor
