"""The values stage: wrappers that run eagerly compute what `tf.raw_ops` computes."""

from collections.abc import Set

from bindgen.diagnostics import listing
from bindgen.model.ops import Unsupported
from bindgen.testing.case_files import Case, read_cases
from bindgen.testing.child import Failure
from bindgen.testing.comparison import difference
from bindgen.testing.driver import Driver
from bindgen.testing.program import CallProgram
from bindgen.testing.reference import Reference
from bindgen.testing.reference.records import Recording, Step
from bindgen.testing.report import StageReport
from bindgen.testing.sdk import Sdk
from bindgen.testing.stages import check_lengths


class Values:
    """Adds its calls to the program when it is made, and compares them in `run`."""

    def __init__(self, sdk: Sdk, reference: Reference, program: CallProgram) -> None:
        self.report = StageReport()
        self._ops = sdk.ops.keys()
        self._program = program
        self._cases: list[tuple[Case, Recording, list[str]]] = []
        absent = sdk.absent_ops()
        for index, case in enumerate(read_cases()):
            self.report.skipped |= {op: absent[op] for op in sorted(case.ops & absent.keys())}
            if missing := case.ops - self._ops:
                self._skip(case.ops, f"its case also needs {listing(missing)}")
            elif isinstance(recording := reference.recording(index), str):
                self._skip(case.ops, f"tf.raw_ops fails on {case.place}: {recording}")
            else:
                try:
                    sources = [program.add(step.use, in_graph=False) for step in recording.steps]
                    self._cases.append((case, recording, sources))
                except Unsupported as reason:
                    self._skip(case.ops, str(reason))

    def run(self, driver: Driver) -> None:
        report = self.report
        # A handle has no value, so its op is proved only by the later steps of a case.
        proved: set[str] = set()
        for case, recording, sources in self._cases:
            numbers: dict[int, int] = {}
            for step, source in zip(recording.steps, sources, strict=True):
                report.calls += 1
                try:
                    self._check(driver, recording, step, source, numbers)
                except Failure as failure:
                    report.failed.setdefault(
                        step.use.op, f"at {case.place}, {failure}\nin {source}"
                    )
                    self._skip(case.ops, f"its case fails at {step.use.op}")
                    break
            else:
                proved |= {step.use.op for step in recording.steps}
        report.passed = sorted(proved - report.failed.keys())
        for op in proved | report.failed.keys():
            report.skipped.pop(op, None)

    def _skip(self, ops: Set[str], reason: str) -> None:
        self.report.skipped |= dict.fromkeys(sorted(ops & self._ops), reason)

    def _check(
        self, driver: Driver, recording: Recording, step: Step, source: str, numbers: dict[int, int]
    ) -> None:
        """`numbers` holds the driver's number for each tensor of the recording that it has."""
        self._program.require(source)
        for place in (place for places in step.arguments.values() for place in places):
            if place not in numbers:
                literal = recording.tensors[place]
                assert literal is not None
                numbers[place] = driver.put(literal)
        arguments = {key: [numbers[p] for p in places] for key, places in step.arguments.items()}
        outputs = self._program.call(driver, source, step.use, arguments)
        check_lengths(step.use, outputs, step.outputs)
        names = step.use.signature.outputs
        for name, output, places in zip(names, outputs, step.outputs, strict=True):
            for number, place in zip(output, places, strict=True):
                numbers[place] = number
                expected = recording.tensors[place]
                if expected and (fault := difference(driver.get(number), expected)):
                    raise Failure(f"the output {name} {fault}")
