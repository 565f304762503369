"""Runs as a child process: registry_probe.py TENSORFLOW FOLDER [OP_LIBRARY...].

It saves each op library's OpList, or else the whole registry, as FOLDER/0, FOLDER/1 and so on.
"""

import ctypes
import os
import sys
from pathlib import Path


class Buffer(ctypes.Structure):
    _fields_ = (("data", ctypes.c_void_p), ("length", ctypes.c_size_t), ("free", ctypes.c_void_p))


def main(library: str, folder: str, *op_libraries: str) -> None:
    # As the SDKs open it, so that an op library which is not linked to it fails here too.
    api = ctypes.CDLL(library, ctypes.RTLD_LOCAL)
    api.TF_NewStatus.restype = api.TF_LoadLibrary.restype = ctypes.c_void_p
    api.TF_Message.restype = ctypes.c_char_p
    api.TF_GetOpList.restype = Buffer
    api.TF_GetAllOpList.restype = ctypes.POINTER(Buffer)

    def save(index: int, buffer: Buffer) -> None:
        Path(folder, str(index)).write_bytes(ctypes.string_at(buffer.data, buffer.length))

    if not op_libraries:
        save(0, api.TF_GetAllOpList().contents)
    for index, path in enumerate(op_libraries):
        status = ctypes.c_void_p(api.TF_NewStatus())
        handle = ctypes.c_void_p(api.TF_LoadLibrary(os.fsencode(path), status))
        if api.TF_GetCode(status):
            raise OSError(api.TF_Message(status).decode(errors="replace"))
        save(index, api.TF_GetOpList(handle))


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except (OSError, AttributeError) as cause:
        sys.exit(str(cause))
