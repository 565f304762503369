"""The process's one eager context, and other state of the library."""

from __future__ import annotations

import os
import threading

from ..errors import FailedPreconditionError
from .c import Owned, c_string, checked, lib, read, text
from .proto import Message

_lock = threading.Lock()
_config = b""
_context = 0


def context() -> int:
    """The eager context. It is never deleted, as tensors may live until exit."""
    global _context
    if not _context:
        with _lock:
            _context = _context or _new_context()
    return _context


def _new_context() -> int:
    options = Owned(lib.TFE_NewContextOptions(), lib.TFE_DeleteContextOptions)
    checked(lib.TFE_ContextOptionsSetConfig, options, _config, len(_config))
    return int(checked(lib.TFE_NewContext, options))


def session_options(config: bytes) -> Owned:
    options = Owned(lib.TF_NewSessionOptions(), lib.TF_DeleteSessionOptions)
    checked(lib.TF_SetConfig, options, bytes(config), len(config))
    return options


def configure(config: bytes) -> None:
    """Sets the serialized `ConfigProto` of eager execution, before the first tensor."""
    global _config
    session_options(config)  # rejects bytes that do not parse
    with _lock:
        if _context:
            raise FailedPreconditionError("eager execution has started already")
        _config = bytes(config)


def list_devices() -> list[str]:
    """The full names of the devices that eager ops can run on."""
    devices = Owned(
        checked(lib.TFE_ContextListDevices, context()), lib.TF_DeleteDeviceList
    )
    count = lib.TF_DeviceListCount(devices)
    return [text(checked(lib.TF_DeviceListName, devices, i)) for i in range(count)]


def load_op_library(path: str | os.PathLike[str]) -> list[str]:
    """Runs a custom-op library's code, and returns the names of the ops that it has."""
    library = Owned(
        checked(lib.TF_LoadLibrary, c_string(os.path.abspath(path))),
        lib.TF_DeleteLibraryHandle,
    )
    ops = lib.TF_GetOpList(library)
    return sorted(op.text(1) for op in Message(read(ops.data, ops.length)).children(1))


def tensorflow_version() -> str:
    """The version of the C library in use."""
    return text(lib.TF_Version())
