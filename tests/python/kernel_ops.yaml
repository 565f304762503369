ops:
  Scripted:
    inputs: ["x: T"]
    outputs: ["y: T"]
    attrs: ["T: type", "case: string"]
    stateful: true
  EveryAttr:
    outputs: ["done: bool"]
    attrs:
      - "count: int = 1099511627776"
      - "ratio: float = 0.5"
      - "flag: bool = false"
      - "text: string = ''"
      - "mode: {'sum', 'mean'} = 'sum'"
      - "dtype: type = DT_HALF"
      - "dims: shape = { unknown_rank: true }"
      - "table: tensor = { dtype: DT_INT32 tensor_shape { dim { size: 2 } } int_val: [3, 4] }"
      - "sizes: list(int) = []"
      - "words: list(string) = ['a']"
      - "ratios: list(float) = []"
      - "shapes: list(shape) = []"
      - "tables: list(tensor) = []"
  Regroup:
    inputs: ["label: string", "layers: N * float", "last: int32"]
    outputs: ["doubled: N * float", "title: string", "corner: int32", "echo: int32"]
    attrs: ["N: int >= 0"]
    shape: {doubled: same_as(layers), title: scalar, corner: [2, 1], echo: same_as(last)}
  Mixed:
    inputs: ["left: A", "right: B", "tail: float"]
    outputs: ["swapped: B", "rest: A", "end: float"]
    attrs: ["A: list(type)", "B: list(type)"]
    shape: {end: same_as(tail)}
  ByType:
    inputs: ["x: T"]
    outputs: ["served_by: string"]
    attrs: ["T: {float, double, int32, int64}"]
  Shaped: {inputs: ["x: float"], outputs: ["y: float"], shape: same_as(x)}
  Neg: {inputs: ["x: T"], outputs: ["y: T"], attrs: ["T: type"]}
  Abs: {inputs: ["x: float", "extra: float"], outputs: ["y: float"]}
  Notify: {inputs: ["x: int32"], stateful: true}
  Peek: {inputs: ["handle: resource"], outputs: ["y: float"]}
