"""Digests of files and folders, by content."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from hashlib import sha256

from bindgen.diagnostics import BindgenError
from bindgen.files import read_bytes


class Fingerprint:
    """Its `digest` is None where some of the content cannot be seen."""

    def __init__(self, roots: Iterable[str], deep: bool) -> None:
        self.digest: str | None = None
        self._contents: dict[str, bytes] = {}
        self._stamps: dict[str, tuple[int, int] | None] = {}
        digest = sha256()
        with suppress(BindgenError, OSError):
            for path in (path for root in roots for path in _files_under(root, deep)):
                self._stamps[path] = _stamp(path)
                content = self._contents[path] = b"" if path.endswith("/") else read_bytes(path)
                digest.update(f"{path!a}{len(content)}".encode())
                digest.update(content)
            self.digest = digest.hexdigest()

    def read(self, path: str) -> bytes:
        """The very content that went into the digest, so that a later edit does not matter."""
        if path not in self._contents:
            return read_bytes(path)
        self._stamps.pop(path, None)
        return self._contents[path]

    def is_current(self) -> bool:
        """Whether the files that were not taken through `read` are still the same."""
        return all(_stamp(path) == stamp for path, stamp in self._stamps.items())


def _stamp(path: str) -> tuple[int, int] | None:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_ino, status.st_ctime_ns


def _files_under(root: str, deep: bool) -> Iterator[str]:
    """Folders are listed too, with a final slash."""
    if not os.path.isdir(root):
        # Reading a pipe would empty it.
        if not os.path.isfile(root):
            raise OSError(root)
        yield root
        return
    yield root + "/"
    with os.scandir(root) as entries:
        found = sorted(
            (e.path, e.is_file()) for e in entries if not e.name.startswith((".", "__pycache__"))
        )
    for path, is_file in found:
        if is_file:
            yield path
        elif deep:
            yield from _files_under(path, deep)
