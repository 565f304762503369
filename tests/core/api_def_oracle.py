"""Asks TensorFlow to merge. Given a JSON list of [OP_LIST, LAYER...], prints the merged ApiDefs.

It runs as a program, and uses nothing of bindgen.
"""

import json
import sys
from pathlib import Path

from google.protobuf import text_format
from tensorflow.core.framework import api_def_pb2, op_def_pb2
from tensorflow.python.client import pywrap_tf_session as c_api


def merged(ops_path, layers):
    op_list = text_format.Parse(Path(ops_path).read_text(), op_def_pb2.OpList())
    api_def_map = c_api.TF_NewApiDefMap(c_api.TF_NewBufferFromString(op_list.SerializeToString()))
    for layer in map(Path, layers):
        for file in sorted(layer.glob("*.pbtxt")) if layer.is_dir() else [layer]:
            text = file.read_bytes()
            c_api.TF_ApiDefMapPut(api_def_map, text, len(text))
    for op in op_list.op:
        buffer = c_api.TF_ApiDefMapGet(api_def_map, op.name, len(op.name))
        yield op.name, as_json(api_def_pb2.ApiDef.FromString(c_api.TF_GetBuffer(buffer)))


def as_json(api_def):
    def members(entries):
        return [[entry.name, entry.rename_to, entry.description] for entry in entries]

    return {
        "visibility": api_def_pb2.ApiDef.Visibility.Name(api_def.visibility).lower(),
        "summary": api_def.summary,
        "description": api_def.description,
        "endpoints": [[endpoint.name, endpoint.deprecated] for endpoint in api_def.endpoint],
        "call_order": list(api_def.arg_order),
        "inputs": members(api_def.in_arg),
        "outputs": members(api_def.out_arg),
        "attrs": members(api_def.attr),
        "defaults": {
            attr.name: attr.default_value.SerializeToString().hex()
            for attr in api_def.attr
            if attr.HasField("default_value")
        },
        "deprecation_message": api_def.deprecation_message,
    }


if __name__ == "__main__":
    jobs = json.loads(sys.argv[1])
    print(json.dumps([dict(merged(ops, layers)) for ops, *layers in jobs]))
