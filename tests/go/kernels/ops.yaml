ops:
  # Its kernel does whatever the test that `script` names wants.
  Scripted:
    inputs: ["x: float"]
    outputs: ["y: float"]
    attrs: ["script: string"]
    stateful: true
  Twice:
    inputs: ["x: T"]
    outputs: ["y: T"]
    attrs: ["T: {float, int32, int64, string}"]
    shape: same_as(x)
  Pass:
    inputs: ["values: Types"]
    outputs: ["copies: Types"]
    attrs: ["Types: list(type)"]
    shape: same_as(values)
  Lists:
    inputs: ["head: int32", "items: N * T", "tail: string"]
    outputs: ["count: int64", "reversed: N * T", "parts: M * string", "grid: float", "last: string"]
    attrs: ["N: int >= 0", "M: int >= 1 = 2", "T: type"]
    shape: {count: scalar, parts: scalar, grid: [2, 3], last: same_as(tail)}
  EveryAttr:
    attrs:
      - s: string
      - i: int = -7
      - f: float = 0.5
      - b: bool = true
      - t: type = DT_HALF
      - "shape: shape = { unknown_rank: true }"
      - "tensor: tensor = { dtype: DT_INT32 int_val: 3 }"
      - fn: func
      - "ss: list(string) = ['a', '']"
      - "is: list(int) = [1, 2]"
      - "fs: list(float) = []"
      - "bs: list(bool) = [false, true]"
      - "ts: list(type) = []"
      - "shapes: list(shape) = [{ dim { size: 2 } }]"
      - "tensors: list(tensor) = []"
    stateful: true
  Unwritten: {inputs: ["x: float"], outputs: ["y: float"]}
  # TensorFlow has the rest already: Neg in another form, and CrossReplicaSum without a CPU kernel.
  Zeta: {inputs: ["x: T", "q: T"], outputs: ["z: T"], attrs: ["T: {float, double}"]}
  Neg: {inputs: ["x: float", "extra: float"], outputs: ["y: float"]}
  CrossReplicaSum:
    inputs: ["input: T", "group_assignment: int32"]
    outputs: ["output: T"]
    attrs: ["T: {half, bfloat16, float, float64, int32, uint32}"]
