"""Answers the requests of `bindgen verify`: driver.py PACKAGE."""

import json
import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from importlib import import_module
from typing import Any

import numpy as np


class Driver:
    """Each public method answers the request of its name."""

    def __init__(self, package: str) -> None:
        self._sdk = import_module(package)
        self._calls = import_module("_calls").CALLS
        self._tensors: list[Any] = []
        self._graph: Any = None
        self._sdk.tensorflow_version()  # fails if the library does not load

    def put(self, number: str, dims: str, *words: str) -> Iterator[object]:
        dtype, items = self._sdk.DType(int(number)), [bytes.fromhex(word[1:]) for word in words]
        if dtype is self._sdk.DType.STRING:
            array = np.array(items, dtype=object)
        else:
            array = np.frombuffer(items[0], dtype.numpy)
        yield self._keep(self._sdk.constant(array.reshape(json.loads(dims)), dtype))

    def get(self, number: str) -> Iterator[object]:
        tensor = self._tensors[int(number)]
        array = tensor.numpy()
        yield from (tensor.dtype.value, _bracket(array.shape))
        items = array.flat if tensor.dtype is self._sdk.DType.STRING else [array.tobytes()]
        yield from ("x" + item.hex() for item in items)

    def call(self, number: str, *groups: str) -> Iterator[object]:
        wrapper, fields = self._calls[int(number)]
        with self._graph.as_default() if self._graph else nullcontext():
            result = wrapper([[self._tensors[i] for i in json.loads(group)] for group in groups])
        if len(fields) > 1 and list(result._fields) != fields:
            raise TypeError(f"the result has the fields {result._fields}, not {fields}")
        for output in result if len(fields) > 1 else [result] * len(fields):
            yield _bracket(map(self._keep, output if isinstance(output, list) else [output]))

    def graph(self, definition: str, *nodes: str) -> Iterator[object]:
        self._graph = self._sdk.Graph.from_graph_def(bytes.fromhex(definition[1:]))
        self._tensors.clear()
        yield from (self._keep(self._graph.tensor(node)) for node in nodes)

    def export(self, *numbers: str) -> Iterator[object]:
        yield "x" + self._graph.to_graph_def().hex()
        yield from (self._tensors[int(number)].name for number in numbers)

    def _keep(self, tensor: Any) -> int:
        self._tensors.append(tensor)
        return len(self._tensors) - 1


def _bracket(numbers: Iterable[int]) -> str:
    return f"[{','.join(map(str, numbers))}]"


def main() -> None:
    warnings.simplefilter("ignore", DeprecationWarning)
    driver = Driver(sys.argv[1])
    print("ok", flush=True)
    for line in sys.stdin:
        verb, *words = line.split()
        try:
            reply = ["ok", *getattr(driver, verb)(*words)]
        except Exception as failure:
            reply = ["error", f"{type(failure).__name__}:", *str(failure).split()]
        print(" ".join(map(str, reply)), flush=True)


if __name__ == "__main__":
    main()
