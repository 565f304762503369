"""Runs variations of the stage's cases on the Python SDK, to test the rules themselves."""

import ast
import struct

from bindgen.diagnostics import Problems
from bindgen.model.values import DType, TensorValue
from bindgen.run.arguments import make_settings
from bindgen.testing.case_files import FOLDER, read_cases
from bindgen.testing.child import Failure
from bindgen.testing.program import CallProgram
from bindgen.testing.reference import Reference
from bindgen.testing.sdk import Sdk
from bindgen.testing.stages.gradients import Trial, disagreement, real_numbers
from bindgen.testing.tools import Toolchain

CASES = read_cases(FOLDER / "gradients")


def by_differences(case):
    call = ast.Call(ast.Name("differences"), [case.expression], [])
    return case._replace(expression=call)


def retyped(case, **dtypes):
    """`retyped(case, double="half")` is the case with half wherever it says double."""
    names = {old: ast.Name(new) for old, new in dtypes.items()}
    return case._replace(definitions={**case.definitions, **names})


def label(case):
    return f"{case.place} {ast.unparse(case.expression)[:60]}"


def tensor_like(like, numbers):
    if like.dtype is DType.BFLOAT16:
        content = b"".join(struct.pack("<f", number)[2:] for number in numbers)
    else:
        code = {DType.HALF: "e", DType.FLOAT: "f", DType.COMPLEX64: "f"}.get(like.dtype, "d")
        content = struct.pack(f"<{len(numbers)}{code}", *numbers)
    return TensorValue(like.dtype, like.dims, content)


def combined(a, b, of_a, of_b):
    pairs = zip(real_numbers(a), real_numbers(b), strict=True)
    return tensor_like(a, [x * of_a + y * of_b for x, y in pairs])


def on_a_tape(trial, driver):
    return disagreement(trial.gradients(driver), trial.derivative)


class Bench:
    def __init__(self, sdk_folder, work):
        settings = make_settings(Problems(), visibility="all")._replace(targets=("python",))
        self.sdk = Sdk(settings, sdk_folder, is_ready=False)
        self.sdk.provide()
        self.reference = Reference(self.sdk.defaults())
        self._work = work

    def derivative(self, case):
        """The answer, or the reason why TensorFlow has none."""
        return self.reference.answer("gradients", case)

    def derivatives(self, cases):
        """For each case that TensorFlow can run."""
        found = [(case, self.derivative(case)) for case in cases]
        return [(case, it) for case, it in found if not isinstance(it, str)]

    def faults(self, derivatives, check=on_a_tape, knowledge=None):
        """What `check(trial, driver)` finds wrong, by case."""
        harness = self.sdk.build.backend.harness()
        program = CallProgram(self.sdk, harness, Toolchain("python", ""), self._work)
        trials = [(case, Trial(program, it, knowledge)) for case, it in derivatives]
        program.build()
        faults = {}
        with program.driver() as driver:
            for case, trial in trials:
                try:
                    fault = check(trial, driver)
                except Failure as failure:
                    fault = str(failure)
                    driver.stop()
                if fault:
                    faults[label(case)] = fault
        return faults


def assert_none(faults):
    assert not faults, "\n".join(f"{case}: {fault[:300]}" for case, fault in faults.items())
