"""Frees an eager queue with its handle. TensorFlow has no anonymous queues."""

from __future__ import annotations

import sys
from collections.abc import Callable

from .._values.dtypes import DType
from .._values.memory import HandleTensor
from .binding import Binding

QUEUE_OPS = (
    "FIFOQueueV2",
    "PaddingFIFOQueueV2",
    "PriorityQueueV2",
    "RandomShuffleQueueV2",
)

#: Names to use again, since the context caches a kernel for each name that it sees.
free_names: list[bytes] = []


class SoleHandle(HandleTensor):
    """The only handle to a queue."""

    __slots__ = ()

    def __del__(self, is_exiting: Callable[[], bool] = sys.is_finalizing) -> None:
        if not is_exiting():
            self.__class__ = HandleTensor  # type: ignore[assignment]
            self._free(self)
            self.__del__()


def adopt(
    handle: HandleTensor, name: bytes, destroy: Callable[[HandleTensor], object]
) -> None:
    def free(handle: HandleTensor) -> None:
        destroy(handle)
        free_names.append(name)

    handle._free = free
    handle.__class__ = SoleHandle


def share_handles(binding: Binding) -> bool:
    """Leaves a queue to live on once an op may copy its handle. True if that is now."""
    is_queue_op = binding.signature.name.startswith(("Queue", "Reader"))
    shared = [
        tensor
        for arg in binding.signature.inputs
        if not (is_queue_op and arg.type is DType.RESOURCE and not arg.length)
        for tensor in binding.inputs[arg.name]
        if isinstance(tensor, SoleHandle)
    ]
    for tensor in shared:
        tensor.__class__ = HandleTensor  # type: ignore[assignment]
    return bool(shared)
