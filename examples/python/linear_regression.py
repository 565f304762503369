"""Fits y = w * x + b by gradient descent, in a graph with two variables."""

import numpy as np
import tfsdk
from tfsdk import DType, ops

graph = tfsdk.Graph()
with graph.as_default():
    x = ops.placeholder(DType.FLOAT32, shape=[None], name="x")
    y = ops.placeholder(DType.FLOAT32, shape=[None], name="y")
    variables = [ops.var_handle_op(DType.FLOAT32, []) for _ in range(2)]
    initialize = [ops.assign_variable_op(variable, 0.0) for variable in variables]
    w, b = (ops.read_variable_op(variable, DType.FLOAT32) for variable in variables)

    loss = ops.mean(ops.square(ops.sub(ops.add_v2(ops.mul(w, x), b), y)), 0)
    gradients = tfsdk.gradients(loss, [w, b])
    step = [
        ops.resource_apply_gradient_descent(variable, 0.1, gradient)
        for variable, gradient in zip(variables, gradients, strict=True)
    ]

samples = np.linspace(-1, 1, 21, dtype=np.float32)
with tfsdk.Session(graph) as session:
    session.run(targets=initialize)
    for _ in range(200):
        session.run(feeds={x: samples, y: 3 * samples + 2}, targets=step)
    slope, intercept = session.run([w, b])

print(f"w = {float(slope):.3f}, b = {float(intercept):.3f}")
