"""Counts with a ref variable, which lives in a session."""

import tfsdk
from tfsdk import DType, ops

with tfsdk.Graph().as_default() as graph:
    counter = ops.variable_v2([], DType.INT32)
    reset = ops.assign(counter, 10)
    increment = ops.assign_add(counter, 1)

with tfsdk.Session(graph) as session:
    session.run(targets=[reset])
    counts = [session.run(increment) for _ in range(3)]

print([int(count) for count in counts])
