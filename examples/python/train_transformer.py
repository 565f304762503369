"""Trains an embedding and a transformer block to name the largest token of a sequence."""

import math

import numpy as np
import tfsdk
from tfsdk import SparseGradient, Tensor, Variable, ops

TOKENS, WIDTH = 8, 16
random = np.random.default_rng(0)


def weights(rows: int, columns: int) -> Variable:
    return Variable(random.standard_normal((rows, columns), np.float32) / math.sqrt(rows))


table, classes = weights(TOKENS, WIDTH), weights(WIDTH, TOKENS)
query, key, value, up, down = (weights(WIDTH, WIDTH) for _ in range(5))
parameters = [table, query, key, value, up, down, classes]


def batch() -> tuple[Tensor, Tensor]:
    tokens = random.integers(TOKENS, size=(64, 4))
    return tfsdk.constant(tokens), tfsdk.constant(tokens.max(1))


def normalize(x: Tensor) -> Tensor:
    centred = x - ops.mean(x, -1, keep_dims=True)
    return centred / ops.sqrt(ops.mean(centred**2, -1, keep_dims=True) + 1e-5)


def gelu(x: Tensor) -> Tensor:
    return x * (1 + ops.erf(x / math.sqrt(2))) / 2


def block(x: Tensor) -> Tensor:
    attention = ops.softmax((x @ query) @ (x @ key).mT / math.sqrt(WIDTH))
    x = normalize(x + attention @ (x @ value))
    return normalize(x + gelu(x @ up) @ down)


def loss_of(tokens: Tensor, labels: Tensor) -> Tensor:
    logits = ops.mean(block(table[tokens]), 1) @ classes
    return ops.mean(ops.sparse_softmax_cross_entropy_with_logits(logits, labels).loss, 0)


def train(tokens: Tensor, labels: Tensor) -> Tensor:
    with tfsdk.GradientTape() as tape:
        loss = loss_of(tokens, labels)
    for parameter, gradient in zip(parameters, tape.gradient(loss, parameters), strict=True):
        if isinstance(gradient, SparseGradient):  # only the rows that the batch used
            ops.resource_scatter_sub(parameter, gradient.indices, 0.1 * gradient.values)
        else:
            parameter.assign_sub(0.1 * gradient)
    return loss


if __name__ == "__main__":
    losses = [train(*batch()) for _ in range(100)]
    print(f"loss: {losses[0]:.3f} -> {losses[-1]:.3f}")
