# mypy: disable-error-code="deprecated"
% if namespace.path:
"""Further names for wrappers, from the endpoints under `${".".join(namespace.path)}`."""
% else:
"""A function for each op. It runs the op at once, or adds a node inside a graph."""
% endif
<% homes, blocks = namespace.homes(), namespace.import_blocks() %>\
% if homes:

from typing import TYPE_CHECKING

from ${namespace.runtime_module} import lazy_exports

if TYPE_CHECKING:
% for block in blocks:
% if block is not blocks[0]:

    # isort: split
% endif
% for line in block:
    ${line}
% endfor
% endfor
else:
    __getattr__, __dir__ = lazy_exports(
        __name__,
        {
% for name, home in homes:
            "${name}": "${home}",
% endfor
        },
    )

__all__ = [
% for name, _ in homes:
    "${name}",
% endfor
]
% endif
