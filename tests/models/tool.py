"""Saves or serves y = w * x - 1: tool.py save FOLDER W, or tool.py serve FOLDER.

FOLDER holds the checkpoint `c` and the SavedModel `model`. Serving prints w, and y for x = 2.
`tool.py slope MODEL SIGNATURE` prints the derivative of y in the model's one variable, for x = 3:
on a tape, and then in a function.
"""

import sys
from functools import partial

import tfsdk


def slope(model, signature):
    [w] = model.variables.values()
    with tfsdk.GradientTape() as tape:
        y = model.signatures[signature](x=3.0)["y"]
    return tape.gradient(y, w)


command, folder, *rest = sys.argv[1:]
w = tfsdk.Variable(float(*rest) if command == "save" else 0.0)
if command == "slope":
    work = partial(slope, tfsdk.SavedModel(folder), *rest)
    print(float(work()), float(tfsdk.Function(work, [])()))
elif command == "serve":
    tfsdk.restore_checkpoint(f"{folder}/c", {"w": w})
    y = tfsdk.SavedModel(f"{folder}/model").signatures["serving_default"](x=[2])["y"]
    print(f"{float(w):.2f} {float(y):.2f}")
else:
    one, spec = tfsdk.constant(1.0), tfsdk.TensorSpec(tfsdk.DType.FLOAT32, (None,))
    line = tfsdk.Function(lambda x: {"y": x * w - one}, [spec])
    tfsdk.save_checkpoint(f"{folder}/c", {"w": w})
    tfsdk.save_model(f"{folder}/model", {"serving_default": line})
