# Arithmetic and elementary functions.
format: 1
helpers:
  # The slope of x * f(y) in x is f(y), but 0 where x is 0 and f has its pole.
  away_from_pole(x, y, pole): cast_like(x != 0 or y != pole, y)
  complex_of(a, b): Complex(a, b, Tout=complex_type(a))
overlay:
  AddV2: &add
    gradient:
      x: unbroadcast(grad.z, x)
      y: unbroadcast(grad.z, y)
  Add: *add
  AddN:
    gradient:
      inputs: &each_term "[given.sum for _ in inputs]"
  AccumulateNV2:
    gradient: {inputs: *each_term, ignores: [shape]}
  Sub:
    gradient:
      x: unbroadcast(grad.z, x)
      y: -unbroadcast(grad.z, y)
  Mul:
    gradient:
      x: unbroadcast(grad.z * conj(y), x)
      y: unbroadcast(grad.z * conj(x), y)
  MulNoNan:
    gradient:
      x: unbroadcast(MulNoNan(grad.z, conj(y)), x)
      y: unbroadcast(MulNoNan(conj(x), grad.z), y)
  RealDiv: &divide
    gradient:
      let: {share: grad.z / conj(y)}
      x: unbroadcast(share, x)
      y: -unbroadcast(share * conj(z), y)
  Div: *divide
  DivNoNan:
    gradient:
      let:
        share: DivNoNan(grad.z, conj(y))
      x: unbroadcast(share, x)
      y: -unbroadcast(share * conj(z), y)
  FloorMod:
    gradient:
      x: unbroadcast(grad.z, x)
      y: -unbroadcast(grad.z * (x // y), y)
  Mod: &remainder
    gradient:
      x: unbroadcast(grad.z, x)
      y: unbroadcast(grad.z * Round((z - x) / y), y)
  TruncateMod: *remainder
  Pow:
    gradient:
      x: unbroadcast(MulNoNan(conj(MulNoNan(x ** (y - 1), y)), grad.z), x)
      y: unbroadcast(grad.z * conj(z * Log(SelectV2(x != 0 if is_complex(x) else x > 0, x, 1))), y)
  SquaredDifference:
    gradient:
      let: {slope: without_imaginary(grad.z) * 2 * (x - y)}
      x: unbroadcast(slope, x)
      y: -unbroadcast(slope, y)
  # At a tie, the first input takes the gradient.
  Maximum:
    gradient:
      let: {first: x >= y}
      x: &if_first unbroadcast(SelectV2(first, grad.z, 0), x)
      y: &if_second unbroadcast(SelectV2(first, 0, grad.z), y)
  Minimum:
    gradient: {let: {first: x <= y}, x: *if_first, y: *if_second}
  ClipByValue:
    gradient:
      let:
        low: Minimum(t, clip_value_max) < clip_value_min
        high: t > clip_value_max
      t: unbroadcast(SelectV2(low or high, 0, grad.output), t)
      clip_value_min: unbroadcast(masked(low, grad.output), clip_value_min)
      clip_value_max: unbroadcast(masked(high and not low, grad.output), clip_value_max)
  Atan2:
    gradient:
      let: {share: widened(grad.z) / (Square(widened(x)) + Square(widened(y)))}
      y: cast_like(unbroadcast(share * widened(x), y), y)
      x: cast_like(-unbroadcast(share * widened(y), x), x)
  Xdivy:
    gradient:
      x: unbroadcast(grad.z * conj(Xdivy(away_from_pole(x, y, 0), y)), x)
      y: -unbroadcast(grad.z * conj(Xdivy(z, y)), y)
  Xlogy:
    gradient:
      x: unbroadcast(grad.z * conj(Xlogy(away_from_pole(x, y, 0), y)), x)
      y: unbroadcast(grad.z * conj(Xdivy(x, y)), y)
  Xlog1py:
    gradient:
      x: unbroadcast(grad.z * conj(Xlog1py(away_from_pole(x, y, -1), y)), x)
      y: unbroadcast(grad.z * conj(Xdivy(x, y + 1)), y)
  NextAfter:
    gradient:
      x1: unbroadcast(grad.output, x1)
      x2: none
  Cross:
    gradient:
      a: Cross(b, grad.product)
      b: Cross(grad.product, a)

  Neg: {gradient: {x: -grad.y}}
  Abs: {gradient: {x: grad.y * Sign(x)}}
  Square: {gradient: {x: grad.y * conj(x + x)}}
  Exp: {gradient: {x: grad.y * conj(y)}}
  Expm1: {gradient: {x: grad.y * conj(Exp(x))}}
  Log: {gradient: {x: grad.y / conj(x)}}
  Log1p: {gradient: {x: grad.y / conj(x + 1)}}
  Sin: {gradient: {x: grad.y * conj(Cos(x))}}
  Cos: {gradient: {x: -grad.y * conj(Sin(x))}}
  Tan: {gradient: {x: grad.y * conj(Square(y) + 1)}}
  Sinh: {gradient: {x: grad.y * conj(Cosh(x))}}
  Cosh: {gradient: {x: grad.y * conj(Sinh(x))}}
  Asin: {gradient: {x: grad.y * conj(Rsqrt((1 - x) * (1 + x)))}}
  Acos: {gradient: {x: -grad.y * conj(Rsqrt((1 - x) * (1 + x)))}}
  Atan: {gradient: {x: grad.y / conj(Square(x) + 1)}}
  Asinh: {gradient: {x: grad.y / conj(Cosh(y))}}
  Acosh: {gradient: {x: grad.y / conj(Sinh(y))}}
  Atanh: {gradient: {x: grad.y / conj((1 - x) * (1 + x))}}
  Sign:
    gradient:
      x: >-
        DivNoNan(grad.y - Conj(grad.y) * Square(y), 2 * x * Conj(y)) if is_complex(x)
        else ZerosLike(x)

  Tanh: {gradient: {x: "TanhGrad(conj(y), grad.y)"}}
  TanhGrad:
    gradient:
      y: grad.z * conj(-2 * dy * y)
      dy: TanhGrad(conj(y), grad.z)
  Sigmoid: {gradient: {x: "SigmoidGrad(conj(y), grad.y)"}}
  SigmoidGrad:
    gradient:
      y: grad.z * conj(dy * (1 - 2 * y))
      dy: SigmoidGrad(conj(y), grad.z)
  # The next three kernels conjugate y themselves.
  Sqrt: {gradient: {x: "SqrtGrad(y, grad.y)"}}
  SqrtGrad:
    gradient:
      y: -conj(grad.z / y) * z
      dy: SqrtGrad(conj(y), grad.z)
  Rsqrt: {gradient: {x: "RsqrtGrad(y, grad.y)"}}
  RsqrtGrad:
    gradient:
      y: -1.5 * dy * conj(grad.z * Square(y))
      dy: RsqrtGrad(conj(y), grad.z)
  Reciprocal: &reciprocal {gradient: {x: "ReciprocalGrad(y, grad.y)"}}
  Inv: *reciprocal
  ReciprocalGrad: &reciprocal_grad
    gradient:
      y: -2 * dy * conj(grad.z * y)
      dy: ReciprocalGrad(conj(y), grad.z)
  InvGrad: *reciprocal_grad

  Cast:
    gradient:
      ignores: [Truncate]
      x: >-
        sparse(cast_like(parts(given.y)[0], x), parts(given.y)[1], parts(given.y)[2])
        if is_sparse(given.y) else cast_like(given.y, x)
  Complex:
    gradient:
      real: unbroadcast(Real(grad.out, Tout=T), real)
      imag: unbroadcast(Imag(grad.out, Tout=T), imag)
  Conj: {gradient: {input: Conj(grad.output)}}
  Real: {gradient: {input: "cast_like(grad.output, input)"}}
  Imag: {gradient: {input: "complex_of(ZerosLike(grad.output), grad.output)"}}
  ComplexAbs: {gradient: {x: "cast_like(grad.y, x) * Sign(x)"}}
  Angle:
    gradient:
      input: DivNoNan(complex_of(ZerosLike(grad.output), grad.output), Conj(input))

  Range:
    gradient:
      start: total(grad.output)
      limit: none
      delta: total(grad.output * cast_like(Range(0, Size(output), 1), output))
  LinSpace:
    gradient:
      let:
        way: LinSpace(ZerosLike(start), OnesLike(start), num)
      start: total(grad.output * (1 - way))
      stop: total(grad.output * way)
