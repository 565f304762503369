"""Keeps many named values from one run to the next, each under a key of its own."""

import io
import marshal
import pickle
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any
from zlib import crc32

from bindgen.cache.store import Store
from bindgen.ir import Op

# Values are pickled in shards: one pickle would be written anew for each edit, and one for each
# value would repeat the classes and the shared text.
_SHARDS = 32

_Shard = dict[str, tuple[object, Any]]
_Reducer = Callable[[Any], Any]


class Memo:
    """`found` holds the values whose key is as in the last run."""

    def __init__(
        self,
        store: Store,
        slot: object,
        keys: Mapping[str, object],
        context: object = None,
        ops: Mapping[str, Op] | None = None,
    ) -> None:
        """`context` is part of every key. Values refer to `ops`, and hold no copy of them."""
        self._store, self._slot, self._context = store, slot, context
        self._keys = keys
        self._ops = ops or {}
        entry = store.read(slot, context)
        self._pickles: dict[int, bytes] = marshal.loads(entry) if entry else {}
        self.found: dict[str, Any] = {
            name: value
            for content in self._pickles.values()
            for name, (key, value) in _Unpickler(content, self._ops).load().items()
            if name in keys and keys[name] == key
        }

    def add(self, values: Mapping[str, object]) -> None:
        """Saves these beside what was found."""
        if not values:
            return
        shards: dict[int, _Shard] = {_shard_of(name): {} for name in values}
        for name, value in {**self.found, **values}.items():
            if (shard := shards.get(_shard_of(name))) is not None:
                shard[name] = self._keys[name], value
        reducers = _Reducers({Op: self._reduce_op} if self._ops else {})
        # Values that do not pickle cost only speed.
        with suppress(pickle.PicklingError, AttributeError, TypeError):
            self._pickles.update({n: _pickle(shard, reducers) for n, shard in shards.items()})
            self._store.write(self._slot, self._context, marshal.dumps(self._pickles))

    def _reduce_op(self, op: Op) -> Any:
        return (_op_named, (op.name,)) if self._ops.get(op.name) is op else _reduce_tuple(op)


def _shard_of(name: str) -> int:
    return crc32(name.encode(errors="replace")) % _SHARDS


def _new_tuple() -> None:
    """Stands in a pickle for `tuple.__new__`."""


def _op_named() -> None:
    """Stands in a pickle for the lookup of an op."""


def _reduce_tuple(value: tuple[object, ...]) -> Any:
    return _new_tuple, (type(value), tuple(value))


class _Reducers(dict[type, _Reducer]):
    """By default, a named tuple costs several calls of Python code in each direction."""

    def __missing__(self, kind: type) -> _Reducer:
        if kind.__base__ is not tuple or kind.__dictoffset__:
            raise KeyError(kind)
        return self.setdefault(kind, _reduce_tuple)


def _pickle(shard: _Shard, reducers: _Reducers) -> bytes:
    stream = io.BytesIO()
    pickler = pickle.Pickler(stream, pickle.HIGHEST_PROTOCOL)
    pickler.dispatch_table = reducers
    pickler.dump(shard)
    return stream.getvalue()


class _Unpickler(pickle.Unpickler):
    def __init__(self, content: bytes, ops: Mapping[str, Op]) -> None:
        super().__init__(io.BytesIO(content))
        self._stand_ins = {_new_tuple.__name__: tuple.__new__, _op_named.__name__: ops.get}

    def find_class(self, module: str, name: str) -> Any:
        return self._stand_ins[name] if module == __name__ else super().find_class(module, name)
