"""Tells whether files and folders are as they were."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from hashlib import sha256

from bindgen.diagnostics import BindgenError
from bindgen.files import is_hidden, read_bytes

Stamps = dict[str, tuple[int, int, int] | None]


def stamps_of(paths: Iterable[str]) -> Stamps:
    """Each holds the file's time of change, which no program can set back."""
    stamps: Stamps = {}
    for path in paths:
        try:
            status = os.stat(path)
            stamps[path] = status.st_ino, status.st_size, status.st_ctime_ns
        except OSError:
            stamps[path] = None
    return stamps


def files_under(folder: str) -> Iterator[str]:
    """In a fixed order, through links. Raises `OSError` unless it can see them all."""
    with os.scandir(folder) as entries:
        found = sorted((e.path, e.is_file()) for e in entries if not is_hidden(e.name))
    for path, is_file in found:
        if is_file:
            yield path
        else:
            yield from files_under(path)


class Contents:
    """Reads files. `digest` is None where some cannot be seen."""

    def __init__(self, paths: Iterable[str]) -> None:
        self.digest: str | None = None
        self._files: dict[str, bytes] = {}
        digest = sha256()
        with suppress(BindgenError):
            for path in paths:
                # Reading a pipe would empty it.
                if not os.path.isfile(path):
                    return
                content = self._files[path] = read_bytes(path)
                digest.update(f"{path!a}{len(content)}".encode())
                digest.update(content)
            self.digest = digest.hexdigest()

    def read(self, path: str) -> bytes:
        """The very content that went into the digest, so that a later edit does not matter."""
        return self._files[path] if path in self._files else read_bytes(path)
