"""Hands kernels to TensorFlow, and answers its calls."""

from __future__ import annotations

import ctypes
import inspect
import itertools
import re
import threading
from collections.abc import Callable, Iterable, Mapping
from contextvars import Context
from typing import Any

from .._library.c import Owned, c_string, checked, lib, new_status
from .._library.context import registered_kernels
from .._library.fields import AttrConstraint, AttrValue, KernelDef, ListValue
from .._library.interrupts import callbacks as failures
from .._library.interrupts import python_ops
from .._library.proto import Message, packed_ints
from .._values.dtypes import DType, DTypeLike, as_dtype
from ..errors import AlreadyExistsError, InvalidArgumentError
from .callbacks import immortal, report
from .definition import Definition, is_registered, register_definition
from .run import Instance, Kernel

_CREATE = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_void_p)
_COMPUTE = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_void_p)
_DELETE = ctypes.CFUNCTYPE(None, ctypes.c_void_p)

#: The dtype or dtypes that a kernel serves, or None for all that the op allows.
Constraint = DTypeLike | Iterable[DTypeLike] | None

_lock = threading.Lock()


def register_kernel(
    definition: Definition,
    make_attrs: Callable[..., Any],
    kernel: Callable[..., Any],
    device: str,
    constraints: Mapping[str, tuple[Constraint, str]],
) -> None:
    """Registers a kernel, and its op if that is new. A failure registers nothing.

    `constraints` pairs each type attr's with the names of the dtypes that it allows.
    """
    op = definition.name
    if isinstance(kernel, type) and not issubclass(kernel, Kernel):
        raise InvalidArgumentError(f"{kernel!r} is not a kernel class", op)
    if inspect.isabstract(kernel) or not callable(kernel):
        raise InvalidArgumentError(f"{kernel!r} has no compute to call", op)
    if not re.fullmatch(r"[A-Za-z]\w*", device, re.ASCII):
        raise InvalidArgumentError(f"{device!r} is not a device type, such as CPU", op)
    device = device.upper()
    served = {
        name: _dtypes(op, name, constraint, allowed)
        for name, (constraint, allowed) in constraints.items()
        if constraint is not None
    }
    callbacks = _callbacks(definition, make_attrs, kernel)
    with _lock:
        is_new = not is_registered(definition)
        _refuse_overlap(op, device, served)
        # TensorFlow requires all of a kernel's constraints, so each has one dtype.
        builders = [
            _builder(definition, device, zip(served, dtypes, strict=True), callbacks)
            for dtypes in itertools.product(*served.values())
        ]
        if is_new:
            register_definition(definition)
        immortal(callbacks)
        python_ops.add(op)
        for builder in builders:
            checked(
                lib.TF_RegisterKernelBuilder, c_string(op), builder.release(), op=op
            )


def _dtypes(op: str, attr: str, constraint: Any, allowed: str) -> list[DType]:
    is_many = isinstance(constraint, Iterable) and not isinstance(constraint, str)
    dtypes = list(dict.fromkeys(map(as_dtype, constraint if is_many else [constraint])))
    if not dtypes:
        raise InvalidArgumentError(f"the constraint on {attr} has no dtype", op)
    for dtype in dtypes:
        if allowed and str(dtype) not in allowed.split():
            raise InvalidArgumentError(f"{attr} cannot be {dtype}, only: {allowed}", op)
    return dtypes


def _refuse_overlap(op: str, device: str, served: Mapping[str, list[DType]]) -> None:
    """TensorFlow would take a second kernel, and then fail each call of either."""
    for other in registered_kernels(op):
        # A labelled one runs only on request.
        if other.text(KernelDef.device_type) != device or other.text(KernelDef.label):
            continue
        theirs = dict(map(_constraint, other.children(KernelDef.constraint)))
        if all(
            any(dtype.value in theirs[name] for dtype in served[name])
            for name in served.keys() & theirs.keys()
        ):
            raise AlreadyExistsError(
                f"a {device} kernel serves these types already", op
            )


def _constraint(message: Message) -> tuple[str, set[int]]:
    listed = message.child(AttrConstraint.allowed_values).child(AttrValue.list)
    codes = packed_ints(b"".join(listed.all(ListValue.type)))
    return message.text(AttrConstraint.name), set(codes)


def _builder(
    definition: Definition,
    device: str,
    constraints: Iterable[tuple[str, DType]],
    callbacks: tuple[object, ...],
) -> Owned:
    op = definition.name
    pointer = lib.TF_NewKernelBuilder(c_string(op), device.encode(), *callbacks)
    builder = Owned(pointer, lib.TF_DeleteKernelBuilder)
    for name, dtype in constraints:
        constrain = lib.TF_KernelBuilder_TypeConstraint
        checked(constrain, builder, c_string(name), dtype.value, op=op)
    if device != "CPU":  # arrays can view only the host's memory
        for arg in (*definition.inputs, *definition.outputs):
            lib.TF_KernelBuilder_HostMemory(builder, c_string(arg.name))
    return builder


def _callbacks(
    definition: Definition, make_attrs: Callable[..., Any], kernel: Callable[..., Any]
) -> tuple[object, ...]:
    """An exception that left one of these would pass for success.

    TensorFlow may use the caller's thread, whose scopes a kernel must not see.
    """
    instances: dict[int | None, Instance] = {}
    no_scopes = Context()  # globals may be gone when a session dies at exit

    def create(construction: int) -> int | None:
        try:
            arguments = definition, make_attrs, kernel, construction
            instance = no_scopes.copy().run(Instance, *arguments)
        except BaseException as failure:  # noqa: BLE001
            _fail(lib.TF_OpKernelConstruction_Failure, construction, failure)
            return None
        instances[id(instance)] = instance
        return id(instance)

    def compute(key: int, context: int) -> None:
        try:
            no_scopes.copy().run(instances[key].compute, context)
        except BaseException as failure:  # noqa: BLE001
            _fail(lib.TF_OpKernelContext_Failure, context, failure)

    def delete(key: int | None) -> None:
        # This has no caller to fail, so ctypes prints an exception from `close`.
        if instance := instances.pop(key, None):
            no_scopes.copy().run(instance.close)

    failures[create.__code__] = lambda names, failure: _fail(
        lib.TF_OpKernelConstruction_Failure, names["construction"], failure
    )
    failures[compute.__code__] = lambda names, failure: _fail(
        lib.TF_OpKernelContext_Failure, names["context"], failure
    )
    return _CREATE(create), _COMPUTE(compute), _DELETE(delete)


def _fail(fail: Callable[..., None], context: int, failure: BaseException) -> None:
    status = new_status()
    report(failure, status)
    fail(context, status)
