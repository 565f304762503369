"""The functions that eager calls have defined, and when they are forgotten."""

from __future__ import annotations

import hashlib
import threading
import weakref
from collections import OrderedDict
from collections.abc import Callable, Sequence
from functools import partial

from .._graphs.graph import Definition
from .._library.c import checked, lib
from .._library.context import context
from .._library.proto import bytes_field, int_field
from .._values.dtypes import DType
from .binding import Binding

_MAX_RECENT = 128

_lock = threading.RLock()
# Kept so that a function which is traced again need not be set up again.
_recent: OrderedDict[str, Defined] = OrderedDict()
_live: weakref.WeakValueDictionary[str, Defined] = weakref.WeakValueDictionary()
_dead: list[str] = []


class Defined:
    """Keeps a function, and those that it calls, defined in the eager context."""

    def __init__(self, name: str, callees: Sequence[Defined]) -> None:
        self.name = name
        self._callees = callees
        _live[name] = self
        # Removal waits for the next definition: this may run at any time, or at exit.
        weakref.finalize(self, _dead.append, name)


def _keep(name: str, callees: Sequence[Defined], add: Callable[[], object]) -> Defined:
    with _lock:
        defined = _live.get(name)
        if defined is None:
            if not lib.TFE_ContextHasFunction(context(), name.encode()):
                add()
            defined = Defined(name, callees)
        _recent[name] = defined
        _recent.move_to_end(name)
        if len(_recent) > _MAX_RECENT:
            _recent.popitem(last=False)
        while _dead:
            name = _dead.pop()
            is_there = lib.TFE_ContextHasFunction(context(), name.encode())
            if is_there and name not in _live:
                checked(lib.TFE_ContextRemoveFunction, context(), name.encode())
        return defined


def define(definition: Definition) -> Defined:
    """The caller holds the result while it runs the function. Datasets take a copy."""
    callees = list(map(define, definition.callees))
    add = partial(checked, lib.TFE_ContextAddFunction, context(), definition.function)
    return _keep(definition.name, callees, add)


def define_call(binding: Binding, callees: Sequence[Defined]) -> Defined:
    """A function that holds just this call of If, While or the like.

    The context caches an op's kernel for good, with all that it has made of its
    functions. It drops a function's kernel along with the function.
    """
    (output,) = binding.signature.outputs
    inputs = [tensor.dtype for tensor in binding.tensors()]
    outputs = binding.output_dtypes()
    node = [_text(1, "call"), _text(2, binding.signature.name)]
    node += [_text(3, f"x{i}") for i in range(len(inputs))]
    node += [_entry(5, *attr) for attr in binding.encoded_attrs().items()]
    body = [bytes_field(3, b"".join(node)), _entry(6, "call", b"call")]
    for i in range(len(outputs)):
        body.append(_entry(4, f"y{i}", f"call:{output.name}:{i}".encode()))
    signature = [*_args(2, "x", inputs), *_args(3, "y", outputs)]
    signature += [int_field(17, True), _text(20, "call")]  # stateful; always run
    name = "call_" + hashlib.sha256(b"".join(signature + body)).hexdigest()
    data = bytes_field(1, b"".join([_text(1, name), *signature])) + b"".join(body)
    add = partial(checked, lib.TFE_ContextAddFunctionDef, context(), data, len(data))
    return _keep(name, callees, add)


def _text(field: int, text: str) -> bytes:
    return bytes_field(field, text.encode())


def _entry(field: int, key: str, value: bytes) -> bytes:
    return bytes_field(field, _text(1, key) + bytes_field(2, value))


def _args(field: int, prefix: str, dtypes: Sequence[DType]) -> list[bytes]:
    return [
        bytes_field(field, _text(1, f"{prefix}{i}") + int_field(3, dtype.value))
        for i, dtype in enumerate(dtypes)
    ]
