# The op behind each operator. A formula takes its place where NumPy's result needs more.
format: 1
helpers:
  is_bool(x): dtype(x) == bool
  is_integer(x): dtype(x) in [int8, int16, int32, int64, uint8, uint16, uint32, uint64]
  is_complex(x): dtype(x) in [complex64, complex128]
  ordered(x): Cast(x, DstT=uint8) if is_bool(x) else x
  is_vector(x): dims(x) is not none and len(dims(x)) == 1
  as_row(x): ExpandDims(x, 0) if is_vector(x) else x
  as_column(x): ExpandDims(x, 1) if is_vector(x) else x
  without_vector_axes(product, x, y): >-
    Squeeze(product, squeeze_dims=[*([-2] if is_vector(x) else []), *([-1] if is_vector(y) else [])])
    if is_vector(x) or is_vector(y) else product
  is_unsigned(x): dtype(x) in [uint8, uint16, uint32, uint64]
  is_narrow(x): dtype(x) in [half, bfloat16]
  # Floor(x / y) would make 1 // 0.1 ten, since the quotient is rounded first.
  floored(x, y, rest): >-
    SelectV2(y == 0, x / y,
      Round((x - rest) / y) - Cast(rest != 0 and (rest < 0) != (y < 0), DstT=dtype(x)))
  floor_quotient(x, y): StopGradient(floored(x, y, Mod(x, y)))
  bit_count(x): >-
    8 if dtype(x) in [int8, uint8] else 16 if dtype(x) in [int16, uint16]
    else 32 if dtype(x) in [int32, uint32] else 64
  # TensorFlow clamps the count of a shift to the bits that there are.
  shifts_all_out(x, y): y >= bit_count(x) or y < 0
overlay:
  AddV2:
    operator:
      "+": LogicalOr(x, y) if is_bool(x) else AddV2(x, y)
  Sub: {operator: "-"}
  Mul:
    operator:
      "*": LogicalAnd(x, y) if is_bool(x) else Mul(x, y)
  RealDiv:
    operator:
      "/": >-
        RealDiv(Cast(x, DstT=double), Cast(y, DstT=double)) if is_integer(x) or is_bool(x)
        else RealDiv(x, y)
  FloorDiv:
    operator:
      "//": >-
        FloorDiv(x, y) if is_integer(x)
        else Cast(floor_quotient(Cast(x, DstT=float), Cast(y, DstT=float)), DstT=dtype(x))
        if is_narrow(x) else floor_quotient(x, y)
  FloorMod: {operator: "%"}
  Pow:
    operator:
      "**": SelectV2(y == 0, 1, Pow(x, y)) if is_complex(x) else Pow(x, y)
  BatchMatMulV2:
    operator:
      "@": >-
        MatMul(x, y) if dims(x) is not none and dims(y) is not none
          and len(dims(x)) == 2 and len(dims(y)) == 2
        else without_vector_axes(batch_product(as_row(x), as_column(y), false, false), x, y)
  Neg:
    operator:
      neg: 0 - x if is_unsigned(x) else Neg(x)
  Abs:
    operator:
      abs: >-
        ComplexAbs(x, Tout=float if dtype(x) == complex64 else double) if is_complex(x)
        else x if is_bool(x) or is_unsigned(x) else Abs(x)
  Equal: {operator: "=="}
  NotEqual: {operator: "!="}
  Less:
    operator:
      "<": Less(ordered(x), ordered(y))
  LessEqual:
    operator:
      "<=": LessEqual(ordered(x), ordered(y))
  Greater:
    operator:
      ">": Greater(ordered(x), ordered(y))
  GreaterEqual:
    operator:
      ">=": GreaterEqual(ordered(x), ordered(y))
  BitwiseAnd:
    operator:
      "&": LogicalAnd(x, y) if is_bool(x) else BitwiseAnd(x, y)
  BitwiseOr:
    operator:
      "|": LogicalOr(x, y) if is_bool(x) else BitwiseOr(x, y)
  BitwiseXor:
    operator:
      "^": NotEqual(x, y) if is_bool(x) else BitwiseXor(x, y)
  Invert:
    operator:
      "~": LogicalNot(x) if is_bool(x) else Invert(x)
  LeftShift:
    operator:
      "<<": SelectV2(shifts_all_out(x, y), constant(0, dtype(x)), LeftShift(x, y))
  RightShift:
    operator:
      ">>": >-
        SelectV2(shifts_all_out(x, y), constant(0, dtype(x)), RightShift(x, y)) if is_unsigned(x)
        else RightShift(x, SelectV2(y < 0, constant(64, dtype(y)), y))
