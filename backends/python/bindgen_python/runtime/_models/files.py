"""Replaces saved files so that, wherever the process ends, the last save is whole."""

from __future__ import annotations

import ctypes
import fcntl
import os
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from ..errors import FailedPreconditionError

_GRAPH_FILES = frozenset(["saved_model.pb", "saved_model.pbtxt"])
_MODEL_FILES = _GRAPH_FILES | {
    "assets",
    "fingerprint.pb",
    "keras_metadata.pb",
    "variables",
}
_EXCHANGE_CALL = "renameatx_np" if sys.platform == "darwin" else "renameat2"
_EXCHANGE = 2  # the flag has this value for both


@contextmanager
def in_turn(folder: Path) -> Iterator[None]:
    """Waits until no save, in any process, is busy in `folder`."""
    lock = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield
    finally:
        os.close(lock)


@contextmanager
def staging(
    target: Path, clear: Callable[[Path], None] = shutil.rmtree
) -> Iterator[Path]:
    """An empty folder beside `target`."""
    target.parent.mkdir(parents=True, exist_ok=True)
    stage = target.with_name(f".{target.name}.saving")
    with in_turn(target.parent):
        if stage.exists():  # a killed save left it
            clear(stage)
        stage.mkdir()
        try:
            yield stage
        finally:
            if stage.exists():
                clear(stage)


def replace_model(
    folder: str | os.PathLike[str], write: Callable[[Path], None]
) -> None:
    """Has `write` fill a new folder, which takes this one's place in one step."""
    target = Path(folder).resolve()

    def clear(stage: Path) -> None:
        # After the exchange this is the old folder, which may hold users' files.
        for name in set(os.listdir(stage)) - _MODEL_FILES:
            if target.exists() and not os.path.lexists(target / name):
                (stage / name).rename(target / name)
        shutil.rmtree(stage)

    if not os.fspath(folder) or Path.cwd().is_relative_to(target):
        raise FailedPreconditionError("a model cannot replace the working folder")
    with staging(target, clear) as stage:
        present = set(os.listdir(target)) if target.exists() else set()
        if not present & _GRAPH_FILES and (clash := present & _MODEL_FILES):
            raise FailedPreconditionError(
                f"{target} holds no SavedModel, and saving would replace its "
                f"{min(clash)}"
            )
        write(stage)
        if target.exists():
            shutil.copymode(target, stage)
        put_in_place(stage, target, _exchange if target.exists() else os.replace)


def put_in_place(
    source: Path, target: Path, move: Callable[[Path, Path], None] = os.replace
) -> None:
    """The content reaches the disk before the name, and both before the next step."""
    for path in (*source.rglob("*"), source):
        _flush(path)
    move(source, target)
    _flush(target.parent)


def _flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def copy_tree(source: Path, target: Path) -> None:
    """Leaves permissions behind, as a read-only folder could never be replaced."""
    if not source.is_dir():
        shutil.copyfile(source, target)
        return
    target.mkdir()
    for entry in source.iterdir():
        copy_tree(entry, target / entry.name)


def _exchange(one: Path, other: Path) -> None:
    exchange = ctypes.CDLL(None, use_errno=True)[_EXCHANGE_CALL]
    if exchange(0, bytes(one), 0, bytes(other), _EXCHANGE):
        reason = os.strerror(ctypes.get_errno())
        raise FailedPreconditionError(
            f"{other} cannot be replaced in one step ({reason}): save to a new folder"
        )
