"""One module for each stage."""

from collections.abc import Sequence

from bindgen.testing.child import Failure
from bindgen.testing.reference.records import Use


def check_lengths(
    use: Use, outputs: Sequence[Sequence[int]], expected: Sequence[Sequence[int]]
) -> None:
    if len(outputs) != len(expected):
        raise Failure(f"it returns {len(outputs)} outputs, not {len(expected)}")
    for name, found, wanted in zip(use.signature.outputs, outputs, expected, strict=True):
        if len(found) != len(wanted):
            raise Failure(f"the output {name} has {len(found)} tensors, not {len(wanted)}")
