"""Saves and restores named variables in TensorFlow's checkpoint format."""

from __future__ import annotations

import itertools
import os
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from .._calls.op import apply, constant
from .._graphs.graph import EAGER, entered
from .._library.c import c_string
from .._training.variable import Variable
from .._values.convert import fits
from .._values.tensor import Tensor
from ..errors import InvalidArgumentError, NotFoundError, TensorFlowError
from .files import in_turn, put_in_place, staging
from .ports import shape_text

_OBJECT_SUFFIX = "/.ATTRIBUTES/VARIABLE_VALUE"  # of the keys of a tf.train.Checkpoint
_SHARD = r"\.data-\d{5}-of-\d{5}"


def save_checkpoint(
    prefix: str | os.PathLike[str], variables: Mapping[str, Variable]
) -> None:
    """Writes `prefix.index` and a data file, in place of any checkpoint there."""
    target = _checked_prefix(prefix)
    with entered(EAGER), staging(target) as stage:
        write_checkpoint(stage / "new", variables)
        if _first_shard(target, 1).exists():
            _each_file(_bridge(stage, target), target, put_in_place)
        _each_file(stage / "new", target, put_in_place)
        for shard in set(_shards(target)) - {_first_shard(target, 1)}:
            shard.unlink()


def restore_checkpoint(
    prefix: str | os.PathLike[str], variables: Mapping[str, Variable]
) -> None:
    """Gives each variable its saved value. If one cannot be read, none changes."""
    path = _checked_prefix(prefix)
    if not os.path.exists(f"{path}.index"):
        raise NotFoundError(f"there is no checkpoint {path}: {path}.index is missing")
    with entered(EAGER):
        with in_turn(path.parent), TemporaryDirectory() as folder:
            # TensorFlow reads a prefix as a pattern, so it gets a plain one.
            _each_file(path, alias := Path(folder, "checkpoint"), os.symlink)
            values = [_read(alias, name, it) for name, it in variables.items()]
        for variable, value in zip(variables.values(), values, strict=True):
            variable.assign(value)


def write_checkpoint(prefix: Path, tensors: Mapping[str, Tensor]) -> None:
    # TensorFlow keeps the empty key for its header, and those with a NUL for slices.
    if not tensors or not all(map(c_string, tensors)):
        raise InvalidArgumentError("a checkpoint needs variables, each with a name")
    names, values = list(tensors), list(tensors.values())
    apply("SaveV2", bytes(prefix), names, [""] * len(names), values)


def _checked_prefix(prefix: str | os.PathLike[str]) -> Path:
    if os.path.basename(c_string(prefix)) in (b"", b".", b".."):
        raise InvalidArgumentError(f"the prefix {prefix!r} must end in a file's name")
    return Path(prefix).absolute()


def _read(prefix: Path, name: str, variable: Variable) -> Tensor:
    for key in (name, name + _OBJECT_SUFFIX):
        try:
            dtypes = [variable.dtype]
            value: Tensor = apply(
                "RestoreV2", bytes(prefix), [key], [""], dtypes=dtypes
            )[0]
        except TensorFlowError as error:
            if isinstance(error, NotFoundError) and "in checkpoint" in error.message:
                continue
            raise type(error)(f"cannot restore {name!r}: {error.message}") from None
        if not fits(value.shape, variable._known_shape()):
            saved, own = shape_text(value.shape), shape_text(variable._known_shape())
            raise InvalidArgumentError(
                f"cannot restore {name!r}: its shape is {saved} in the checkpoint, "
                f"not {own}"
            )
        return value
    raise NotFoundError(f"the checkpoint has no variable {name!r}")


def _first_shard(prefix: Path, count: int) -> Path:
    return Path(f"{prefix}.data-00000-of-{count:05}")


def _shards(prefix: Path) -> list[Path]:
    pattern = re.compile(re.escape(prefix.name) + _SHARD)
    return [it for it in prefix.parent.iterdir() if pattern.fullmatch(it.name)]


def _each_file(source: Path, target: Path, move: Callable[[Path, Path], None]) -> None:
    """The index goes last, since it says which data files count."""
    for path in (*_shards(source), Path(f"{source}.index")):
        move(path, Path(f"{target}{path.name.removeprefix(source.name)}"))


def _bridge(stage: Path, target: Path) -> Path:
    """The new checkpoint with more shards, to stand in while the old data is replaced.

    Two files cannot be replaced in one step, but a shard's name holds their count.
    """
    count = next(n for n in itertools.count(2) if not _first_shard(target, n).exists())
    parts = [stage / f"part{index}" for index in range(count)]
    _each_file(stage / "new", parts[0], os.link)
    for part in parts[1:]:
        write_checkpoint(part, {f".filler/{part.name}": constant(0)})
    sources, bridge = list(map(bytes, parts)), stage / "bridge"
    apply("MergeV2Checkpoints", sources, bytes(bridge), delete_old_dirs=False)
    return bridge
