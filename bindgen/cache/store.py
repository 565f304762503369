"""The cache's files on disk."""

import os
import re
from contextlib import suppress
from hashlib import sha256

from bindgen import limits
from bindgen.diagnostics import BindgenError
from bindgen.files import write_whole

MOST_ENTRIES = 500
MOST_BYTES = 512 * limits.MIB
_ENTRY = re.compile(r"[0-9a-f]{32}\.bindgen(?:\.[0-9-]+\.partial)?")
_SEAL_BYTES = 32


class Store:
    """Each slot holds one entry, so that the cache does not grow with every edit.

    Slots and keys are any values whose `repr` says all of them.
    """

    def __init__(self, version: object) -> None:
        self._version = sha256(ascii(version).encode()).digest()
        home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
        self._folder = os.environ.get("BINDGEN_CACHE_DIR") or os.path.join(home, "bindgen")
        self._has_grown = False

    def read(self, slot: object, key: object) -> bytes | None:
        """None for an entry that is missing, damaged, or was written under another key."""
        with suppress(OSError), open(self._path(slot), "rb", buffering=0) as stream:
            # Entries hold code, so those of another user are not to be trusted.
            if os.fstat(stream.fileno()).st_uid == os.geteuid():
                seal, content = stream.read(_SEAL_BYTES), stream.read()
                if seal == self._seal(slot, key, content):
                    return content
        return None

    def write(self, slot: object, key: object, content: bytes) -> None:
        self._has_grown = True
        # A read-only home costs only speed.
        with suppress(BindgenError):
            write_whole(self._path(slot), self._seal(slot, key, content) + content, mode=0o600)

    def prune(self) -> None:
        """Removes the oldest entries beyond the limits, and nothing else that the folder holds."""
        if not self._has_grown:
            return
        with suppress(OSError), os.scandir(self._folder) as listing:
            entries = [entry for entry in listing if _ENTRY.fullmatch(entry.name)]
            entries.sort(key=lambda entry: -entry.stat().st_mtime_ns)
            total = 0
            for count, entry in enumerate(entries, 1):
                total += entry.stat().st_size
                if count > MOST_ENTRIES or total > MOST_BYTES:
                    os.remove(entry)

    def _path(self, slot: object) -> str:
        return f"{self._folder}/{sha256(ascii(slot).encode()).hexdigest()[:32]}.bindgen"

    def _seal(self, slot: object, key: object, content: bytes) -> bytes:
        digest = sha256(ascii((self._version, slot, key)).encode())
        digest.update(content)
        return digest.digest()
