"""Reads what an SDK saved with TensorFlow's own Python: stock_checks.py REQUESTS_AS_JSON.

A request is `[prefix]` for a checkpoint, or `[folder, signature, inputs]` for a model.
"""

import json
import sys

import tensorflow as tf


def answer(path, key=None, inputs=None):
    if key is None:
        names = [name for name, _ in tf.train.list_variables(path)]
        return {name: tf.constant(tf.train.load_variable(path, name)) for name in names}
    loaded = tf.saved_model.load(path)
    signature = loaded.signatures[key]
    specs = signature.structured_input_signature[1]
    decoded = {k: list(map(bytes.fromhex, v)) for k, v in inputs.items() if k == "examples"}
    given = {k: tf.constant(v, specs[k].dtype) for k, v in (inputs | decoded).items()}
    return signature(**given) | {"variables": tf.constant(len(getattr(loaded, "variables", ())))}


answers = [answer(*request) for request in json.loads(sys.argv[1])]
plain = tf.nest.map_structure(lambda it: tf.get_static_value(it), answers)
print(json.dumps(plain, default=lambda it: it.decode() if isinstance(it, bytes) else it.tolist()))
