${module.docstring}

from __future__ import annotations
% for block in module.import_blocks:

% for line in block:
${line}
% endfor
% endfor

__all__ = [
% for name in module.exports:
    "${name}",
% endfor
]
% for it in module.interfaces:


% if it.needs_format_guard:
# fmt: off
% endif
@dataclass(frozen=True)
class ${it.attrs_class}:
    """The attrs that a `${it.kernel_class}` is created with."""
% if it.fields:

% endif
% for field in it.fields:
    ${field}
% endfor


${it.kernel_header}
    ${it.kernel_docstring}

    @abstractmethod
    ${it.compute_header}
        ${it.compute_docstring}


${it.definition}


${it.register_header}
    """Registers a kernel for `${it.op.name}`, and the op itself if it is new.

    `kernel` is a class, or a function like its `compute` if there is no state. Give a
    type attr a dtype or several, and the kernel serves only those.
    """
    ${it.register_body}
% if it.needs_format_guard:
# fmt: on
% endif
% endfor
