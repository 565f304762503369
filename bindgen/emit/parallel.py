"""Spreads pure work over the machine's cores, by forking so that inputs need no copying."""

import os
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

#: Only the command line sets this, since a program that calls the API may have threads.
may_fork = False
_MOST_WORKERS = 8
_work: list[Callable[[int], Any]] = []


def parallel_map(function: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """`[function(item) for item in items]`. Results must pickle, and side effects may be lost."""
    cores = os.cpu_count() or 1
    if may_fork and cores > 1 and len(items) > 1:
        from concurrent.futures import ProcessPoolExecutor
        from multiprocessing import get_context

        # With one more worker than cores, three equal items still keep two cores busy.
        workers = min(cores + 1, len(items), _MOST_WORKERS)
        work = (lambda index: function(items[index]),)
        share = -(-len(items) // (4 * workers))
        with ProcessPoolExecutor(workers, get_context("fork"), _work.append, work) as pool:
            try:
                return list(pool.map(_do, range(len(items)), chunksize=share))
            except Exception:
                pass  # done again below, where it raises with its traceback
    return [function(item) for item in items]


def _do(index: int) -> Any:
    return _work[-1](index)
