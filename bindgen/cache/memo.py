"""Keeps many named values from one run to the next, each under a key of its own."""

import io
import pickle
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from bindgen.cache.store import Store
from bindgen.ir import Op

_Reducer = Callable[[Any], Any]


class Memo:
    """`found` holds the values whose key is as in an earlier run.

    An edit changes few values, so those go to a small second entry and the large one stays.
    """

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
        self._base, self._edits = self._read("base"), self._read("edits")
        self.found = self._base | self._edits

    def add(self, values: dict[str, Any]) -> None:
        """Saves these beside what was found."""
        edits = self._edits | values
        if values and len(edits) * 8 < len(self._base):
            self._write("edits", edits)
        elif values:
            self._write("base", self._base | edits)

    def _read(self, part: str) -> dict[str, Any]:
        entry = self._store.read((self._slot, part), self._context)
        pairs: dict[str, tuple[object, Any]] = {}
        # A backend's views may fail to pickle or unpickle in any way, which costs only speed.
        with suppress(Exception):
            pairs = _Unpickler(entry, self._ops).load() if entry else {}
        return {name: value for name, (key, value) in pairs.items() if self._keys.get(name) == key}

    def _write(self, part: str, values: dict[str, Any]) -> None:
        stream = io.BytesIO()
        pickler = pickle.Pickler(stream, pickle.HIGHEST_PROTOCOL)
        pickler.dispatch_table = _Reducers({Op: self._reduce_op})
        with suppress(Exception):
            pickler.dump({name: (self._keys[name], value) for name, value in values.items()})
            self._store.write((self._slot, part), self._context, stream.getvalue())

    def _reduce_op(self, op: Op) -> Any:
        return (_op_named, (op.name,)) if self._ops.get(op.name) is op else _reduce_tuple(op)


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


class _Unpickler(pickle.Unpickler):
    def __init__(self, content: bytes, ops: Mapping[str, Op]) -> None:
        super().__init__(io.BytesIO(content))
        self._stand_ins = {_new_tuple.__name__: tuple.__new__, _op_named.__name__: ops.get}

    def find_class(self, module: str, name: str) -> Any:
        return self._stand_ins[name] if module == __name__ else super().find_class(module, name)
