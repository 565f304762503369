# Helpers that several families of gradients share.
#
# For a complex function f, the gradient of its input is `grad * conj(f')`, as in TensorFlow.
format: 1
helpers:
  # Types
  conj(x): Conj(x) if dtype(x) in [complex64, complex128] else x
  cast_like(v, x): v if dtype(v) == dtype(x) else Cast(v, DstT=dtype(x))
  # For a kernel that lacks the 16-bit types, and for counts that they cannot hold.
  widened(x): Cast(x, DstT=float) if dtype(x) in [half, bfloat16] else x
  as_int32(x): x if dtype(x) == int32 else Cast(x, DstT=int32)
  as_int64(x): x if dtype(x) == int64 else Cast(x, DstT=int64)
  real_type(x): float if dtype(x) == complex64 else double
  complex_type(x): complex64 if dtype(x) == float else complex128
  # The real part, in the dtype of x.
  without_imaginary(x): (x + Conj(x)) * 0.5 if is_complex(x) else x
  # A sum in 16 bits stops growing after a few hundred or thousand terms.
  sum_of(g, axes, keep_dims): >-
    Sum(g, axes, keep_dims=keep_dims) if dtype(g) not in [half, bfloat16]
    else cast_like(Sum(widened(g), axes, keep_dims=keep_dims), g)
  sums_by(g, ids, count): cast_like(UnsortedSegmentSum(widened(g), ids, count), g)
  masked(keep, g): SelectV2(keep, g, 0)

  # Shapes
  has_known_shape(x): dims(x) is not none and -1 not in dims(x)
  same_shape(a, b): dims(a) == dims(b) and has_known_shape(a)
  is_within(sizes, count): >-
    sizes is not none and -1 not in sizes and 0 not in sizes and product(sizes) <= count
  # A constant costs less than an op.
  shape_of(x): int32(dims(x)) if has_known_shape(x) and product(dims(x)) < 2147483648 else Shape(x)
  reshape_like(g, x): g if same_shape(g, x) else Reshape(g, shape_of(x))
  broadcast_like(g, x): g if same_shape(g, x) else BroadcastTo(g, shape_of(x))
  flat(x): x if is_vector(x) else Reshape(x, [-1])
  scalar(x): x if dims(x) == [] else Reshape(x, [])
  total(x): sum_of(flat(x), 0, false)
  # Gives a vector one axis for each of x, so that it broadcasts along the first.
  along_rows(v, x): Reshape(v, ConcatV2([Shape(v), Fill([Rank(x) - Rank(v)], 1)], 0))
  padded_to(x, begin, shape): Pad(x, Pack([begin, shape - Shape(x) - begin], axis=1))

  # Sums g over the axes along which x was broadcast.
  unbroadcast(g, x): >-
    unbroadcast_to(g, Shape(x)) if dims(g) is none or not has_known_shape(x)
    else g if dims(g) == dims(x)
    else sum_of(g, range(len(dims(g)) - len(dims(x))), false) if 1 not in dims(x)
    else sum_stretched(g, x, len(dims(g)) - len(dims(x)))
  sum_stretched(g, x, extra): >-
    reshape_like(
      sum_of(g, [i for i in range(len(dims(g))) if i < extra or dims(x)[i - extra] == 1], true), x)
  unbroadcast_to(g, shape): >-
    Reshape(sum_of(g, BroadcastGradientArgs(Shape(g), shape).r1, false), shape)

  # An op that only moves elements shows where each went when it runs on their positions. These
  # count from 1, so that 0 marks an element that came from elsewhere.
  positions(x): positions_in(Shape(x, out_type=int64))
  positions_in(shape): Reshape(Range(1, Prod(shape, 0) + 1, 1), shape)
  moved_back(g, sources, x): moved_back_to(g, sources, Shape(x, out_type=int64))
  moved_back_to(g, sources, shape): >-
    Reshape(sums_by(g, sources - 1, Prod(shape, 0)), shape)

  rows(x, ids): GatherV2(x, ids, 0)
  # A negative id gives a row of zeros.
  rows_or_zeros(x, ids): >-
    rows(
      ConcatV2([Fill(ConcatV2([[1], Shape(x)[1:]], 0), constant(0, dtype(x))), x], 0),
      Maximum(as_int64(ids) + 1, 0))
  # Where rows are written to the same index, only the last has any effect.
  last_writes(g, indices): >-
    masked(along_rows(is_last(positions(indices), Unique(indices).idx), g), g)
  is_last(order, groups): order == rows(UnsortedSegmentMax(order, groups, Size(order)), groups)

  # Gives g, or an error when it runs if `bad` holds anywhere. CheckNumerics is the op that can
  # refuse by a tensor's value and has an output, so a graph cannot prune it.
  refused_if(bad, g, why): >-
    g * cast_like(CheckNumerics(SelectV2(Any(flat(bad), 0), nan, 1.0), message=why), g)
