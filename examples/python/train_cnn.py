"""Trains a small CNN with batch norm to tell stripes across from stripes down, under Adam."""

import numpy as np
import tfsdk
from tfsdk import Tensor, Variable, ops

random = np.random.default_rng(0)


def weights(*shape: int) -> Variable:
    return Variable(random.standard_normal(shape, np.float32) / 3)


kernel, scale, offset, dense = weights(3, 3, 1, 4), Variable([1.0] * 4), weights(4), weights(4, 2)
parameters = [kernel, scale, offset, dense]
moments = [[Variable(np.zeros(it.shape, np.float32)) for _ in "mv"] for it in parameters]
steps = Variable(0.0)


def batch() -> tuple[Tensor, Tensor]:
    labels = random.integers(2, size=16)
    across = np.indices((8, 8, 1))[0] % 2
    images = np.where(labels[:, None, None, None], across, across.transpose(1, 0, 2))
    noisy = images + random.standard_normal(images.shape) / 4
    return tfsdk.constant(noisy, "float32"), tfsdk.constant(labels)


def loss_of(images: Tensor, labels: Tensor) -> Tensor:
    features = ops.conv2d(images, kernel, [1, 1, 1, 1], "SAME")
    normal = ops.fused_batch_norm_v3(features, scale, offset, [], [], is_training=True).y
    logits = ops.mean(ops.relu(normal), [1, 2]) @ dense
    return ops.mean(ops.sparse_softmax_cross_entropy_with_logits(logits, labels).loss, 0)


@tfsdk.function
def train(images: Tensor, labels: Tensor) -> Tensor:
    with tfsdk.GradientTape() as tape:
        loss = loss_of(images, labels)
    gradients = tape.gradient(loss, parameters)
    steps.assign_add(1)
    decays = 0.9**steps, 0.999**steps
    for parameter, (m, v), gradient in zip(parameters, moments, gradients, strict=True):
        ops.resource_apply_adam(parameter, m, v, *decays, 0.05, 0.9, 0.999, 1e-7, gradient)
    return loss


if __name__ == "__main__":
    losses = [train(*batch()) for _ in range(60)]
    print(f"loss: {losses[0]:.3f} -> {losses[-1]:.3f}")
