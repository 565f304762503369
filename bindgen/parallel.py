"""Spreads pure work over the machine's cores, by forking so that inputs need no copying."""

import os
import pickle
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from threading import Thread
from typing import TYPE_CHECKING, TypeAlias, TypeVar, cast

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Item = TypeVar("Item")
Result = TypeVar("Result")
Task: TypeAlias = Callable[[], Result]

#: Only the command line sets this, since a program that calls the API may have threads.
may_fork = False
_MOST_WORKERS = 8


def workers() -> int:
    """How many processes can work at once."""
    return min(os.cpu_count() or 1, _MOST_WORKERS) if may_fork else 1


@contextmanager
def started(*tasks: Task[Result], is_large: bool = True) -> Iterator[Sequence[Task[Result]]]:
    """Gives a stand-in for each task, while one other process does them all in turn.

    Call each at most once, here or in a process forked later. Results must pickle, and side
    effects may be lost. A process pool would start threads, after which no fork is safe.
    """
    if not tasks or not is_large or workers() == 1:
        yield tasks
        return
    from multiprocessing import get_context

    context = get_context("fork")
    pipes = [context.Pipe(duplex=False) for _ in tasks]
    worker = context.Process(target=_serve, args=(tasks, pipes))
    with ExitStack() as cleanup:
        with suppress(OSError):
            worker.start()
            cleanup.callback(worker.kill)
        for reader, writer in pipes:
            writer.close()
            cleanup.enter_context(reader)
        yield [partial(_collect, pipe[0], task) for task, pipe in zip(tasks, pipes, strict=True)]


def _serve(tasks: Sequence[Task[object]], pipes: "list[tuple[Connection, Connection]]") -> None:
    def send(writer: "Connection", content: bytes) -> None:
        with writer, suppress(OSError):
            writer.send_bytes(content)

    for reader, _ in pipes:
        reader.close()
    for task, (_, writer) in zip(tasks, pipes, strict=True):
        try:
            # A result that nobody reads must not hold up the next.
            Thread(target=send, args=(writer, pickle.dumps(task()))).start()
        except BaseException:
            writer.close()


def _collect(reader: "Connection", task: Task[Result]) -> Result:
    with suppress(EOFError, OSError):
        return cast(Result, reader.recv())
    # It failed in the worker. Done here, it raises with its traceback.
    return task()


def together(tasks: Sequence[Task[Result]], is_large: bool = True) -> list[Result]:
    """The result of each task. This process does the last, and each other one has its own."""
    with ExitStack() as running:
        others = [running.enter_context(started(it, is_large=is_large))[0] for it in tasks[:-1]]
        own = [task() for task in tasks[-1:]]
        return [*(result() for result in others), *own]


def parallel_map(function: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """`[function(item) for item in items]`. Results must pickle, and side effects may be lost."""
    count = max(min(workers(), len(items)), 1)
    shares = together([partial(_each, function, items[start::count]) for start in range(count)])
    return [shares[index % count][index // count] for index in range(len(items))]


def _each(function: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    return [function(item) for item in items]
