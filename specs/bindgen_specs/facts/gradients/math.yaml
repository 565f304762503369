format: 1
helpers:
  conj(x): Conj(x) if dtype(x) in [complex64, complex128] else x
  same_shape(a, b): dims(a) is not none and dims(a) == dims(b) and -1 not in dims(a)
  unbroadcast(g, x): >-
    g if same_shape(g, x) else
    Reshape(Sum(g, BroadcastGradientArgs(Shape(g), Shape(x)).r1), Shape(x))
overlay:
  AddV2:
    gradient:
      x: unbroadcast(grad.z, x)
      y: unbroadcast(grad.z, y)
  Mul:
    gradient:
      x: unbroadcast(grad.z * conj(y), x)
      y: unbroadcast(grad.z * conj(x), y)
  AddN:
    gradient:
      inputs: [given.sum for _ in inputs]
  MatMul:
    gradient:
      ignores: [grad_a, grad_b]
      a: >-
        MatMul(conj(b), grad.product, transpose_a=transpose_b, transpose_b=true) if transpose_a
        else MatMul(grad.product, conj(b), transpose_b=not transpose_b)
      b: >-
        MatMul(grad.product, conj(a), transpose_a=true, transpose_b=transpose_a) if transpose_b
        else MatMul(conj(a), grad.product, transpose_a=not transpose_a)
  Identity:
    gradient: {input: given.output}
  ReadVariableOp:
    gradient: {resource: given.value}
  Shape: {gradient: none}
