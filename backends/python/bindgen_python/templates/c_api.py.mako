"""Where to find TensorFlow's C library, and the types of the functions in use."""

LIBRARY_NAMES: tuple[str, ...] = (
% for name in library_names:
    "${name}",
% endfor
)
MISSING_LIBRARY_HINT = ${hint}

#: The result type, then the parameter types.
PROTOTYPES: dict[str, tuple[str, ...]] = {
% for prototype in prototypes:
    ${prototype},
% endfor
}
