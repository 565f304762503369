"""The largest input that bindgen takes. Each is far above real use."""

from bindgen.diagnostics import BindgenError, Location, error

MIB = 1 << 20
FILE_BYTES = 32 * MIB
YAML_BYTES = 16 * MIB
JSON_BYTES = 256 * MIB
MODEL_BYTES = 2048 * MIB  # a GraphDef holds its constants; protobuf stops at this size too
NESTING = 64
OPS = 50_000
MEMBERS_PER_OP = 1_000
NAME_LENGTH = 200
FORMULA_LENGTH = 10_000
TENSOR_BYTES = 1 * MIB
YAML_ALIASED_NODES = 100_000
YAML_ALIASED_TEXT = 4 * MIB


def file_too_large(path: str, limit: int) -> BindgenError:
    return exceeded(Location(path), "the file's size in bytes", limit)


def exceeded(location: Location, what: str, limit: int) -> BindgenError:
    return error(
        "limit",
        location,
        f"{what} is over the limit of {limit:,}",
        "check that this is the right file, or split it",
    )
