"""What the kit found, as a table and as JSON."""

import textwrap
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field

from bindgen.testing.harness import Stage

_MOST_FAILURES = 40
_MOST_LINES = 20
_SUBJECTS = {
    "build": "checks",
    "wiring": "ops",
    "values": "ops",
    "behaviour": "cases",
    "gradients": "ops",
}


@dataclass
class StageReport:
    """The subjects are ops, but commands in the build stage and cases in the behaviour stage."""

    passed: list[str] = field(default_factory=list)
    failed: dict[str, str] = field(default_factory=dict)  # what is wrong, by subject
    skipped: dict[str, str] = field(default_factory=dict)  # the reason, by subject
    calls: int = 0  # of wrappers, whose results were compared


@dataclass(frozen=True)
class Verification:
    """Its text is the table that `bindgen verify` prints."""

    target: str
    stages: dict[Stage, StageReport]
    unsupported: tuple[Stage, ...] = ()  # by the target's harness

    @property
    def ok(self) -> bool:
        return not any(stage.failed for stage in self.stages.values())

    def as_json(self) -> dict[str, object]:
        return {"ok": self.ok, **asdict(self)}

    def __str__(self) -> str:
        return "\n".join([*self._details(), *self._table()])

    def _details(self) -> Iterator[str]:
        for stage, report in self.stages.items():
            by_reason = defaultdict(list)
            for subject, reason in report.skipped.items():
                by_reason[reason].append(subject)
            for reason, subjects in by_reason.items():
                yield f"{self.target} {stage}: skipped {len(subjects)}: {reason}"
                yield textwrap.indent(textwrap.fill(", ".join(subjects), 96), "    ")
        for stage, report in self.stages.items():
            for subject, fault in list(report.failed.items())[:_MOST_FAILURES]:
                yield f"{self.target} {stage}: FAILED {subject}"
                yield from (f"    {line}" for line in fault.splitlines()[:_MOST_LINES])
            if (rest := len(report.failed) - _MOST_FAILURES) > 0:
                yield f"{self.target} {stage}: {rest} more failed; --json lists them all"

    def _table(self) -> Iterator[str]:
        width = max(len(self.target), len("behaviour (cases)"))

        def row(head: str, *cells: object) -> str:
            return f"{head:{width}}" + "".join(f"{cell:>9}" for cell in cells)

        yield row(self.target, "passed", "failed", "skipped", "calls")
        for stage, report in self.stages.items():
            counts = map(len, (report.passed, report.failed, report.skipped))
            yield row(f"{stage} ({_SUBJECTS[stage]})", *counts, report.calls or "-")
        for stage in self.unsupported:
            yield row(stage, "   the harness does not have this stage")
