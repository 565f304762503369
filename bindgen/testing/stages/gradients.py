"""The gradients stage: an SDK's gradients, on a tape and in a graph, are TensorFlow's."""

import math
import struct
from collections import Counter
from collections.abc import Iterable, Sequence, Set
from contextlib import suppress

from bindgen.diagnostics import listing
from bindgen.model.ops import Unsupported
from bindgen.model.values import DType, TensorValue
from bindgen.testing.case_files import Case
from bindgen.testing.child import ErrorAnswer, Failure
from bindgen.testing.driver import Driver
from bindgen.testing.player import Player
from bindgen.testing.program import CallProgram
from bindgen.testing.reference import Reference
from bindgen.testing.reference.gradient_records import KNOWLEDGE, Derivative, Knowledge
from bindgen.testing.reference.records import Step
from bindgen.testing.report import StageReport
from bindgen.testing.sdk import Sdk

_FORMATS = {
    DType.HALF: "<e",
    DType.FLOAT: "<f",
    DType.DOUBLE: "<d",
    DType.COMPLEX64: "<f",
    DType.COMPLEX128: "<d",
}


class Trial:
    """One way of asking an SDK for a case's gradients: in a graph, or on a tape if None."""

    def __init__(
        self, program: CallProgram, derivative: Derivative, knowledge: Knowledge | None
    ) -> None:
        program.need(["graph_gradients", "sessions"] if knowledge else ["tape"])
        self.derivative = derivative
        self.player = Player(program, [*derivative.setup, *derivative.actions], bool(knowledge))
        self.knowledge = knowledge

    @property
    def way(self) -> str:
        return f"in a graph with {self.knowledge}" if self.knowledge else "on a tape"

    def gradients(self, driver: Driver) -> list[TensorValue | None]:
        self.player.put(driver)
        numbers = self._in_graph(driver) if self.knowledge else self._tape(driver)
        return [None if number is None else driver.get(number) for number in numbers]

    def _tape(self, driver: Driver) -> list[int | None]:
        player, asked = self.player, self.derivative
        player.perform(driver, asked.setup)
        driver.start_tape(player.at(asked.sources))
        player.perform(driver, asked.actions)
        return driver.end_tape(player.at(asked.outputs), player.at(asked.seeds))

    def _in_graph(self, driver: Driver) -> list[int | None]:
        player, asked = self.player, self.derivative
        feeds = self._build_graph(driver)
        found = driver.graph_gradients(*map(player.at, (asked.outputs, asked.seeds, asked.sources)))
        values = iter(driver.run(feeds, [number for number in found if number is not None]))
        return [None if number is None else next(values) for number in found]

    def _build_graph(self, driver: Driver) -> dict[int, int]:
        """Gives the feeds. TensorFlow takes a few ops only if it knows more of their inputs."""
        assert self.knowledge
        player, asked = self.player, self.derivative
        inputs = asked.inputs[self.knowledge]
        nodes = driver.start_graph(inputs.graph, [*inputs.placeholders, *inputs.copies])
        values = player.at(inputs.places)
        feeds = dict(zip((nodes[name] for name in inputs.placeholders), values, strict=True))
        player.numbers.update(
            zip(inputs.places, map(nodes.__getitem__, inputs.copies), strict=True)
        )
        if any(isinstance(action, Step) for action in asked.setup):
            player.perform(driver, asked.setup)
            driver.run(feeds, [])
        try:
            player.perform(driver, asked.actions)
        except ErrorAnswer:
            if self.knowledge == KNOWLEDGE[-1]:
                raise
            self.knowledge = KNOWLEDGE[KNOWLEDGE.index(self.knowledge) + 1]
            player.put(driver)
            return self._build_graph(driver)
        return feeds


class Gradients:
    """Adds its calls to the program when it is made, and compares them in `run`."""

    def __init__(self, sdk: Sdk, reference: Reference, program: CallProgram) -> None:
        self._ops = sdk.ops
        ruled = [name for name, op in sdk.ops.items() if op.gradient]
        self.report = StageReport(skipped=dict.fromkeys(ruled, "it has a rule, but no case"))
        self._trials: list[tuple[Case, Trial]] = []
        self._turns = Counter[str]()
        for case in sdk.cases("gradients"):
            try:
                self._trials += [(case, it) for it in self._plan(case, reference, program)]
            except Unsupported as reason:
                self._skip(case.ops, str(reason))

    def _plan(self, case: Case, reference: Reference, program: CallProgram) -> list[Trial]:
        self._require(case.ops)
        derivative: Derivative | str = reference.answer("gradients", case)
        if isinstance(derivative, str):
            reason = f"TensorFlow fails on {case.place}: {derivative}"
            # A bundled case may need another TensorFlow, but a user's own must work.
            if not case.is_bundled:
                self.report.failed[case.place] = reason
            raise Unsupported(reason)
        makers = {it.use.op for it in derivative.setup if isinstance(it, Step)}
        self._require(makers)
        # An op's first case tells the graph nothing, and its later ones take turns.
        subject = derivative.ops[-1]
        knowledge = KNOWLEDGE[self._turns[subject] % len(KNOWLEDGE)]
        self._turns[subject] += 1
        trials = []
        for way in (None, knowledge):
            with suppress(Unsupported):
                trials.append(Trial(program, derivative, way))
        # If neither way is open, this raises the reason.
        return trials or [Trial(program, derivative, None)]

    def run(self, driver: Driver) -> None:
        report = self.report
        proved: set[str] = set()
        faults: list[tuple[tuple[str, ...], str]] = []
        # Once a driver has a graph, it need not offer a tape.
        for case, trial in sorted(self._trials, key=lambda it: bool(it[1].knowledge)):
            ops = trial.derivative.ops
            try:
                fault = disagreement(trial.gradients(driver), trial.derivative)
            except Failure as failure:
                fault = str(failure)
                driver.stop()  # it may be inside a tape or a function
            report.calls += trial.player.calls
            if fault:
                faults.append((ops, f"at {case.place}, {trial.way}, {fault}"))
            else:
                proved.update(ops)
        for ops, fault in faults:
            for op in [op for op in ops if op not in proved] or ops[-1:]:
                report.failed.setdefault(op, fault)
        report.passed = sorted(filter(self._is_ruled, proved - report.failed.keys()))
        for op in proved | report.failed.keys():
            report.skipped.pop(op, None)

    def _require(self, ops: Set[str]) -> None:
        if missing := ops - self._ops.keys():
            raise Unsupported(f"its case also needs {listing(missing)}")

    def _is_ruled(self, name: str) -> bool:
        return bool(self._ops[name].gradient or self._ops[name].stops_gradient)

    def _skip(self, ops: Iterable[str], reason: str) -> None:
        self.report.skipped |= {op: reason for op in sorted(ops) if op in self.report.skipped}


def disagreement(gradients: Sequence[TensorValue | None], derivative: Derivative) -> str:
    """What is wrong with the gradients, or nothing. A missing one counts as zeros."""
    if len(gradients) != len(derivative.expected):
        return f"it gives {len(gradients)} gradients, not {len(derivative.expected)}"
    for number, (found, expected) in enumerate(zip(gradients, derivative.expected, strict=True), 1):
        what = f"gradient {number} of {len(gradients)}"
        if found and _type(found) != _type(expected):
            return f"{what} is {_type(found)}, not {_type(expected)}"
        wanted = real_numbers(expected)
        margin = derivative.tolerance * max([1.0, *filter(math.isfinite, map(abs, wanted))])
        given = real_numbers(found) if found else [0.0] * len(wanted)
        for index, (left, right) in enumerate(zip(given, wanted, strict=True)):
            if left != right and not abs(left - right) <= margin:
                return f"{what} has {left if found else 'none'} at {index}, not {right}"
    return ""


def _type(tensor: TensorValue) -> str:
    return f"{tensor.dtype.label}{list(tensor.dims)} in {len(tensor.content)} bytes"


def real_numbers(tensor: TensorValue) -> list[float]:
    """A complex element gives two."""
    if tensor.dtype is DType.BFLOAT16:
        halves = struct.iter_unpack("2s", tensor.content)
        return [struct.unpack("<f", b"\0\0" + upper)[0] for (upper,) in halves]
    return [number for (number,) in struct.iter_unpack(_FORMATS[tensor.dtype], tensor.content)]
