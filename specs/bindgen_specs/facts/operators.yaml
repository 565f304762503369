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
  FloorDiv: {operator: "//"}
  FloorMod: {operator: "%"}
  Pow: {operator: "**"}
  BatchMatMulV2:
    operator:
      "@": >-
        MatMul(x, y) if dims(x) is not none and dims(y) is not none
          and len(dims(x)) == 2 and len(dims(y)) == 2
        else without_vector_axes(BatchMatMulV2(as_row(x), as_column(y)), x, y)
  Neg: {operator: neg}
  Abs:
    operator:
      abs: >-
        ComplexAbs(x, Tout=float if dtype(x) == complex64 else double) if is_complex(x)
        else x if dtype(x) in [bool, uint8, uint16, uint32, uint64] else Abs(x)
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
  LeftShift: {operator: "<<"}
  RightShift: {operator: ">>"}
