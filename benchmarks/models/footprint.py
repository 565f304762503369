"""What docs/deployment.md measures with the library in TENSORFLOW_LIBRARY: footprint.py FOLDER.

The model's signature takes one float tensor. Times are CPU times of the whole process.
"""

import resource
import sys
from collections.abc import Callable
from importlib import import_module
from statistics import median
from time import process_time
from typing import Any

tfsdk = import_module("tfsdk")


def milliseconds(work: Callable[[], object]) -> float:
    start = process_time()
    work()
    return round((process_time() - start) * 1000, 2)


print("open", milliseconds(tfsdk.load_library), "ms")
models: list[Any] = []
print("load", milliseconds(lambda: models.append(tfsdk.SavedModel(sys.argv[1]))), "ms")
signature = models[0].signatures["serving_default"]
((key, spec),) = signature.inputs.items()
zeros: object = 0.0
for size in reversed(spec.shape):
    zeros = [zeros] * abs(size)
inputs = {key: tfsdk.constant(zeros)}
first, *later = [milliseconds(lambda: signature(**inputs)) for _ in range(21)]
print("first call", first, "ms\nlater calls", round(median(later), 2), "ms")
print("peak memory", resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 // 10**6, "MB")
