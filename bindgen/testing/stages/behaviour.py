"""The behaviour stage: an SDK gives no wrong value, loses no item and leaks nothing."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from bindgen.diagnostics import listing
from bindgen.model.ops import Op, Unsupported
from bindgen.testing.behaviour import CASES
from bindgen.testing.behaviour.demands import Demand, MayFail, Trial, Unchanged
from bindgen.testing.behaviour.script import Script
from bindgen.testing.child import Failure
from bindgen.testing.driver import Driver
from bindgen.testing.misfits import misfits
from bindgen.testing.program import CallProgram
from bindgen.testing.reference import Reference
from bindgen.testing.reference.records import Action, Check, Step
from bindgen.testing.report import StageReport
from bindgen.testing.sdk import Sdk


class Behaviour:
    """Adds its calls to the program when it is made, and tries each case in `run`."""

    def __init__(self, sdk: Sdk, reference: Reference, program: CallProgram) -> None:
        self.report = StageReport()
        self._sdk = sdk
        self._reference = reference
        self._trials: dict[str, Trial] = {}
        for name, write in self._cases():
            try:
                self._trials[name] = Trial(program, write())
            except Unsupported as reason:
                self.report.skipped[name] = str(reason)

    def run(self, driver: Driver) -> None:
        for name, trial in self._trials.items():
            try:
                trial.run(driver)
                self.report.passed.append(name)
            except Failure as failure:
                self.report.failed[name] = f"{failure}\nat or after {trial.player.source:.400}"
                # What this case left behind must not count against the next one.
                driver.stop()
            self.report.calls += trial.player.calls

    def _cases(self) -> Iterator[tuple[str, Callable[[], list[Demand]]]]:
        for name, case in CASES.items():
            yield name, partial(self._written, case)
        for op in self._sdk.ops.values():
            if op.has_refs or op.removal:
                continue
            if op.behaviour.overwrites or op.behaviour.lends:
                yield f"facts: {op.name} changes no tensor", partial(self._changes_nothing, op)
            if op.behaviour.requires:
                yield f"facts: {op.name} survives wrong shapes", partial(self._survives, op)

    def _written(self, case: Callable[[Script], None]) -> list[Demand]:
        script = Script(self._sdk.model)
        case(script)
        if missing := script.ops - self._sdk.ops.keys():
            raise Unsupported(f"it needs {listing(missing)}")
        return script.demands

    def _recording(self, op: Op) -> tuple[list[Action], int]:
        """The longest value case that calls the op eagerly, and where it does so first."""
        found = []
        for case in self._sdk.cases("values"):
            if op.name in case.ops and case.ops <= self._sdk.ops.keys():
                actions = self._reference.recording(case)
                for index, it in enumerate(actions):
                    if isinstance(it, Step) and it.use.op == op.name and not it.in_graph:
                        assert isinstance(actions, list)
                        found.append((actions, index))
        if not found:
            raise Unsupported("the op has no value case whose ops are all selected")
        return max(found, key=lambda pair: len(pair[0]))

    def _changes_nothing(self, op: Op) -> list[Demand]:
        return [*self._recording(op)[0], Unchanged()]

    def _survives(self, op: Op) -> list[Demand]:
        actions, index = self._recording(op)
        before, step = actions[:index], actions[index]
        assert isinstance(step, Step)
        named = {name for it in op.behaviour.requires for name in re.findall(r"\w+", it.text)}
        # A misfit that the kernel takes for a valid call could wait for an item without end.
        tries = [
            MayFail([*it.puts, it.step])
            for it in misfits(before, step, named)
            if not op.behaviour.blocks or all(0 in dims for dims in it.shapes.values())
        ]
        return [*(it for it in before if not isinstance(it, Check)), step, *tries]
