"""Lets Ctrl-C stop a call into TensorFlow.

Python runs a signal's handler only on the main thread, and only once the call has
returned. So another thread hears of the signal, and cancels the call.
"""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

from .c import Owned, lib

#: The ops whose kernels are written in Python.
python_ops: set[str] = set()
#: For the code of each callback, what fails its call, given its local variables.
callbacks: dict[object, Callable[[dict[str, Any], BaseException], None]] = {}
# What has interrupted the kernels of each call in progress on the main thread.
_interrupts: list[list[BaseException]] = []


class _Listener:
    def __init__(self) -> None:
        import signal

        self.set_wakeup_fd = signal.set_wakeup_fd
        self._reading, self.writing = os.pipe()
        os.set_blocking(self._reading, False)
        os.set_blocking(self.writing, False)
        self._lock = threading.Lock()
        self.manager: Owned | None = None
        #: Where the program itself, as with asyncio, wants to hear of signals.
        self.previous = -1
        self.presses = 0
        threading.Thread(target=self._listen, name="interrupts", daemon=True).start()

    def _listen(self) -> None:
        import select

        poll = select.poll()
        poll.register(self._reading, select.POLLIN)
        while poll.poll():
            self.drain()

    def drain(self) -> None:
        import signal

        with self._lock, suppress(OSError):
            manager, numbers = self.manager, os.read(self._reading, 4096)
            self.presses += numbers.count(signal.SIGINT)
            # Another handler may want the work to go on, so it takes a second Ctrl-C.
            raises = signal.default_int_handler in map(signal.getsignal, numbers)
            if manager and (raises or self.presses > 1):
                lib.TFE_CancellationManagerStartCancel(manager)
            if self.previous >= 0:
                os.write(self.previous, numbers)


_listener = cache(_Listener)
os.register_at_fork(after_in_child=_listener.cache_clear)


def interruptible(
    manager: Owned | None, run: Callable[..., Any], *args: object
) -> None:
    """Calls `run`, and cancels `manager` if the call is interrupted."""
    if threading.current_thread() is not threading.main_thread():
        run(*args)
        return
    if python_ops:
        run, args = _through_kernels, (run, *args)
    listener = _listener()
    outer, previous = listener.manager, -1
    try:
        listener.manager, listener.presses = manager, 0
        previous = listener.set_wakeup_fd(listener.writing)
        if previous != listener.writing:
            listener.previous = previous
        run(*args)
    except BaseException:
        listener.drain()  # or the signal could cancel a later call
        raise
    finally:
        listener.manager = outer
        if outer is None:
            listener.set_wakeup_fd(listener.previous)


def note_interrupt(failure: BaseException) -> None:
    """Has the call in progress raise what its kernel could only report as an error."""
    is_ours = threading.current_thread() is threading.main_thread()
    if is_ours and _interrupts and isinstance(failure, KeyboardInterrupt):
        _interrupts[-1].append(failure)


def _through_kernels(run: Callable[..., Any], *args: object) -> None:
    """An interrupt can come before a callback's `try`, and ctypes would drop it."""
    previous = sys.unraisablehook

    def hook(event: Any) -> None:
        frame = event.exc_traceback and event.exc_traceback.tb_frame
        if frame and (fail := callbacks.get(frame.f_code)):
            fail(frame.f_locals, event.exc_value)
        else:
            previous(event)

    caught: list[BaseException] = []
    depth = len(_interrupts)
    try:
        _interrupts.append(caught)
        sys.unraisablehook = hook
        run(*args)
    finally:
        sys.unraisablehook = previous
        del _interrupts[depth:]
    if caught:
        raise caught[0]
