"""The kit's side of the requests that a backend's driver answers. docs/verify.md lists them."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from bindgen.model.values import DType, TensorValue
from bindgen.testing.child import Child, Failure


class Driver(Child):
    """The driver keeps the tensors, and names each by a number."""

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

    def call(self, index: int, inputs: Iterable[Sequence[int]]) -> list[tuple[int, ...]]:
        with self._asking("call", index, *map(_list, inputs)) as reply:
            return [_numbers(word) for word in reply]

    def start_graph(self, graph: bytes, nodes: Sequence[str]) -> dict[str, int]:
        with self._asking("graph", _hex(graph), *nodes) as reply:
            return dict(zip(nodes, map(int, reply), strict=True))

    def export_graph(self, numbers: Sequence[int]) -> tuple[bytes, dict[int, str]]:
        with self._asking("export", *numbers) as reply:
            graph, *names = reply
            return _bytes(graph), dict(zip(numbers, names, strict=True))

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
