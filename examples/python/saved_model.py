"""Calls the model that examples/make_saved_model.py writes: saved_model.py FOLDER."""

import sys

import tfsdk

with tfsdk.SavedModel(sys.argv[1]) as model:
    outputs = model.signatures["serving_default"](x=[[1, 1], [-1, 0]])

for name, value in outputs.items():
    print(name, "=", value.numpy().tolist())
