"""The options of eager execution and of sessions."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..errors import InvalidArgumentError
from .fields import ConfigProto, CountEntry, GPUOptions
from .proto import bytes_field, int_field, text_field


class Config(NamedTuple):
    """Options for `configure`, a `Session` or a `SavedModel`."""

    #: The threads that one op may use. With 0, there is one for each core.
    intra_op_threads: int = 0
    #: The threads that run ops side by side. With 0, there is one for each core.
    inter_op_threads: int = 0
    #: Whether an op runs on the CPU when its device has no kernel for it.
    soft_placement: bool = True
    #: The numbers of the accelerators to use, or None for all.
    visible_devices: Sequence[int] | None = None
    #: Whether to take an accelerator's memory as it is needed, and not all at once.
    memory_growth: bool = False
    #: How many devices to make of the CPU.
    cpu_devices: int = 1
    #: Whether to log the device of each op.
    log_placement: bool = False
    #: A serialized `ConfigProto`. What it sets replaces the options above.
    proto: bytes = b""


def serialized(config: Config | bytes) -> bytes:
    if not isinstance(config, Config):
        config = Config(proto=bytes(config))
    visible = config.visible_devices
    counts = (config.intra_op_threads, config.inter_op_threads, config.cpu_devices - 1)
    if not all(
        isinstance(it, int) and 0 <= it < 2**16 for it in (*counts, *(visible or ()))
    ):
        raise InvalidArgumentError(f"a number is out of range in {config}")
    accelerators = int_field(GPUOptions.allow_growth, config.memory_growth)
    accelerators += text_field(
        GPUOptions.visible_device_list, ",".join(map(str, visible or ()))
    )
    fields = [
        int_field(ConfigProto.intra_op_parallelism_threads, config.intra_op_threads),
        int_field(ConfigProto.inter_op_parallelism_threads, config.inter_op_threads),
        int_field(ConfigProto.allow_soft_placement, config.soft_placement),
        int_field(ConfigProto.log_device_placement, config.log_placement),
        bytes_field(ConfigProto.gpu_options, accelerators),
        bytes_field(ConfigProto.pluggable_device_options, accelerators),
    ]
    if config.cpu_devices > 1:
        fields.append(_device_count("CPU", config.cpu_devices))
    if visible is not None and not visible:
        fields += [_device_count(kind, 0) for kind in ("GPU", *plugged_types)]
    return b"".join(fields) + config.proto


#: The types of the pluggable devices that have been loaded.
plugged_types: set[str] = set()


def _device_count(kind: str, count: int) -> bytes:
    entry = text_field(CountEntry.key, kind) + int_field(CountEntry.value, count)
    return bytes_field(ConfigProto.device_count, entry)
