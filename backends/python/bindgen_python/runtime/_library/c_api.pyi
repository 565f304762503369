# Each SDK gets this module from templates/c_api.py.mako.
LIBRARY_NAMES: tuple[str, ...]
MISSING_LIBRARY_HINT: str
PROTOTYPES: dict[str, tuple[str, ...]]
