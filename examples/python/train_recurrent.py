"""Trains a recurrent cell in a While loop to add up a sequence."""

import numpy as np
import tfsdk
from tfsdk import Tensor, Variable, ops

LENGTH, BATCH, WIDTH = 5, 32, 8
random = np.random.default_rng(0)


def weights(*shape: int) -> Variable:
    return Variable(random.standard_normal(shape, np.float32) / 4)


into, again, out = parameters = [weights(1, WIDTH), weights(WIDTH, WIDTH), weights(WIDTH, 1)]


def batch() -> tuple[Tensor, Tensor]:
    numbers = random.uniform(-0.5, 0.5, (LENGTH, BATCH, 1)).astype(np.float32)
    return tfsdk.constant(numbers), tfsdk.constant(numbers.sum(0))


def loss_of(numbers: Tensor, totals: Tensor) -> Tensor:
    def cell(time: Tensor, state: Tensor) -> tuple[Tensor, Tensor]:
        return time + 1, ops.tanh(numbers[time] @ into + state @ again)

    start = np.zeros((BATCH, WIDTH), np.float32)
    _, state = ops.while_([0, start], lambda time, _: time < LENGTH, cell)
    return ops.mean((state @ out - totals) ** 2, [0, 1])


@tfsdk.function
def train(numbers: Tensor, totals: Tensor) -> Tensor:
    with tfsdk.GradientTape() as tape:
        loss = loss_of(numbers, totals)
    for parameter, gradient in zip(parameters, tape.gradient(loss, parameters), strict=True):
        ops.resource_apply_gradient_descent(parameter, 0.1, gradient)
    return loss


if __name__ == "__main__":
    losses = [train(*batch()) for _ in range(300)]
    print(f"loss: {losses[0]:.3f} -> {losses[-1]:.3f}")
