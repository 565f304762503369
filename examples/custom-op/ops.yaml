ops:
  RunningSum:
    summary: Adds `x`, times `scale`, to a total that it keeps between calls.
    description: A call fails, and leaves the total as it was, when the shape of `x` has changed.
    inputs:
      - x: T
    outputs:
      - total: T
      - calls: int64
    attrs:
      - T: {float, int32}
      - scale: int >= 1 = 1
    docs:
      total: The sum of everything added so far.
      calls: How many calls have succeeded.
      scale: What each `x` is multiplied by.
    stateful: true
    shape:
      total: same_as(x)
      calls: scalar
