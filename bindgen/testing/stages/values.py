"""The values stage: wrappers compute what `tf.raw_ops` computes."""

from collections.abc import Set

from bindgen.diagnostics import listing
from bindgen.model.ops import Unsupported
from bindgen.testing.case_files import Case
from bindgen.testing.child import Failure
from bindgen.testing.driver import Driver
from bindgen.testing.player import Player
from bindgen.testing.program import CallProgram
from bindgen.testing.reference import Reference
from bindgen.testing.report import StageReport
from bindgen.testing.sdk import Sdk
from bindgen.testing.unproved import reason_without_case


class Values:
    """Adds its calls to the program when it is made, and compares them in `run`."""

    def __init__(self, sdk: Sdk, reference: Reference, program: CallProgram) -> None:
        self.report = StageReport(skipped=sdk.absent_ops())
        self._ops = sdk.ops.keys()
        self._promises_safety = "behaviour" in program.harness.stages
        self._cases: list[tuple[Case, Player]] = []
        cases = sdk.cases("values")
        for name in sorted(self._ops - {op for case in cases for op in case.ops}):
            self.report.skipped[name] = reason_without_case(sdk.ops[name], reference.devices())
        for case in cases:
            if missing := case.ops - self._ops:
                self._skip(case.ops, f"its case also needs {listing(missing)}")
            elif isinstance(actions := reference.recording(case), str):
                reason = f"tf.raw_ops fails on {case.place}: {actions}"
                self._skip(case.ops, reason)
                # A bundled case may need another TensorFlow, but a user's own must work.
                if not case.is_bundled:
                    self.report.failed[case.place] = reason
            else:
                try:
                    self._cases.append((case, Player(program, actions)))
                except Unsupported as reason:
                    self._skip(case.ops, str(reason))

    def run(self, driver: Driver) -> None:
        report = self.report
        # A handle has no value, so its op is proved only by the later steps of a case.
        proved: set[str] = set()
        for case, player in self._cases:
            try:
                player.play(driver)
                if self._promises_safety:
                    player.recheck(driver)
                proved |= {step.use.op for step in player.steps}
            except Failure as failure:
                op = player.step.use.op
                report.failed.setdefault(op, f"at {case.place}, {failure}\nin {player.source}")
                self._skip(case.ops, f"its case fails at {op}")
                if player.is_tracing:
                    driver.stop()
            report.calls += player.calls
        report.passed = sorted(proved - report.failed.keys())
        for op in proved | report.failed.keys():
            report.skipped.pop(op, None)

    def _skip(self, ops: Set[str], reason: str) -> None:
        self.report.skipped |= dict.fromkeys(sorted(ops & self._ops), reason)
