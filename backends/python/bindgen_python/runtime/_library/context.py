"""The process's one eager context, and other state of the library."""

from __future__ import annotations

import itertools
import os
import threading
from functools import cache

from .._constants import MAX_ATTR_SETS
from ..errors import FailedPreconditionError
from .c import Owned, buffer_bytes, c_string, checked, lib, open_plugin, read, text
from .config import Config, plugged_types, serialized
from .fields import ConfigProto, KernelDef, KernelList, OpDef, OpList
from .proto import Message, int_field

_lock = threading.Lock()
_config: Config | bytes = b""
_context = 0
#: The process in which TensorFlow has started threads.
_started_in = 0
_has_plugin = False
#: The ops that came from custom-op libraries.
loaded_ops: set[str] = set()


def require_threads() -> None:
    """Call this before running anything. A forked child would wait for ever."""
    global _started_in
    if not _started_in:
        # Otherwise the first context or session decides the thread count of all.
        os.putenv("TF_OVERRIDE_GLOBAL_THREADPOOL", "true")
        _started_in = os.getpid()
    if _started_in != os.getpid():
        raise FailedPreconditionError(
            "TensorFlow cannot run in a process that was forked after it had started: "
            'use the start method "spawn", or fork before the first op'
        )


def context() -> int:
    """The eager context. It is never deleted, as tensors may live until exit."""
    global _context
    require_threads()
    if not _context:
        with _lock:
            _context = _context or _new_context()
    return _context


def _new_context() -> int:
    options = Owned(lib.TFE_NewContextOptions(), lib.TFE_DeleteContextOptions)
    config = _with_own_pool(_config)
    checked(lib.TFE_ContextOptionsSetConfig, options, config, len(config))
    return int(checked(lib.TFE_NewContext, options))


class Scratch:
    """A second context, for kernels without state. Its cache can be cleared at will."""

    def __init__(self) -> None:
        self._context, self._uses = _new_context(), itertools.count(1)

    def for_new_kernel(self) -> int:
        if next(self._uses) % MAX_ATTR_SETS == 0:
            lib.TFE_ContextClearCaches(self._context)
        return self._context


scratch = cache(Scratch)


def _options(config: bytes) -> Owned:
    options = Owned(lib.TF_NewSessionOptions(), lib.TF_DeleteSessionOptions)
    checked(lib.TF_SetConfig, options, config, len(config))
    return options


def _with_own_pool(config: Config | bytes) -> bytes:
    """The shared pool keeps the size that its first user gave it."""
    data = serialized(config)
    _options(data)  # rejects bytes that do not parse
    if Message(data).integer(ConfigProto.inter_op_parallelism_threads) > 0:
        data += int_field(ConfigProto.use_per_session_threads, True)
    return data


def session_options(config: Config | bytes) -> Owned:
    """A session without options of its own takes those of `configure`."""
    require_threads()
    return _options(_with_own_pool(config or _config))


def configure(config: Config | bytes) -> None:
    """Sets the options of eager execution, before the first op runs.

    Sessions that have no options take these too. Bytes are a `ConfigProto`.
    """
    global _config
    _with_own_pool(config)
    with _lock:
        if _context:
            raise FailedPreconditionError("eager execution has started already")
        _config = config if isinstance(config, Config) else bytes(config)


def list_devices() -> list[str]:
    """The full names of the devices that eager ops can run on."""
    devices = Owned(
        checked(lib.TFE_ContextListDevices, context()), lib.TF_DeleteDeviceList
    )
    count = lib.TF_DeviceListCount(devices)
    return [text(checked(lib.TF_DeviceListName, devices, i)) for i in range(count)]


@cache
def has_many_devices() -> bool:
    return len(list_devices()) > 1


def load_op_library(path: str | os.PathLike[str]) -> list[str]:
    """Runs a custom-op library's code, and returns the names of the ops that it has."""
    library = Owned(
        checked(lib.TF_LoadLibrary, c_string(os.path.abspath(path))),
        lib.TF_DeleteLibraryHandle,
    )
    buffer = lib.TF_GetOpList(library)
    ops = Message(read(buffer.data, buffer.length)).children(OpList.op)
    names = sorted(op.text(OpDef.name) for op in ops)
    loaded_ops.update(names)
    return names


def load_pluggable_device(path: str | os.PathLike[str]) -> None:
    """Runs a device plug-in's code and adds its devices, before the first op runs."""
    global _has_plugin
    if _context:
        raise FailedPreconditionError("load a device before the first op runs")
    before = _device_types()
    open_plugin(os.path.abspath(path))
    checked(lib.TF_LoadPluggableDeviceLibrary, c_string(os.path.abspath(path)))
    plugged_types.update(_device_types() - before)
    _has_plugin = True


def registered_kernels(op: str) -> list[Message]:
    found = checked(lib.TF_GetRegisteredKernelsForOp, c_string(op), op=op)
    kernels = Message(buffer_bytes(Owned(found, lib.TF_DeleteBuffer)))
    return kernels.children(KernelList.kernel)


def _device_types() -> set[str]:
    found = Owned(checked(lib.TF_GetAllRegisteredKernels), lib.TF_DeleteBuffer)
    kernels = Message(buffer_bytes(found)).children(KernelList.kernel)
    return {kernel.text(KernelDef.device_type) for kernel in kernels}


@cache
def _is_built_for_gpus() -> bool:
    kernels = registered_kernels("Transpose")
    return any(it.text(KernelDef.device_type) == "GPU" for it in kernels)


def may_have_accelerator() -> bool:
    """Asking for the devices would start them, with options that are not final."""
    return _has_plugin or _is_built_for_gpus()


def may_have_many_devices() -> bool:
    return may_have_accelerator() or (bool(_context) and has_many_devices())
