"""The kit's side of the requests that a backend's driver answers. docs/verify.md lists them."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from bindgen.model.values import DType, Shape, TensorValue
from bindgen.testing.child import Child, Failure
from bindgen.testing.harness import Command


class Driver(Child):
    """The driver keeps the tensors, and names each by a number."""

    def __init__(
        self, command: Command, folder: Path | None = None, libraries: Sequence[str] = ()
    ) -> None:
        super().__init__(command, folder, [f"load {_hex(os.fsencode(it))}" for it in libraries])

    def put(self, tensor: TensorValue) -> int:
        items = tensor.strings if tensor.dtype is DType.STRING else [tensor.content]
        with self._asking("put", int(tensor.dtype), _list(tensor.dims), *map(_hex, items)) as reply:
            (number,) = reply
            return int(number)

    def get(self, number: int) -> TensorValue:
        with self._asking("get", number) as reply:
            dtype, dims, *items = reply
            tensor = TensorValue(DType(int(dtype)), _numbers(dims))
            if tensor.dtype is DType.STRING:
                return TensorValue(tensor.dtype, tensor.dims, strings=tuple(map(_bytes, items)))
            (content,) = items
            return TensorValue(tensor.dtype, tensor.dims, _bytes(content))

    def call(
        self, index: int, inputs: Iterable[Sequence[int]], cancel_after: int | None = None
    ) -> list[tuple[int, ...]]:
        """`cancel_after` is in milliseconds."""
        verb = ("call",) if cancel_after is None else ("cancel", cancel_after)
        with self._asking(*verb, index, *map(_list, inputs)) as reply:
            return [_numbers(word) for word in reply]

    def start_graph(self, graph: bytes, nodes: Sequence[str]) -> dict[str, int]:
        with self._asking("graph", _hex(graph), *nodes) as reply:
            return dict(zip(nodes, map(int, reply), strict=True))

    def export_graph(self, numbers: Sequence[int]) -> tuple[bytes, dict[int, str]]:
        with self._asking("export", *numbers) as reply:
            graph, *names = reply
            return _bytes(graph), dict(zip(numbers, names, strict=True))

    def drop(self, numbers: Iterable[int]) -> None:
        self._tell("drop", *numbers)

    def collect(self) -> None:
        self._tell("collect")

    def start_function(self, arguments: Sequence[tuple[DType, Shape]]) -> list[int]:
        """The numbers of the arguments. Calls go into the function until `end_function`."""
        words = [
            f"{int(dtype)} {'?' if shape.dims is None else _list(shape.dims)}"
            for dtype, shape in arguments
        ]
        with self._asking("function", *words) as reply:
            return [int(word) for word, _ in zip(reply, arguments, strict=True)]

    def end_function(self, results: Iterable[int]) -> int:
        with self._asking("return", *results) as reply:
            (number,) = reply
            return int(number)

    def use(self, functions: Iterable[int]) -> None:
        self._tell("use", *functions)

    def run(
        self, feeds: Mapping[int, int], fetches: Sequence[int], cancel_after: int | None = None
    ) -> list[int]:
        """`feeds` has an eager tensor for each tensor of the graph that is fed."""
        lists = map(_list, (feeds, feeds.values(), fetches))
        prefix = () if cancel_after is None else ("cancel", cancel_after)
        with self._asking(*prefix, "run", *lists) as reply:
            (word,) = reply
            return [number for number, _ in zip(_numbers(word), fetches, strict=True)]

    def start_tape(self, watched: Iterable[int]) -> None:
        self._tell("tape", _list(watched))

    def end_tape(self, outputs: Iterable[int], seeds: Iterable[int]) -> list[int | None]:
        """The gradient of each watched tensor."""
        return self._gradients("gradient", outputs, seeds)

    def graph_gradients(
        self, outputs: Iterable[int], seeds: Iterable[int], sources: Iterable[int]
    ) -> list[int | None]:
        return self._gradients("gradients", outputs, seeds, sources)

    def _gradients(self, verb: str, *lists: Iterable[int]) -> list[int | None]:
        with self._asking(verb, *map(_list, lists)) as reply:
            return [next(iter(_numbers(word)), None) for word in reply]

    def _tell(self, *words: object) -> None:
        self.ask(" ".join(map(str, words)))

    @contextmanager
    def _asking(self, *words: object) -> Iterator[list[str]]:
        reply = self.ask(" ".join(map(str, words)))
        try:
            yield reply.split()
        except ValueError as cause:
            raise Failure(f"the answer to `{words[0]}` is malformed: {reply[:200]!r}") from cause


def _list(numbers: Iterable[int]) -> str:
    return f"[{','.join(map(str, numbers))}]"


def _numbers(word: str) -> tuple[int, ...]:
    return tuple(int(number) for number in word.strip("[]").split(",") if number)


def _hex(content: bytes) -> str:
    return "x" + content.hex()


def _bytes(word: str) -> bytes:
    return bytes.fromhex(word.removeprefix("x"))
