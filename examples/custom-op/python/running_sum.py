"""A kernel for the op in ../ops.yaml, and calls of it.

bindgen generate --target python --ops ../ops.yaml --kernels RunningSum
pip install sdk/python tensorflow
python running_sum.py
"""

import threading

import numpy as np
import tfsdk
from tfsdk import DType, ops
from tfsdk.kernels import (
    Array,
    KernelContext,
    RunningSumAttrs,
    RunningSumKernel,
    register_running_sum,
)


class RunningSum(RunningSumKernel):
    def __init__(self, attrs: RunningSumAttrs) -> None:
        super().__init__(attrs)
        self._lock = threading.Lock()  # TensorFlow may call from several threads at once
        self._total: Array | None = None
        self._calls = 0

    def compute(self, context: KernelContext[RunningSumAttrs], x: Array) -> tuple[Array, int]:
        with self._lock:
            total = np.zeros_like(x) if self._total is None else self._total
            if x.shape != total.shape:
                raise ValueError(f"x has the shape {x.shape}, but the total has {total.shape}")
            self._total = total + x * self.attrs.scale
            self._calls += 1
            return self._total, self._calls


def main() -> None:
    register_running_sum(RunningSum, t=[DType.FLOAT32, DType.INT32])

    for x in ([1.0, 2.0], [0.5, 0.5], [1.0, 2.0, 3.0], [0.0, 1.0]):
        try:
            total, calls = ops.running_sum(x, scale=10)
            print(f"call {int(calls)}: {total.numpy().tolist()}")
        except tfsdk.errors.InvalidArgumentError as error:
            print(f"{error.op} failed: {error.message.partition(' (at ')[0]}")

    # Each node has a kernel of its own, and so its own total.
    with tfsdk.Graph().as_default() as graph:
        total = ops.running_sum([1, 2, 3]).total
    with tfsdk.Session(graph) as session:
        print(f"graph {total.shape}:", *(session.run(total).numpy().tolist() for _ in range(2)))


if __name__ == "__main__":
    main()
