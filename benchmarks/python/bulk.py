"""Times big arrays and long ops in the SDK. Prints `CASE NANOSECONDS`."""

from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from timeit import repeat

import numpy as np

_ONE_THREAD_PER_OP = b"\x10\x01"  # a ConfigProto: intra_op_parallelism_threads


def main() -> None:
    tfsdk = import_module("tfsdk")
    tfsdk.configure(_ONE_THREAD_PER_OP)
    array = np.ones(2**24, np.float32)
    tensor = tfsdk.constant(array)
    operands = [tfsdk.constant(array[: 2**22] * 3)] * 2
    with ThreadPoolExecutor(2) as pool:
        cases = {
            "copy": array.copy,
            "into": lambda: tfsdk.constant(array),
            "out_of": tensor.numpy,
            "in_turn": lambda: list(map(tfsdk.ops.lgamma, operands)),
            "together": lambda: list(pool.map(tfsdk.ops.lgamma, operands)),
        }
        for case, work in cases.items():
            print(case, round(min(repeat(work, number=1, repeat=3)) * 1e9))


if __name__ == "__main__":
    main()
