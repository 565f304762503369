"""Sums 1 to 100 with a While op: at once, and then in a graph."""

import tfsdk
from tfsdk import DType, Tensor, ops


def sum_up_to(limit: Tensor) -> Tensor:
    _, total = ops.while_(
        [1, 0],
        cond=lambda i, total: i <= limit,  # captures `limit`
        body=lambda i, total: (i + 1, total + i),
    )
    return total


print("eager:", int(sum_up_to(tfsdk.constant(100))))

with tfsdk.Graph().as_default() as graph:
    limit = ops.placeholder(DType.INT32, shape=[])
    total = sum_up_to(limit)
with tfsdk.Session(graph) as session:
    print("graph:", int(session.run(total, {limit: 100})))
