"""Times training steps and everyday expressions: steps.py PACKAGE CASE....

PACKAGE is `tfsdk` or `tensorflow`, and both run the same code. Prints `CASE NANOSECONDS`.
"""

import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from statistics import median
from timeit import Timer
from types import SimpleNamespace
from typing import Any

import numpy as np

Work = Callable[[], object]
#: A model's loss as a function of its inputs, those inputs, and its variables.
Model = tuple[Callable[..., Any], list[Any], list[Any]]

lib: Any = import_module(sys.argv[1])
random = np.random.default_rng(0)
if lib.__name__ == "tfsdk":
    ops = lib.ops
    nn = SimpleNamespace(
        relu=ops.relu,
        softmax=ops.softmax,
        mean=ops.mean,
        swap=lambda x: x.mT,
        conv=lambda x, w: ops.conv2d(x, w, [1, 1, 1, 1], "SAME"),
        entropy=lambda x, labels: ops.sparse_softmax_cross_entropy_with_logits(x, labels).loss,
        rows=lambda table, ids: table.gather(ids),
        descend=lambda w, rate, g: ops.resource_apply_gradient_descent(w, rate, g),
        subtract_rows=lambda w, ids, rows: ops.resource_scatter_sub(w, ids, rows),
    )
else:
    raw = lib.raw_ops
    nn = SimpleNamespace(
        relu=lib.nn.relu,
        softmax=lib.nn.softmax,
        mean=lib.reduce_mean,
        swap=lambda x: lib.transpose(x, [0, 2, 1]),
        conv=lambda x, w: lib.nn.conv2d(x, w, [1, 1, 1, 1], "SAME"),
        entropy=lambda x, y: raw.SparseSoftmaxCrossEntropyWithLogits(features=x, labels=y).loss,
        rows=lib.gather,
        descend=lambda w, rate, g: raw.ResourceApplyGradientDescent(
            var=w.handle, alpha=rate, delta=g
        ),
        subtract_rows=lambda w, i, g: raw.ResourceScatterSub(
            resource=w.handle, indices=i, updates=g
        ),
    )


def floats(*shape: int) -> Any:
    return lib.constant(random.standard_normal(shape, np.float32) / 8)


def variables(*shapes: tuple[int, ...]) -> list[Any]:
    return [lib.Variable(floats(*shape)) for shape in shapes]


def classifier(logits: Callable[[Any], Any], x: Any, weights: list[Any]) -> Model:
    labels = lib.constant(random.integers(10, size=x.shape[0]))
    return lambda x, y: nn.mean(nn.entropy(logits(x), y), 0), [x, labels], weights


def mlp(batch: int = 32, width: int = 64) -> Model:
    w1, b1, w2, b2 = weights = variables((width, width), (width,), (width, 10), (10,))
    return classifier(lambda x: nn.relu(x @ w1 + b1) @ w2 + b2, floats(batch, width), weights)


def cnn() -> Model:
    kernel, bias, w = weights = variables((3, 3, 1, 4), (4,), (4, 10))
    return classifier(
        lambda x: nn.mean(nn.relu(nn.conv(x, kernel) + bias), [1, 2]) @ w,
        floats(4, 8, 8, 1),
        weights,
    )


def attention() -> Model:
    q, k, v, w = weights = variables((16, 16), (16, 16), (16, 16), (16, 10))

    def logits(x: Any) -> Any:
        return nn.mean(nn.softmax((x @ q) @ nn.swap(x @ k) * 0.25) @ (x @ v), 1) @ w

    return classifier(logits, floats(4, 8, 16), weights)


def embedding() -> Model:
    table, w = weights = variables((10**6, 32), (32, 10))
    ids = lib.constant(random.integers(10**6, size=256))
    return classifier(lambda x: nn.rows(table, x) @ w, ids, weights)


def training(build: Callable[[], Model], is_traced: bool = False) -> Work:
    loss_of, inputs, weights = build()
    rate = lib.constant(1e-4)

    def step(*batch: Any) -> Any:
        with lib.GradientTape() as tape:
            loss = loss_of(*batch)
        for weight, gradient in zip(weights, tape.gradient(loss, weights), strict=True):
            if hasattr(gradient, "indices"):
                nn.subtract_rows(weight, gradient.indices, gradient.values * rate)
            else:
                nn.descend(weight, rate, gradient)
        return loss

    return partial(lib.function(step) if is_traced else step, *inputs)


def expression(work: Callable[[Any], object]) -> Work:
    return partial(work, floats(4, 4))


def small_loop() -> Work:
    """10,000 rounds of a While op."""
    bodies: list[Any] = [lambda i: i < 10_000, lambda i: i + 1]
    start = [lib.constant(0)]
    if lib.__name__ == "tfsdk":
        spec = lib.TensorSpec(lib.DType.INT32, [])
        return partial(ops.while_, start, *[lib.Function(it, [spec]) for it in bodies])
    spec = lib.TensorSpec([], lib.int32)
    cond, body = (lib.function(it, autograph=False).get_concrete_function(spec) for it in bodies)
    return partial(raw.While, input=start, cond=cond, body=body)


def long_tape(count: int) -> Work:
    x = floats(4)

    def differentiate() -> object:
        with lib.GradientTape() as tape:
            tape.watch(y := x)
            for _ in range(count):
                y = y * 1.0
        return tape.gradient(y, x)

    return differentiate


CASES: dict[str, Callable[[], Work]] = {
    **{it.__name__: partial(training, it) for it in (mlp, cnn, attention, embedding)},
    **{f"{it.__name__}_traced": partial(training, it, True) for it in (mlp, cnn, attention)},
    "wide_mlp": partial(training, partial(mlp, 512, 1024)),
    "add": partial(expression, lambda x: x + 1.0),
    "index": partial(expression, lambda x: x[1:3, 0]),
    "small_loop": small_loop,
    "tape_1e4": partial(long_tape, 10**4),
    "tape_1e6": partial(long_tape, 10**6),
}


def seconds(work: Work) -> float:
    """The median of bursts that last about 20 ms, or one run if that takes seconds."""
    timer = Timer(work, "import gc; gc.enable()")
    if (first := timer.timeit(1)) > 5:
        return first
    count = max(1, int(0.02 / min(timer.repeat(3, 1))))
    return median(timer.repeat(11, count)) / count


if __name__ == "__main__":
    for case in sys.argv[2:]:
        print(case, round(seconds(CASES[case]()) * 1e9))
