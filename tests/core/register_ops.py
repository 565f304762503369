"""register_ops.py LIBRARY SPECS_JSON OUT: registers the ops, then saves the registry."""

import ctypes
import json
import sys
from pathlib import Path

library, specs, out = sys.argv[1:]
api = ctypes.CDLL(library)
api.TF_NewOpDefinitionBuilder.restype = api.TF_NewStatus.restype = ctypes.c_void_p
api.TF_GetAllOpList.restype = ctypes.POINTER(ctypes.c_size_t * 2)
adders = {
    "attrs": api.TF_OpDefinitionBuilderAddAttr,
    "inputs": api.TF_OpDefinitionBuilderAddInput,
    "outputs": api.TF_OpDefinitionBuilderAddOutput,
}
for name, spec in json.loads(Path(specs).read_text())["ops"].items():
    builder = ctypes.c_void_p(api.TF_NewOpDefinitionBuilder(name.encode()))
    for group, add in adders.items():
        for declaration in spec[group]:
            add(builder, declaration.encode())
    api.TF_RegisterOpDefinition(builder, ctypes.c_void_p(api.TF_NewStatus()))
Path(out).write_bytes(ctypes.string_at(*api.TF_GetAllOpList().contents))
