"""Spreads pure work over the machine's cores, by forking so that inputs need no copying."""

import os
import pickle
from collections.abc import Callable, Sequence
from typing import BinaryIO, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

#: Only the command line sets this, since a program that calls the API may have threads.
may_fork = False


def parallel_map(function: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """`[function(item) for item in items]`. Results must pickle, and side effects may be lost."""
    cores = os.cpu_count() or 1
    if not may_fork or cores == 1 or len(items) < 2:
        return [function(item) for item in items]
    # With one more share than cores, three equal items still keep two cores busy.
    size = -(-len(items) // min(cores + 1, 8))
    own, *shares = [items[start : start + size] for start in range(0, len(items), size)]
    children = [_start(function, share) for share in shares]
    try:
        results = [function(item) for item in own]
    finally:
        answers = [_finish(*child) for child in children]
    for share, answer in zip(shares, answers, strict=True):
        # Work that failed is done again here, where it can raise.
        results += pickle.loads(answer) if answer else [function(item) for item in share]
    return results


def _start(function: Callable[[Item], Result], share: Sequence[Item]) -> tuple[int, BinaryIO]:
    reading, writing = os.pipe()
    if process := os.fork():
        os.close(writing)
        return process, open(reading, "rb")
    status = 1
    try:
        os.close(reading)
        with open(writing, "wb") as pipe:
            pickle.dump([function(item) for item in share], pipe)
        status = 0
    finally:
        os._exit(status)


def _finish(process: int, pipe: BinaryIO) -> bytes | None:
    with pipe:
        answer = pipe.read()
    return answer if os.waitpid(process, 0)[1] == 0 else None
