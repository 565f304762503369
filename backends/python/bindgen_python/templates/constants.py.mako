"""Numbers that TensorFlow fixes, and the limits that every SDK shares."""

from enum import IntEnum

#: The TensorFlow that this package was made for, and the oldest that it runs on.
MADE_FOR = "${made_for}"
OLDEST = "${oldest}"

% for name, value in limits.items():
${name.upper()} = ${value}
% endfor

#: By op, a name that asks for a resource which dies with its last handle.
ANONYMOUS_NAMES: dict[str, str] = ${anonymous_names}


class Code(IntEnum):
    """TensorFlow's status codes."""

% for code in codes:
    ${code.name} = ${code.value}
% endfor
