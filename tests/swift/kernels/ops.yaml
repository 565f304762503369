ops:
  Describe:
    outputs: ["text: string"]
    attrs:
      - "flag: bool = true"
      - "count: int = 5000000000"
      - "ratio: float = 0.5"
      - "label: string = 'a\\000b'"
      - "mode: {'fast', 'none'} = 'none'"
      - "size: shape = { dim { size: -1 } dim { size: 2 } }"
      - "weight: tensor = { dtype: DT_FLOAT tensor_shape { dim { size: 2 } } float_val: 7 }"
      - "counts: list(int) = []"
      - "modes: list({'up', 'down'}) = ['down']"
      - "kinds: list(type) = [DT_BOOL]"
      - "weights: list(tensor) = []"
  Rotate:
    inputs: ["first: T", "rest: N * T", "last: float"]
    outputs: ["moved: N * T", "grid: int32", "tail: float"]
    attrs: ["N: int", "T: {float, string, double}"]
    shape: {moved: same_as(rest), grid: [1, 2], tail: same_as(last)}
  Pass:
    inputs: ["values: Types"]
    outputs: ["same: Types"]
    attrs: ["Types: list(type)"]
  Misbehave:
    inputs: ["x: T"]
    outputs: ["y: T"]
    attrs: ["T: type", "how: string"]
  Count:
    outputs: ["count: int64", "step: int64"]
    attrs: ["start: int"]
    stateful: true
  Meet:
    attrs: ["side: int"]
    stateful: true
  Double:
    inputs: ["x: T"]
    outputs: ["y: T"]
    attrs: ["T: {float, double, int32}"]
    shape: same_as(x)
  Bump:
    inputs: ["counter: Ref(float)"]
  # TensorFlow has these two: the first has no kernel for strings, and the second is defined otherwise.
  Snapshot:
    inputs: ["input: T"]
    outputs: ["output: T"]
    attrs: ["T: type"]
  Rint:
    inputs: ["x: float", "digits: int32"]
    outputs: ["y: float"]
