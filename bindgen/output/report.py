"""What a run did."""

from typing import Literal, NamedTuple

from bindgen.diagnostics import Diagnostic


class Difference(NamedTuple):
    path: str
    kind: Literal["missing", "changed", "stale"]


class TargetReport(NamedTuple):
    name: str
    folder: str
    op_count: int
    omissions: dict[str, str]  # the reason, by op
    refused_kernels: dict[str, str]  # why an op has no kernel interface
    collisions: list[str]  # a line for each name that gave way to another
    differences: tuple[Difference, ...]  # from what was on disk


class Report(NamedTuple):
    targets: tuple[TargetReport, ...]
    skipped: int  # ops marked SKIP, which `visibility="all"` would add
    warnings: tuple[Diagnostic, ...]
    lock_changed: bool = False
    note: str = ""  # on the inputs as a whole

    @property
    def up_to_date(self) -> bool:
        """Whether the files on disk were already right."""
        return not self.lock_changed and not any(target.differences for target in self.targets)
