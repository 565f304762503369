"""Fits y = w * x + b by gradient descent, in a graph with two variables."""

import numpy as np
import tfsdk
from tfsdk import DType, ops

graph = tfsdk.Graph()
with graph.as_default():
    x = ops.placeholder(DType.FLOAT32, shape=[None], name="x")
    y = ops.placeholder(DType.FLOAT32, shape=[None], name="y")
    w, b = variables = [tfsdk.Variable(0.0) for _ in range(2)]

    loss = ops.mean((w * x + b - y) ** 2, 0)
    gradients = tfsdk.gradients(loss, [w, b])
    step = [
        ops.resource_apply_gradient_descent(variable, 0.1, gradient)
        for variable, gradient in zip(variables, gradients, strict=True)
    ]

samples = np.linspace(-1, 1, 21, dtype=np.float32)
with tfsdk.Session(graph) as session:
    session.run(targets=[variable.initializer for variable in variables])
    for _ in range(200):
        session.run(feeds={x: samples, y: 3 * samples + 2}, targets=step)
    slope, intercept = session.run([w, b])

print(f"w = {slope:.3f}, b = {intercept:.3f}")
