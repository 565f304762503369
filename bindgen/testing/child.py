"""A process that answers each line with a line, and is started again after a crash."""

import os
import re
import selectors
import subprocess
import tempfile
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Self

from bindgen.testing.harness import Command
from bindgen.testing.tools import environment_of

TIMEOUT_SECONDS = 120.0
# Both sides of a comparison must use the same kernels.
_TENSORFLOW_SETTINGS = {
    "CUDA_VISIBLE_DEVICES": "",
    "TF_CPP_MIN_LOG_LEVEL": "2",
    "TF_ENABLE_ONEDNN_OPTS": "0",
}


class Failure(Exception):
    """One request went wrong. Others may still work."""


class ErrorAnswer(Failure):
    """The process answered with `error`. `code` is TensorFlow's, if the answer has one."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        found = re.match(r"code=(\d+)\b", text)
        self.code = int(found[1]) if found else None


class CannotStart(Exception):
    """No request can work."""


class _Process:
    def __init__(self, command: Command, folder: Path | None, cleanup: ExitStack) -> None:
        self._log = cleanup.enter_context(tempfile.TemporaryFile("a+b"))  # noqa: SIM115
        self._process = subprocess.Popen(
            command.words,
            cwd=folder,
            env=environment_of(command) | _TENSORFLOW_SETTINGS | dict(command.environment),
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
        )
        self.pid = self._process.pid
        cleanup.enter_context(self._process)
        cleanup.callback(self._process.kill)
        assert self._process.stdin and self._process.stdout
        self._requests, self._replies = self._process.stdin, self._process.stdout
        self._selector = cleanup.enter_context(selectors.DefaultSelector())
        self._selector.register(self._replies, selectors.EVENT_READ)
        self._unread = b""

    def send(self, line: str) -> None:
        self._log.truncate(0)
        # If the process has ended, reading the reply tells why.
        with suppress(BrokenPipeError):
            self._requests.write(line.encode() + b"\n")

    def reply(self, timeout: float) -> tuple[str, str]:
        """The next line that starts with `ok` or `error`, as that word and the rest."""
        deadline = time.monotonic() + timeout
        while True:
            while b"\n" not in self._unread:
                if not self._selector.select(deadline - time.monotonic()):
                    raise Failure(f"no answer came in {timeout:g} s")
                if not (chunk := os.read(self._replies.fileno(), 1 << 16)):
                    raise Failure(self._obituary())
                self._unread += chunk
            line, _, self._unread = self._unread.partition(b"\n")
            word, _, rest = line.decode(errors="replace").strip().partition(" ")
            if word in ("ok", "error"):
                return word, rest

    def _obituary(self) -> str:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(TIMEOUT_SECONDS)
        self._log.seek(0)
        last_words = self._log.read().decode(errors="replace").strip()
        return f"the process ended with status {self._process.returncode}\n{last_words}".strip()


class Child:
    """The process says `ok` once it is ready, and answers with `ok ...` or `error MESSAGE`.

    Each new process first gets the requests in `setup`.
    """

    def __init__(
        self, command: Command, folder: Path | None = None, setup: Sequence[str] = ()
    ) -> None:
        self.timeout = TIMEOUT_SECONDS  # for each answer
        self._setup = setup
        self._command = command
        self._folder = folder
        self._cleanup = ExitStack()
        self._process: _Process | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def pid(self) -> int:
        self._process = self._process or self._start()
        return self._process.pid

    def ask(self, request: str) -> str:
        self._process = self._process or self._start()
        self._process.send(request)
        try:
            word, text = self._process.reply(self.timeout)
        except Failure:
            self.stop()
            raise
        if word == "error":
            raise ErrorAnswer(text)
        return text

    def stop(self) -> None:
        """The next request starts a new process."""
        self._process = None
        self._cleanup.close()

    def _start(self) -> _Process:
        try:
            process = _Process(self._command, self._folder, self._cleanup)
            word, text = process.reply(TIMEOUT_SECONDS)
            for request in self._setup:
                if word == "ok":
                    process.send(request)
                    word, text = process.reply(TIMEOUT_SECONDS)
        except (OSError, Failure) as cause:
            raise CannotStart(str(cause)) from cause
        if word == "error":
            raise CannotStart(text)
        return process
