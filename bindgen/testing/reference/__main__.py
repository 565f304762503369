"""Loads the op libraries in its arguments, then answers one pickled request on each line."""

import pickle
import sys
from collections.abc import Callable
from typing import Any

import tensorflow as tf
from tensorflow.python.framework import kernels

from bindgen.testing.reference.gradients import differentiate
from bindgen.testing.reference.graphs import Workbench
from bindgen.testing.reference.raw_ops import RawOp, Refusal
from bindgen.testing.reference.recorder import record
from bindgen.testing.reference.records import Defaults
from bindgen.testing.reference.search import nodes_of


def _devices(*_: object) -> dict[str, set[str]]:
    devices: dict[str, set[str]] = {}
    for kernel in kernels.get_all_registered_kernels().kernel:
        devices.setdefault(kernel.op, set()).add(kernel.device_type)
    return devices


def main() -> None:
    for library in sys.argv[1:]:
        tf.load_op_library(library)
    workbench = Workbench()
    verbs: dict[str, Callable[[Any, Defaults], object]] = {
        "nodes": lambda op, defaults: nodes_of(RawOp(op, defaults), workbench),
        "record": record,
        "gradients": differentiate,
        "devices": _devices,
    }
    print("ok", flush=True)
    for line in sys.stdin:
        verb, subject, defaults = pickle.loads(bytes.fromhex(line))
        try:
            print("ok", pickle.dumps(verbs[verb](subject, defaults)).hex(), flush=True)
        except Exception as cause:  # a user's case can go wrong in any way
            kind = [] if isinstance(cause, Refusal) else [f"{type(cause).__name__}:"]
            print("error", *kind, *str(cause).split(), flush=True)


if __name__ == "__main__":
    main()
