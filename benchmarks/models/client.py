"""Calls the model once, and then times more calls: client.py tensorflow|tfsdk FOLDER CALLS."""

import sys
from importlib import import_module
from timeit import timeit

import numpy as np

package, folder, calls = import_module(sys.argv[1]), sys.argv[2], int(sys.argv[3])
row = np.ones((1, 64), np.float32)
if sys.argv[1] == "tensorflow":
    model = package.saved_model.load(folder)
    signature = model.signatures["serving_default"]
    statement = "signature(x=package.constant(row))['y'].numpy()"
else:
    model = package.models.Mlp(folder)
    statement = "model.serving_default(x=row).y.numpy()"

timeit(statement, number=calls // 10 + 1, globals=globals())
if calls:
    print("call", timeit(statement, number=calls, globals=globals()) / calls * 1e9)
