"""Saves or serves y = w * x - 1: tool.py save FOLDER W, or tool.py serve FOLDER.

FOLDER holds the checkpoint `c` and the SavedModel `model`. Serving prints w, and y for x = 2.
"""

import sys

import tfsdk

command, folder, *weight = sys.argv[1:]
w = tfsdk.Variable(float(*weight))
if command == "serve":
    tfsdk.restore_checkpoint(f"{folder}/c", {"w": w})
    y = tfsdk.SavedModel(f"{folder}/model").signatures["serving_default"](x=[2])["y"]
    print(f"{float(w):.2f} {float(y):.2f}")
else:
    one, spec = tfsdk.constant(1.0), tfsdk.TensorSpec(tfsdk.DType.FLOAT32, (None,))
    line = tfsdk.Function(lambda x: {"y": x * w - one}, [spec])
    tfsdk.save_checkpoint(f"{folder}/c", {"w": w})
    tfsdk.save_model(f"{folder}/model", {"serving_default": line})
