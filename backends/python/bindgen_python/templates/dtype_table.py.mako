"""Each element type, with its family and size."""

from .element_type import ElementType, Kind


class DType(ElementType):
    """An element type. Its `value` is its number in TensorFlow's C API."""

% for name, value in members.items():
    ${name} = ${value}
% endfor
