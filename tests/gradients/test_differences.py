"""The rules against central differences, which owe nothing to TensorFlow's own gradients."""

import random

import pytest

from bindgen.model.values import DType
from bindgen.testing.stages.gradients import disagreement, real_numbers
from gradients.bench import CASES, assert_none, by_differences, combined, retyped, tensor_like

pytestmark = pytest.mark.slow

#: Their gradients are conventions: they pass over rounding, or treat a sample as movable.
CONVENTIONS = {
    *("StopGradient", "NextAfter", "StatelessRandomGammaV2", "StatelessRandomGammaV3"),
    *("StatelessParameterizedTruncatedNormal", "FakeQuantWithMinMaxArgs"),
    *("FakeQuantWithMinMaxVars", "FakeQuantWithMinMaxVarsPerChannel"),
    *("QuantizeAndDequantizeV2", "QuantizeAndDequantizeV3", "QuantizeAndDequantizeV4"),
}
SMOOTH = [case for case in CASES if not case.ops & CONVENTIONS and "ties" not in case.names]
#: Their gradients are computed by a kernel that has no derivative.
ONLY_ONCE = {
    *("BlockLSTM", "BlockLSTMV2", "CTCLoss", "CropAndResize", "CropAndResizeGradImage"),
    *("Igamma", "Igammac"),
}


def test_every_rule_gives_the_slope(bench):
    derivatives = bench.derivatives(map(by_differences, SMOOTH))
    assert len(derivatives) == len(SMOOTH)
    assert_none(bench.faults(derivatives))


@pytest.fixture(scope="module")
def complex_derivatives(bench):
    # ClipByValue takes complex numbers, but they have no order to clip by.
    chosen = [it for it in SMOOTH if "double" in it.names and "ClipByValue" not in it.ops]
    cases = [retyped(it, double="complex128") for it in chosen]
    return bench.derivatives(map(by_differences, cases))


def test_complex_inputs(bench, complex_derivatives):
    assert len({op for _, it in complex_derivatives for op in it.ops}) >= 170
    assert_none(bench.faults(complex_derivatives))


def test_second_derivatives(bench):
    derivatives = bench.derivatives(it for it in SMOOTH if not it.ops & ONLY_ONCE)
    assert_none(bench.faults(derivatives, second_derivative_fault))


def test_complex_second_derivatives(bench, complex_derivatives):
    assert_none(bench.faults(complex_derivatives, second_derivative_fault))


def second_derivative_fault(trial, driver):
    """Differentiates the gradients along a direction v, in the sources and in the seeds.

    That must give the change along v of the gradients and of the outputs.
    """
    asked, player = trial.derivative, trial.player
    literals = asked.literals
    if not set(asked.sources) <= literals.keys():
        return ""  # variables
    is_double = all(it.dtype not in (DType.FLOAT, DType.COMPLEX64) for it in literals.values())
    step, tolerance = (1e-6, 1e-5) if is_double else (2e-3, 1e-2)
    generator = random.Random(0)
    direction = {
        place: tensor_like(
            literals[place], [generator.uniform(-1, 1) for _ in real_numbers(literals[place])]
        )
        for place in asked.sources
    }

    def start(shift):
        player.put(driver)
        for place, change in direction.items():
            player.numbers[place] = driver.put(combined(literals[place], change, 1, shift))

    def gradients():
        driver.start_tape(player.at(asked.sources))
        player.perform(driver, asked.actions)
        return driver.end_tape(player.at(asked.outputs), player.at(asked.seeds))

    def values(shift):
        start(shift)
        numbers = [*gradients(), *player.at(asked.outputs)]
        likes = [literals[place] for place in (*asked.sources, *asked.seeds)]
        return [
            combined(like, like, 0, 0) if number is None else driver.get(number)
            for number, like in zip(numbers, likes, strict=True)
        ]

    rate = 1 / (2 * step)
    pairs = zip(values(step), values(-step), strict=True)
    expected = [combined(after, before, rate, -rate) for after, before in pairs]
    start(0)
    changes = [driver.put(it) for it in direction.values()]
    driver.start_tape(player.at([*asked.sources, *asked.seeds]))
    given = {it: v for it, v in zip(gradients(), changes, strict=True) if it is not None}
    found = [it if it is None else driver.get(it) for it in driver.end_tape(given, given.values())]
    return disagreement(found, asked._replace(expected=expected, tolerance=tolerance))
