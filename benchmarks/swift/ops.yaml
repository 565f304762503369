ops:
  CopyFirst: {inputs: ["x: float"], outputs: ["y: float"]}
