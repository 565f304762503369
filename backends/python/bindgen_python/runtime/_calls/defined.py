"""The functions that eager calls have defined, and when they are forgotten."""

from __future__ import annotations

import threading
import weakref
from collections import OrderedDict
from collections.abc import Callable, Sequence
from functools import partial

from .._constants import MAX_ATTR_SETS, MAX_IDLE_FUNCTIONS
from .._graphs.graph import Definition
from .._graphs.trace import digest
from .._library.c import Finalized, checked, lib
from .._library.context import context, has_many_devices
from .._library.fields import ArgDef, FunctionDef, NodeDef, OpDef
from .._library.proto import bytes_field, entry_field, int_field, text_field
from .._values.dtypes import DType
from .._values.op_def import length_of, op_definition
from .binding import Binding

_MAX_IDLE_BYTES = 2**23
#: A kernel takes about this much. Larger attrs count as several sets.
_KERNEL_BYTES = 4096

_lock = threading.RLock()
# Kept so that a function which is traced again need not be set up again.
_recent: OrderedDict[str, Defined] = OrderedDict()
_recent_bytes = 0
_live: dict[str, weakref.ref[Defined]] = {}
_dead: list[str] = []
_attr_sets: dict[str, set[tuple[int, int]]] = {}


class Defined(Finalized):
    """Keeps a function, and those that it calls, defined in the eager context."""

    __slots__ = ("__weakref__", "_callees", "name", "size")

    def __init__(self, name: str, callees: Sequence[Defined], size: int) -> None:
        self.name, self._callees = name, callees
        self.size: int = size + sum(it.size for it in callees)
        # Removal waits for the next definition: this may run at any time, or at exit.
        self.__del__ = partial(_dead.append, name)


def _keep(
    name: str, callees: Sequence[Defined], size: int, add: Callable[[], object]
) -> Defined:
    global _recent_bytes
    with _lock:
        defined = known() if (known := _live.get(name)) else None
        if defined is None:
            if known is None:
                add()
            defined = Defined(name, callees, size)
            _live[name] = weakref.ref(defined)
        if _recent.pop(name, None) is None:
            _recent_bytes += defined.size
        _recent[name] = defined
        while len(_recent) > MAX_IDLE_FUNCTIONS or _recent_bytes > _MAX_IDLE_BYTES:
            _recent_bytes -= _recent.popitem(last=False)[1].size
        while _dead:
            name = _dead.pop()
            if (known := _live.get(name)) and known() is None:
                del _live[name]
                checked(lib.TFE_ContextRemoveFunction, context(), name.encode())
        return defined


def define(definition: Definition) -> Defined:
    """The caller holds the result while it runs the function. Datasets take a copy."""
    callees = list(map(define, definition.callees))
    add = partial(checked, lib.TFE_ContextAddFunction, context(), definition.function)
    return _keep(definition.name, callees, definition.size, add)


def define_call(
    binding: Binding, callees: Sequence[Defined], attrs: dict[str, bytes]
) -> Defined:
    """Has the call run as a function that holds just it, and that takes `attrs`.

    The context caches an op's kernel for good, with all that it has made of its
    functions. It drops a function's kernel along with the function.
    """
    name, data = _call_function(binding)
    binding.run_as(name, attrs)
    return _keep(name, callees, len(data), partial(_add, data))


def define_single_call(binding: Binding) -> None:
    """The same for a call that is like no other. The caller removes the function."""
    name, data = _call_function(binding)
    binding.run_as(name, {})
    _add(data)


def has_too_many_kernels(binding: Binding) -> bool:
    """Counts the call's attrs among those that the context keeps a kernel for."""
    values = tuple(binding.encoded_attrs().values())
    seen, key = _attr_sets.setdefault(binding.runs_as, set()), hash(values)
    if (key, 0) in seen:
        return False
    weight = 1 + sum(map(len, values)) // _KERNEL_BYTES
    if len(seen) + weight > MAX_ATTR_SETS:
        return True
    seen.update([(key, part) for part in range(weight)])
    return False


def _add(data: bytes) -> None:
    checked(lib.TFE_ContextAddFunctionDef, context(), data, len(data))


def _call_function(binding: Binding) -> tuple[str, bytes]:
    tensors, op = binding.tensors(), binding.runs_as
    node = [text_field(NodeDef.name, "call"), text_field(NodeDef.op, op)]
    node += [text_field(NodeDef.input, f"x{i}") for i in range(len(tensors))]
    node += [entry_field(NodeDef.attr, *it) for it in binding.encoded_attrs().items()]
    body = [bytes_field(FunctionDef.node_def, b"".join(node))]
    body.append(entry_field(FunctionDef.control_ret, "call", b"call"))
    outputs = [
        f"call:{arg.name}:{i}"
        for arg in op_definition(op).outputs
        for i in range(length_of(arg, binding.attrs))
    ]
    body += [
        entry_field(FunctionDef.ret, f"y{i}", source.encode())
        for i, source in enumerate(outputs)
    ]
    signature = [
        *_args(OpDef.input_arg, "x", [tensor.dtype for tensor in tensors]),
        *_args(OpDef.output_arg, "y", binding.output_dtypes()),
        int_field(OpDef.is_stateful, True),
        text_field(OpDef.control_output, "call"),
    ]
    # One kernel must not serve resources on different devices.
    placed = tensors if has_many_devices() else ()
    devices = [it.device.encode() for it in placed if it.dtype is DType.RESOURCE]
    name = "call_" + digest(b"".join(signature + body + devices))
    signature.append(text_field(OpDef.name, name))
    return name, bytes_field(FunctionDef.signature, b"".join(signature)) + b"".join(
        body
    )


def _args(field: int, prefix: str, dtypes: Sequence[DType]) -> list[bytes]:
    return [
        bytes_field(
            field,
            text_field(ArgDef.name, f"{prefix}{i}")
            + int_field(ArgDef.type, dtype.value),
        )
        for i, dtype in enumerate(dtypes)
    ]
