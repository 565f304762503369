"""Loads TensorFlow's C library on first use, and calls it."""

from __future__ import annotations

import ctypes
import os
import re
import threading
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import repeat
from operator import call, methodcaller
from types import SimpleNamespace
from typing import Any, Literal, NoReturn

from .._constants import MADE_FOR, OLDEST
from ..errors import (
    FailedPreconditionError,
    InvalidArgumentError,
    LibraryNotFoundError,
    LibraryVersionError,
    NotFoundError,
    TensorFlowError,
)
from .c_api import LIBRARY_NAMES, MISSING_LIBRARY_HINT, PROTOTYPES


class Port(ctypes.Structure):
    """An input or output of a node."""

    _fields_ = (("node", ctypes.c_void_p), ("index", ctypes.c_int))


class _Buffer(ctypes.Structure):
    _fields_ = (
        ("data", ctypes.c_void_p),
        ("length", ctypes.c_size_t),
        ("deallocator", ctypes.c_void_p),
    )


_VALUE_TYPES: dict[str, Any] = {
    "void": None,
    "bool": ctypes.c_bool,
    "int": ctypes.c_int,
    "int64_t": ctypes.c_int64,
    "size_t": ctypes.c_size_t,
    "unsigned char": ctypes.c_ubyte,
    "TF_Buffer": _Buffer,
    "TF_Code": ctypes.c_int,
    "TF_DataType": ctypes.c_int,
    "TF_Input": Port,
    "TF_KernelCompute": ctypes.c_void_p,
    "TF_KernelCreate": ctypes.c_void_p,
    "TF_KernelDelete": ctypes.c_void_p,
    "TF_Output": Port,
    "TF_ShapeFunction": ctypes.c_void_p,
}


def _candidates() -> Iterator[str]:
    from importlib.util import find_spec

    if path := os.environ.get("TENSORFLOW_LIBRARY"):
        yield path
        return
    # The wheel goes first: no other build can share a process with `import tensorflow`.
    wheel = find_spec("tensorflow")
    if wheel and wheel.origin:
        folder = os.path.dirname(wheel.origin)
        paths = [os.path.join(folder, name) for name in LIBRARY_NAMES]
        yield from filter(os.path.exists, paths)
    yield from LIBRARY_NAMES


LogLevel = Literal["info", "warning", "error", "fatal"]
_LOG_LEVELS = ("info", "warning", "error", "fatal")

_lock = threading.Lock()
_opened: ctypes.CDLL | None = None


def load_library(
    path: str | os.PathLike[str] | None = None, *, log_level: LogLevel | None = None
) -> None:
    """Opens TensorFlow's C library now, from `path` or else from the usual places.

    `log_level` is the least severe kind of message that TensorFlow prints. Call
    this before anything else needs the library.
    """
    global _opened
    if log_level not in (None, *_LOG_LEVELS):
        raise InvalidArgumentError(f"log_level must be one of {_LOG_LEVELS}")
    paths = None if path is None else [os.path.realpath(path)]
    with _lock:
        if _opened is None:
            if log_level:
                os.environ["TF_CPP_MIN_LOG_LEVEL"] = str(_LOG_LEVELS.index(log_level))
            _opened = _open(paths or list(_candidates()))
        elif log_level or paths not in (None, [os.path.realpath(_opened._name)]):
            raise FailedPreconditionError(f"{_opened._name} is open already")


def _open(paths: Sequence[str]) -> ctypes.CDLL:
    failures = []
    for path in paths:
        try:
            library = ctypes.CDLL(path)
            version = library["TF_Version"]
        except (OSError, AttributeError) as failure:
            failures.append(failure)
            continue
        version.restype = ctypes.c_char_p
        if _numbers(found := version().decode()) < _numbers(OLDEST):
            raise LibraryVersionError(
                f"{path} is TensorFlow {found}, but this package was made for "
                f"{MADE_FOR} and needs {OLDEST} or later"
            )
        return library
    raise LibraryNotFoundError(
        f"cannot load TensorFlow's C library ({failures[0]}). {MISSING_LIBRARY_HINT}"
    )


def _numbers(version: str) -> list[int]:
    return list(map(int, re.findall(r"\d+", version)[:2]))


def _library() -> ctypes.CDLL:
    if _opened is None:
        load_library()
    assert _opened
    return _opened


def open_plugin(path: str) -> None:
    """TensorFlow ends the process on a library that is no device plug-in."""
    # A plug-in need not be linked to the library that it calls.
    ctypes.CDLL(_library()._name, ctypes.RTLD_GLOBAL)
    try:
        plugin = ctypes.CDLL(path)
    except OSError as failure:
        raise NotFoundError(str(failure)) from None
    if not any(hasattr(plugin, it) for it in ("SE_InitPlugin", "TFNPD_InitPlugin")):
        raise InvalidArgumentError(f"{path} is no pluggable device")


def tensorflow_version() -> str:
    """The version of the C library in use."""
    return text(lib.TF_Version())


def lacks(what: str) -> str:
    """The message for an op, attr or dtype that the library does not have."""
    return (
        f"TensorFlow {tensorflow_version()} has no {what}; "
        f"this package was made for TensorFlow {MADE_FOR}"
    )


class _Functions:
    """The C functions as attributes. Each releases the GIL while it runs."""

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name not in PROTOTYPES:
            raise AttributeError(name)
        function = _library()[name]
        function.restype, *function.argtypes = [
            ctypes.c_void_p if kind.endswith("*") else _VALUE_TYPES[kind]
            for kind in PROTOTYPES[name]
        ]
        setattr(self, name, function)
        return function


lib = _Functions()


def unchecked(name: str, *, keep_gil: bool, result: Any = None) -> Callable[..., Any]:
    """A function that skips ctypes' argument conversion, for the eager call path.

    Pointers must be passed through `ready`, or as bytes: a bare int is cut to 32 bits.
    """
    library = _library()
    if keep_gil:
        library = ctypes.PyDLL(library._name, handle=library._handle)
    function = library[name]
    function.restype = result
    return function


ready: Callable[[object], object] = ctypes.c_void_p.from_param


class Finalized:
    """Its finalizer is a slot, which must hold a function written in C.

    One written in Python could receive a Ctrl-C, which Python would then drop.
    """

    __slots__ = ("__del__",)

    __del__: Callable[[], object]


_finalizing = SimpleNamespace()


def finalizer(*calls: tuple[Any, ...]) -> Callable[[], object]:
    """Makes these C calls, each a name and arguments, which may wait for threads."""
    for name, *_ in calls:
        vars(_finalizing).setdefault(name, getattr(lib, name))
    steps = [methodcaller(*each) for each in calls]
    return partial(list, map(call, steps, repeat(_finalizing)))


def _leave_to_the_parent() -> None:
    """A forked child has none of the threads that a finalizer would wait for."""
    vars(_finalizing).update(dict.fromkeys(vars(_finalizing), lambda *_: None))


os.register_at_fork(after_in_child=_leave_to_the_parent)


class Owned(Finalized):
    """A C object that is deleted with its last reference. Pass it as the pointer."""

    __slots__ = ("_as_parameter_",)

    def __init__(self, pointer: int, delete: Callable[[int], object]) -> None:
        self._as_parameter_ = pointer
        self.__del__ = partial(delete, pointer)

    def release(self) -> int:
        """The pointer, for a function that takes the object over."""
        self.__del__ = tuple
        return self._as_parameter_

    def __reduce__(self) -> NoReturn:
        raise TypeError("an object that TensorFlow owns cannot be copied or pickled")


def new_status() -> Owned:
    return Owned(lib.TF_NewStatus(), lib.TF_DeleteStatus)


def error_of(status: Owned, op: str | None = None) -> TensorFlowError:
    message = text(lib.TF_Message(status))
    return TensorFlowError.from_code(lib.TF_GetCode(status), message, op)


_clear_statuses: list[Owned] = []


def checked(function: Callable[..., Any], *args: object, op: str | None = None) -> Any:
    """Calls a function whose last parameter is a status, and raises if that fails."""
    try:
        status = _clear_statuses.pop()
    except IndexError:
        status = new_status()
    result = function(*args, status._as_parameter_)
    if lib.TF_GetCode(status._as_parameter_):
        raise error_of(status, op)
    _clear_statuses.append(status)
    return result


def text(pointer: int) -> str:
    return ctypes.string_at(pointer).decode(errors="backslashreplace")


def c_string(name: str | os.PathLike[str]) -> bytes:
    """A name or path for C, which would silently cut it at a NUL."""
    encoded = os.fsencode(name)
    if b"\0" in encoded:
        raise InvalidArgumentError(f"{name!r} holds a NUL character")
    return encoded


def array(kind: Any, items: Sequence[object]) -> Any:
    return (kind * len(items))(*items)


def pointers(items: Sequence[Owned]) -> Any:
    """An array of C objects. The caller keeps `items` alive."""
    return array(ctypes.c_void_p, [item._as_parameter_ for item in items])


def new_buffer(content: bytes = b"") -> Owned:
    if not content:
        return Owned(lib.TF_NewBuffer(), lib.TF_DeleteBuffer)
    return Owned(lib.TF_NewBufferFromString(content, len(content)), lib.TF_DeleteBuffer)


def read(pointer: int | None, size: int) -> bytes:
    if size < 2**31:
        return ctypes.string_at(pointer or 0, size)
    # string_at takes its size as a C int.
    return (ctypes.c_char * size).from_address(pointer or 0).raw


def buffer_bytes(buffer: Owned) -> bytes:
    view = lib.TF_GetBuffer(buffer)
    return read(view.data, view.length)


def fetch_bytes(
    function: Callable[..., Any], *args: object, op: str | None = None
) -> bytes:
    """Calls a function that ends with an output buffer and a status."""
    buffer = new_buffer()
    checked(function, *args, buffer, op=op)
    return buffer_bytes(buffer)
