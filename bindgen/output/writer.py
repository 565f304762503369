"""Brings target folders up to date without ever costing the user a file."""

import fcntl
import io
import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

from bindgen.diagnostics import BindgenError, Location, Problems, error
from bindgen.files import unreadable, unwritable
from bindgen.output import manifest
from bindgen.output.report import Difference


class Update(NamedTuple):
    """What must happen in one target's folder."""

    folder: str
    files: Mapping[str, bytes]
    digests: Mapping[str, str]
    recorded: Mapping[str, Sequence[str]]
    differences: tuple[Difference, ...]

    def outcome(self) -> Iterator[tuple[str, str]]:
        """The path and digest of each file once the update is done, the manifest included."""
        final = manifest.encode_manifest({path: [self.digests[path]] for path in self.digests})
        for path, digest in {**self.digests, manifest.NAME: manifest.digest(final)}.items():
            yield f"{self.folder}/{path}", digest


@contextmanager
def locked(out: str, create: bool) -> Iterator[None]:
    """Makes other runs wait. The lock is on the folder itself, so no file is left behind."""
    if not create and not os.path.isdir(out):
        yield
        return
    try:
        os.makedirs(out, exist_ok=True)
        descriptor = os.open(out, os.O_RDONLY)
    except (FileExistsError, NotADirectoryError) as cause:
        raise _in_the_way(out, "a file") from cause
    except OSError as cause:
        raise unwritable(out, cause) from cause
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX if create else fcntl.LOCK_SH)
        yield
    finally:
        os.close(descriptor)


def plan_update(folder: str, files: Mapping[str, bytes], problems: Problems) -> Update:
    recorded = manifest.read_manifest(folder, problems)
    # On a disk that ignores case, a file whose name changes only in case must go and come anew.
    respelled = {path.lower() for path in recorded.keys() - files.keys()}
    differences = []
    for path in sorted({*files, *recorded}):
        found = _read(f"{folder}/{path}")
        if found is None:
            if path in files:
                differences.append(Difference(path, "missing"))
        elif path not in files:
            differences.append(Difference(path, "stale"))
        elif files[path] not in _as_written(found) or path.lower() in respelled:
            differences.append(Difference(path, "changed"))
    digests = {path: manifest.digest(content) for path, content in files.items()}
    return Update(folder, files, digests, recorded, tuple(differences))


def _read(file: str) -> bytes | None:
    try:
        with open(file, "rb", buffering=0) as stream:
            return stream.read()
    except (FileNotFoundError, NotADirectoryError, IsADirectoryError):
        return None
    except OSError as cause:
        raise unreadable(file, cause) from cause


def _as_written(found: bytes) -> Iterator[bytes]:
    """Git may check a file out with CRLF, which is no edit."""
    yield found
    yield found.replace(b"\r\n", b"\n")


def check_update(update: Update, force: bool, problems: Problems) -> None:
    """Reports each file that the update would destroy, and each link that it would follow."""
    root = update.folder
    if not os.path.lexists(root):
        return
    stale = {f"{root}/{path}" for path, kind in update.differences if kind == "stale"}
    recorded = {path.lower(): digests for path, digests in update.recorded.items()}
    paths = [manifest.NAME, *(difference.path for difference in update.differences)]
    for folder in [root, *(f"{root}/{inner}" for inner in sorted(manifest.folders_of(paths)))]:
        with problems:
            if os.path.islink(folder):
                raise _in_the_way(folder, "a link")
            if os.path.isfile(folder) and folder not in stale:
                raise _in_the_way(folder, "a file")
    for path in paths:
        file = f"{root}/{path}"
        with problems:
            if os.path.islink(file):
                raise _in_the_way(file, "a link")
            if os.path.isdir(file):
                held = {f"{at}/{name}" for at, _, names in os.walk(file) for name in names}
                if not held <= stale:
                    raise _in_the_way(file, "a folder")
            elif path != manifest.NAME and (found := _read(file)) is not None:
                _check_content(file, found, recorded.get(path.lower(), ()), force)


def _check_content(file: str, found: bytes, known: Sequence[str], force: bool) -> None:
    if any(manifest.digest(content) in known for content in _as_written(found)):
        return
    if not known and manifest.NOTICE.encode() not in found[:200]:
        raise _in_the_way(file, "a file that bindgen did not write")
    if not force:
        message = "this generated file was edited, and the edit would be lost"
        hint = "move the edit to a file of your own, or pass --force to discard it"
        raise error("edited-file", Location(file), message, hint)


def _in_the_way(path: str, what: str) -> BindgenError:
    hint = "move it away, or choose another folder with --out"
    return error("foreign-file", Location(path), f"{what} is in the way", hint)


def apply_updates(updates: Sequence[Update]) -> None:
    """Writes all content aside first, so that a full disk changes nothing."""
    try:
        moves = [move for update in updates for move in _stage(update)]
        for source, destination in moves:
            _move(source, destination)
    except OSError as cause:
        raise unwritable(cause.filename or os.path.dirname(updates[0].folder), cause) from cause
    finally:
        for update in updates:
            shutil.rmtree(f"{update.folder}/{manifest.STAGING}", ignore_errors=True)
            with suppress(OSError):
                os.rmdir(update.folder)


def _stage(update: Update) -> list[tuple[str | None, str]]:
    """The renames that finish the update, in an order that is safe to stop at any point."""
    folder, staging = update.folder, f"{update.folder}/{manifest.STAGING}"
    final = {path: [digest] for path, digest in update.digests.items()}
    if not update.differences and update.recorded == final:
        return []
    shutil.rmtree(staging, ignore_errors=True)
    os.makedirs(staging)
    moves: list[tuple[str | None, str]] = []

    def put(path: str, content: bytes) -> None:
        staged = f"{staging}/{len(moves)}"
        with open(staged, "wb", buffering=io.DEFAULT_BUFFER_SIZE) as stream:
            stream.write(content)
        moves.append((staged, f"{folder}/{path}"))

    # Until the last rename, the manifest vouches for both the old and the new files.
    either = {
        path: dict.fromkeys([*update.recorded.get(path, ()), *final.get(path, ())])
        for path in {*update.recorded, *final}
    }
    put(manifest.NAME, manifest.encode_manifest(either))
    moves += [(None, f"{folder}/{path}") for path, kind in update.differences if kind == "stale"]
    for path, kind in update.differences:
        if kind != "stale":
            put(path, update.files[path])
    put(manifest.NAME, manifest.encode_manifest(final))
    return moves


def _move(source: str | None, destination: str) -> None:
    folder = os.path.dirname(destination)
    if source:
        if not os.path.isdir(folder):
            os.makedirs(folder)
        os.replace(source, destination)
    else:
        os.remove(destination)
        # The manifest keeps the target's own folder from being empty.
        with suppress(OSError):
            os.removedirs(folder)
