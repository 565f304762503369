format: 1
ops:
  Blend:
    summary: Mixes `layers` by weight.
    description: The weights need not add up to 1.
    inputs:
      - layers: N * T
      - weights: float
    outputs:
      - blended: T
      - total: float
    attrs:
      - N: int >= 2
      - "T: {float, int32} = DT_FLOAT"
      - "mode: {'sum', 'mean'} = 'sum'"
      - gain: float = 1e-7
      - "bias: tensor = { dtype: DT_FLOAT float_val: 1 }"
      - "tile: shape = { dim { size: 2 } }"
    docs: {weights: One for each layer.}
    stateful: true
    shape: {blended: same_as(layers), total: scalar}
  Foo_Bar: {inputs: [x: float], outputs: [y: float]}
