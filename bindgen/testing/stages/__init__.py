"""One module for each stage."""

from collections.abc import Sequence
from typing import Protocol

from bindgen.testing.child import Failure
from bindgen.testing.driver import Driver
from bindgen.testing.reference.records import Use
from bindgen.testing.report import StageReport


class Comparison(Protocol):
    """A stage that calls wrappers. It adds its calls to the program when it is made."""

    report: StageReport

    def run(self, driver: Driver) -> None: ...


def check_lengths(
    use: Use, outputs: Sequence[Sequence[int]], expected: Sequence[Sequence[int]]
) -> None:
    if len(outputs) != len(expected):
        raise Failure(f"it returns {len(outputs)} outputs, not {len(expected)}")
    for name, found, wanted in zip(use.signature.outputs, outputs, expected, strict=True):
        if len(found) != len(wanted):
            raise Failure(f"the output {name} has {len(found)} tensors, not {len(wanted)}")
