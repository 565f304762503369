"""Answers the requests of `bindgen verify`: driver.py PACKAGE."""

import gc
import json
import os
import signal
import sys
import threading
import warnings
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from importlib import import_module
from itertools import count
from typing import Any

import numpy as np


class Driver:
    """Each public method answers the request of its name."""

    def __init__(self, package: str) -> None:
        self._sdk = import_module(package)
        self._calls = import_module("_calls").CALLS
        self._values: dict[int, Any] = {}
        self._numbers = count()
        self._graph: Any = None
        self._session: Any = None
        self._targets: list[Any] = []
        self._functions: list[Any] = []
        self._tapes: list[tuple[Any, list[Any]]] = []
        self._depth = 0
        self._sdk.tensorflow_version()  # fails if the library does not load

    def serve(self) -> list[Any]:
        """Answers requests up to a `return`, and gives the tensors that it names."""
        for line in sys.stdin:
            verb, *words = line.split()
            if verb == "return":
                return [self._values[int(word)] for word in words]
            try:
                _reply("ok", *(getattr(self, verb)(*words) or ()))
            except KeyboardInterrupt:
                _reply("error", f"code={self._sdk.Code.CANCELLED.value}", "interrupted")
            except Exception as failure:
                code = [f"code={failure.code.value}"] if hasattr(failure, "code") else []
                _reply("error", *code, f"{type(failure).__name__}:", *str(failure).split())
        sys.exit()

    def put(self, number: str, dims: str, *words: str) -> Iterator[object]:
        dtype, items = self._sdk.DType(int(number)), [bytes.fromhex(word[1:]) for word in words]
        if dtype is self._sdk.DType.STRING:
            array = np.array(items, dtype=object)
        else:
            array = np.frombuffer(items[0], dtype.numpy)
        with self._sdk.eagerly():
            tensor = self._sdk.constant(array.reshape(json.loads(dims)), dtype)
        yield self._keep(tensor)

    def get(self, number: str) -> Iterator[object]:
        tensor = self._values[int(number)]
        array = tensor.numpy()
        yield from (tensor.dtype.value, _bracket(array.shape))
        items = array.flat if tensor.dtype is self._sdk.DType.STRING else [array.tobytes()]
        yield from ("x" + item.hex() for item in items)

    def call(self, number: str, *groups: str) -> Iterator[object]:
        wrapper, fields, in_graph = self._calls[int(number)]
        functions, self._functions = self._functions, []
        is_plain_graph = in_graph and self._graph and not self._depth
        with self._graph.as_default() if is_plain_graph else nullcontext():
            result = wrapper(list(map(self._list, groups)), functions)
        if len(fields) > 1 and list(result._fields) != fields:
            raise TypeError(f"the result has the fields {result._fields}, not {fields}")
        if is_plain_graph and not fields:
            self._targets.append(result)
        for output in result if len(fields) > 1 else [result] * len(fields):
            yield _bracket(map(self._keep, output if isinstance(output, list) else [output]))

    def graph(self, definition: str, *nodes: str) -> Iterator[object]:
        self._graph = self._sdk.Graph.from_graph_def(bytes.fromhex(definition[1:]))
        self._session, self._targets = None, []
        self._values = {key: it for key, it in self._values.items() if not hasattr(it, "graph")}
        yield from (self._keep(self._graph.tensor(node)) for node in nodes)

    def export(self, *numbers: str) -> Iterator[object]:
        yield "x" + self._graph.to_graph_def().hex()
        yield from (self._values[int(number)].name for number in numbers)

    def run(self, feeds: str, values: str, fetches: str) -> Iterator[object]:
        self._session = self._session or self._sdk.Session(self._graph)
        fed = dict(zip(self._list(feeds), self._list(values), strict=True))
        targets, self._targets = self._targets, []
        yield _bracket(
            map(self._keep, self._session.run(self._list(fetches), fed, targets=targets))
        )

    def drop(self, *numbers: str) -> None:
        for number in numbers:
            del self._values[int(number)]

    def collect(self) -> None:
        gc.collect()

    def load(self, path: str) -> None:
        self._sdk.load_op_library(os.fsdecode(bytes.fromhex(path[1:])))

    def function(self, *words: str) -> Iterator[object]:
        specs = [
            self._sdk.TensorSpec(
                self._sdk.DType(int(dtype)), None if dims == "?" else json.loads(dims)
            )
            for dtype, dims in zip(words[::2], words[1::2], strict=True)
        ]

        def body(*arguments: Any) -> list[Any]:
            _reply("ok", *map(self._keep, arguments))
            return self.serve()

        first = next(self._numbers)
        self._depth += 1
        try:
            function = self._sdk.Function(body, specs)
        finally:
            self._depth -= 1
            # The body's tensors would keep its captures alive.
            for number in range(first, next(self._numbers)):
                if hasattr(self._values.get(number), "graph"):
                    self._values[number] = None
        yield self._keep(function)

    def use(self, *numbers: str) -> None:
        self._functions = [self._values[int(number)] for number in numbers]

    def cancel(self, milliseconds: str, *request: str) -> list[object]:
        timer = threading.Timer(int(milliseconds) / 1000, os.kill, (os.getpid(), signal.SIGINT))
        signal.signal(signal.SIGINT, signal.default_int_handler)
        timer.start()
        try:
            return list(self.call(*request))
        finally:
            timer.cancel()

    def tape(self, watched: str) -> None:
        tape = self._sdk.GradientTape().__enter__()
        tape.watch(sources := self._list(watched))
        self._tapes.append((tape, sources))

    def gradient(self, ys: str, seeds: str) -> Iterator[object]:
        tape, sources = self._tapes.pop()
        tape.__exit__()
        return self._dense(tape.gradient(self._list(ys), sources, self._list(seeds) or None))

    def gradients(self, ys: str, seeds: str, xs: str) -> Iterator[object]:
        targets, weights = self._list(ys), self._list(seeds) or None

        def attempt(sources: list[Any]) -> list[Any]:
            try:
                return list(self._sdk.gradients(targets, sources, weights))
            except self._sdk.errors.InvalidArgumentError as error:
                if "no gradient flows" not in error.message:
                    raise
            return [it for x in sources for it in attempt([x])] if sources[1:] else [None]

        return self._dense(attempt(self._list(xs)))

    def _dense(self, gradients: Iterable[Any]) -> Iterator[object]:
        return (_bracket([] if it is None else [self._keep(+it)]) for it in gradients)

    def _list(self, group: str) -> list[Any]:
        return [self._values[number] for number in json.loads(group)]

    def _keep(self, value: Any) -> int:
        self._values[number := next(self._numbers)] = value
        return number


def _bracket(numbers: Iterable[int]) -> str:
    return f"[{','.join(map(str, numbers))}]"


def _reply(*words: object) -> None:
    print(*words, flush=True)


def main() -> None:
    warnings.simplefilter("ignore", DeprecationWarning)
    driver = Driver(sys.argv[1])
    _reply("ok")
    driver.serve()


if __name__ == "__main__":
    main()
