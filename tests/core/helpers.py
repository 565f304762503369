from pathlib import Path

import pytest

import bindgen
from bindgen.model.json import encode_model

TOY = Path(__file__).parent / "toy"
TOY_TARGET = {"backends": {"toy": TOY}, "targets": "toy"}
TOY_FLAGS = ["--backend", f"toy={TOY}", "--target", "toy"]

SCALE = """\
op {
  name: "Scale"
  input_arg { name: "x" type_attr: "T" }
  input_arg { name: "by" type: DT_FLOAT }
  output_arg { name: "y" type_attr: "T" }
  attr { name: "T" type: "type" allowed_values { list { type: DT_FLOAT type: DT_INT32 } } }
  attr { name: "times" type: "int" default_value { i: 2 } has_minimum: true minimum: 1 }
  attr { name: "mode" type: "string" allowed_values { list { s: "fast" s: "exact" } } }
}
"""


def write(path, content):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def op_list(*names):
    return "".join(f'op {{ name: "{name}" }}\n' for name in names)


def load_op(layer=None, ops=SCALE, layer_name="layer.pbtxt"):
    """The first op of `ops`, under one layer."""
    layers = [] if layer is None else [write(layer_name, layer)]
    return bindgen.load(ops=write("ops.pbtxt", ops), api_defs=layers).ops[0]


def errors_of(function, *args, **kwargs):
    with pytest.raises(bindgen.BindgenError) as raised:
        function(*args, **kwargs)
    return [found for found in raised.value.diagnostics if found.severity == "error"]


def only_error(function, *args, **kwargs):
    (found,) = errors_of(function, *args, **kwargs)
    return found


def model_text(**arguments):
    return encode_model(bindgen.load(**arguments).ops)


def tree(folder):
    files = sorted(path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}
