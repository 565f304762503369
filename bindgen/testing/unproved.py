"""Says why an op has no value case."""

from collections.abc import Mapping, Set
from fnmatch import fnmatchcase

from bindgen.model.ops import Op

#: For ops that have a CPU kernel, by globs over their names. These must not be run blindly.
_UNSAFE = {
    "its kernel can end the process": "Abort FinalizeDataset ModelDataset",
    "it needs a server or other workers": (
        "Collective* *Rpc* DataService* RegisterDataset* DistributedSave DummyIterationCounter "
        "Send Recv XlaSend XlaRecv"
    ),
    "it needs a database": "*SqlDataset *LMDB* CreateSummaryDbWriter",
    "it calls TensorFlow's Python": "*PyFunc*",
    "it only writes logs": (
        "*SummaryWriter CreateSummaryFileWriter Write*Summary ImportEvent PrintV2 DumpTensor "
        "CalibrationStatisticsSaver"
    ),
}
_REASONS = _UNSAFE | {
    "its kernel must be compiled by XLA": "Xla* ApproxTopK StochasticCastToInt",
    "only oneDNN's rewrite of a graph gives it a working kernel": (
        "QuantizedConv2D?* QuantizedDepthwise* QuantizedMatMulWith* QuantizedConcatV2"
    ),
}
_NO_KERNEL = "it has no CPU kernel"


def reason_without_case(op: Op, devices: Mapping[str, Set[str]]) -> str:
    """`devices` has the device types of each op's kernels."""
    if op.removal:
        return "TensorFlow refuses this deprecated op"
    if not devices.get(op.name, set()) & {"CPU", "DEFAULT"}:
        return _NO_KERNEL
    for reason, patterns in _REASONS.items():
        if any(fnmatchcase(op.name, pattern) for pattern in patterns.split()):
            return reason
    return "it has no case" if op.outputs else "it has no output to compare"


def is_safe_to_try(op: Op, devices: Mapping[str, Set[str]]) -> bool:
    return reason_without_case(op, devices) not in (_NO_KERNEL, *_UNSAFE)
