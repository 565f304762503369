"""Brings target folders up to date without ever costing the user a file."""

import fcntl
import io
import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import NamedTuple

from bindgen.diagnostics import BindgenError, Location, Problems, error
from bindgen.files import unreadable, unwritable
from bindgen.output import manifest
from bindgen.output.manifest import Manifest
from bindgen.output.report import Difference

#: The name that each of these takes beside a file of the user's.
LEGAL_FILES = {"LICENSE": "LICENSE.bindgen", "NOTICE": "NOTICE.bindgen"}
#: The root of a repository usually has a README too.
AT_A_ROOT = {**LEGAL_FILES, "README.md": "README.bindgen.md"}


class Update(NamedTuple):
    """What must happen in one target's folder."""

    folder: str
    files: Mapping[str, bytes]
    recorded: Manifest
    final: Manifest
    differences: tuple[Difference, ...]

    def outcome(self) -> Iterator[tuple[str, str]]:
        """The path and digest of each file once the update is done, the manifest included."""
        yield f"{self.folder}/{manifest.NAME}", manifest.digest(self.final.encode())
        for path, (digest,) in self.final.files.items():
            yield f"{self.folder}/{path}", digest


@contextmanager
def locked(*folders: str, create: bool) -> Iterator[None]:
    """Makes other runs wait. The lock is on each folder itself, so no file is left behind."""
    with ExitStack() as held:
        # All runs take them in one order, so that no two wait for each other.
        for _, folder in sorted({real_path(it): it for it in folders}.items()):
            if create or os.path.isdir(folder):
                descriptor = _open_folder(folder)
                held.callback(os.close, descriptor)
                fcntl.flock(descriptor, fcntl.LOCK_EX if create else fcntl.LOCK_SH)
        yield


def real_path(path: str) -> str:
    try:
        return os.path.realpath(path)
    except OSError as cause:  # the working folder is gone
        raise unwritable(path, cause) from cause


def _open_folder(folder: str) -> int:
    try:
        os.makedirs(folder, exist_ok=True)
        return os.open(folder, os.O_RDONLY)
    except (FileExistsError, NotADirectoryError) as cause:
        raise _in_the_way(folder, "a file") from cause
    except OSError as cause:
        raise unwritable(folder, cause) from cause


def plan_update(
    folder: str,
    files: Mapping[str, bytes],
    problems: Problems,
    target: str = "",
    other_names: Mapping[str, str] = AT_A_ROOT,
) -> Update:
    """A file of `other_names` takes that name where the user has a file of their own."""
    known, recorded_target = manifest.read_manifest(folder, problems)
    recorded, files = dict(known), dict(files)
    for path, other in other_names.items():
        if path not in files or other in files:
            continue
        found = _read(f"{folder}/{path}")
        is_users = found is not None and not _is_among(
            found, [manifest.digest(files[path]), *recorded.get(path, ())]
        )
        if is_users or (other in recorded and path not in recorded):
            files[other] = files.pop(path)
            recorded.pop(path, None)
    # On a disk that ignores case, a file whose name changes only in case must go and come anew.
    respelled = {path.lower() for path in recorded.keys() - files.keys()}
    differences, is_new = [], not os.path.lexists(folder)
    for path in sorted({*files, *recorded}):
        found = None if is_new else _read(f"{folder}/{path}")
        if found is None:
            if path in files:
                differences.append(Difference(path, "missing"))
        elif path not in files:
            differences.append(Difference(path, "stale"))
        elif files[path] not in _as_written(found) or path.lower() in respelled:
            differences.append(Difference(path, "changed"))
    final = Manifest({path: [manifest.digest(content)] for path, content in files.items()}, target)
    return Update(folder, files, Manifest(recorded, recorded_target), final, tuple(differences))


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


def _is_among(found: bytes, digests: Sequence[str]) -> bool:
    return any(manifest.digest(content) in digests for content in _as_written(found))


def check_update(update: Update, force: bool, problems: Problems) -> None:
    """Reports each file that the update would destroy, and each link that it would follow."""
    root = update.folder
    if not os.path.lexists(root):
        return
    owner = update.recorded.target
    if owner and update.final.target not in ("", owner) and not force:
        message = f"this folder holds the target {owner}, whose files would be removed"
        hint = "give each target a folder of its own, or pass --force to replace that one"
        problems.error("conflict", Location(root), message, hint)
    stale = {f"{root}/{path}" for path, kind in update.differences if kind == "stale"}
    recorded = {path.lower(): digests for path, digests in update.recorded.files.items()}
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
    if _is_among(found, known):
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
    recorded, final = update.recorded.files, update.final.files
    if not update.differences and update.recorded == update.final:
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
        path: list(dict.fromkeys([*recorded.get(path, ()), *final.get(path, ())]))
        for path in {*recorded, *final}
    }
    put(manifest.NAME, update.final._replace(files=either).encode())
    moves += [(None, f"{folder}/{path}") for path, kind in update.differences if kind == "stale"]
    for path, kind in update.differences:
        if kind != "stale":
            put(path, update.files[path])
    put(manifest.NAME, update.final.encode())
    return moves


def _move(source: str | None, destination: str) -> None:
    folder = os.path.dirname(destination)
    if source:
        try:
            os.replace(source, destination)
        except FileNotFoundError:
            os.makedirs(folder)
            os.replace(source, destination)
    else:
        os.remove(destination)
        # The manifest keeps the target's own folder from being empty.
        with suppress(OSError):
            os.removedirs(folder)
