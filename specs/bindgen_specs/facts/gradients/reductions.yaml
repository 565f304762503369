# Reductions, scans, segments and order statistics.
format: 1
helpers:
  # For each of `count` axes, whether it is among `axes`.
  is_reduced(count, axes): Any(ExpandDims(Range(0, count, 1), 1) == flat(as_int32(axes)) % count, 1)
  # A reduction's result or its gradient, in a shape that broadcasts against the input x.
  with_axes(g, x, axes, keep_dims): >-
    g if keep_dims or dims(g) == []
    else ExpandDims(g, axes) if dims(axes) in [[], [1]] and dims(g) is not none
    else Reshape(g, SelectV2(is_reduced(Rank(x), axes), 1, Shape(x)))
  # How many elements of x went into each of y.
  reduced_count(x, y, type): >-
    constant(product(dims(x)) // product(dims(y)), type)
    if has_known_shape(x) and has_known_shape(y) and 0 not in dims(y)
    else Cast(Size(x, out_type=int64) // Maximum(Size(y, out_type=int64), 1), DstT=type)
  divided_by_count(g, x): g / reduced_count(x, g, dtype(g))
  # Elements that tie share a gradient equally.
  shared_among(chosen, g, axes): >-
    cast_like(
      masked(chosen, widened(g) / Sum(cast_like(chosen, widened(g)), axes, keep_dims=true)), g)

  # The product of the other zeros of a group, from their number and their sum. Its value is 0 or 1,
  # and the sum gives it the right derivative.
  other_zeros(count, sum): SelectV2(count == 0, 1, masked(count == 1, sum))
  segment_totals(x, ids, y): rows_or_zeros(UnsortedSegmentSum(x, ids, Shape(y)[0]), ids)
  segment_sizes(ids, g): >-
    along_rows(UnsortedSegmentSum(Fill(Shape(ids), constant(1, dtype(g))), ids, Shape(g)[0]), g)
  segment_means(g, ids): >-
    cast_like(rows(DivNoNan(widened(g), segment_sizes(ids, widened(g))), ids), g)
  sparse_if(wanted, g): g if wanted else dense(g)

  # The positions of the first elements along an axis.
  first_positions(x, axis): Min(positions(x), axis, keep_dims=true)
  # For g = log(weights), the sum of weights * exp(x - out) over the outputs that each x went into.
  logsumexp_shares(g, x, out, axis, exclusive, reverse): >-
    Exp(x + CumulativeLogsumexp(Log(g) - out, axis, exclusive=exclusive, reverse=not reverse))
  sums_back(g, axis, exclusive, reverse): Cumsum(g, axis, exclusive=exclusive, reverse=not reverse)
overlay:
  Sum:
    gradient:
      input: broadcast_like(with_axes(grad.output, input, reduction_indices, keep_dims), input)
  Mean:
    gradient:
      let:
        share: cast_like(divided_by_count(widened(grad.output), input), input)
      input: broadcast_like(with_axes(share, input, reduction_indices, keep_dims), input)
  Max: &extreme
    gradient:
      input: >-
        shared_among(
          input == with_axes(output, input, reduction_indices, keep_dims),
          with_axes(grad.output, input, reduction_indices, keep_dims),
          reduction_indices)
  Min: *extreme
  EuclideanNorm:
    gradient:
      input: >-
        input * with_axes(
          DivNoNan(without_imaginary(grad.output), output), input, reduction_indices, keep_dims)
  Prod:
    gradient:
      let:
        # With the reduced axes first, each column holds the factors of one product.
        axes: >-
          DynamicPartition(
            Range(0, Rank(input), 1), as_int32(not is_reduced(Rank(input), reduction_indices)),
              num_partitions=2)
        order: ConcatV2(axes, 0)
        turned: Transpose(input, order)
        columns: Reshape(turned, [Prod(rows(Shape(input), it), 0) for it in axes])
        others: >-
          Cumprod(columns, 0, exclusive=true) * Cumprod(columns, 0, exclusive=true, reverse=true)
      ignores: [keep_dims]
      input: >-
        Transpose(
          Reshape(flat(grad.output) * conj(others), Shape(turned)), InvertPermutation(order))

  Cumsum:
    gradient:
      x: sums_back(grad.out, axis, exclusive, reverse)
  Cumprod:
    gradient:
      # A factor that is 0 cannot be divided out, so the products are made again without the zeros.
      let:
        is_zero: x == 0
        nonzero: conj(SelectV2(is_zero, 1, x))
        zeros: Cumsum(as_int32(is_zero), axis, **attrs)
        rest: grad.out * Cumprod(nonzero, axis, **attrs)
        sums: Cumsum(masked(is_zero, conj(x)), axis, **attrs)
      x: >-
        SelectV2(
          is_zero,
          sums_back(rest * other_zeros(zeros - 1, sums), axis, exclusive, reverse)
            - conj(x) * sums_back(masked(zeros == 2, rest), axis, exclusive, reverse),
          sums_back(grad.out * conj(out), axis, exclusive, reverse) / nonzero)
  CumulativeLogsumexp:
    gradient:
      # The gradient is split into two positive parts, whose logarithms exist.
      let:
        g: widened(grad.out)
        lift: StopGradient(2 * Abs(g) + 1e-20)
        level: widened(masked(IsFinite(out), out))
      x: >-
        cast_like(
          logsumexp_shares(g + lift, widened(x), level, axis, exclusive, reverse)
            - logsumexp_shares(lift, widened(x), level, axis, exclusive, reverse), x)

  SegmentSum: &segment_sum
    gradient:
      data: rows_or_zeros(grad.output, segment_ids)
  SegmentSumV2: *segment_sum
  UnsortedSegmentSum: *segment_sum
  SegmentMean:
    gradient:
      data: segment_means(grad.output, segment_ids)
  SegmentMax: &segment_extreme
    gradient:
      let:
        chosen: cast_like(data == rows_or_zeros(output, segment_ids), widened(grad.output))
        ties: UnsortedSegmentSum(chosen, segment_ids, Shape(output)[0])
      data: >-
        cast_like(chosen * rows_or_zeros(DivNoNan(widened(grad.output), ties), segment_ids), data)
  SegmentMaxV2: *segment_extreme
  SegmentMin: *segment_extreme
  SegmentMinV2: *segment_extreme
  UnsortedSegmentMax: *segment_extreme
  UnsortedSegmentMin: *segment_extreme
  SegmentProd: &segment_product
    gradient:
      let:
        is_zero: data == 0
        nonzero: conj(SelectV2(is_zero, 1, data))
        zeros: conj(masked(is_zero, data))
        rest: grad.output * UnsortedSegmentProd(nonzero, segment_ids, Shape(output)[0])
      data: >-
        rows_or_zeros(rest, segment_ids) / nonzero * other_zeros(
          segment_totals(as_int32(is_zero), segment_ids, output) - as_int32(is_zero),
          segment_totals(zeros, segment_ids, output) - zeros)
  SegmentProdV2: *segment_product
  UnsortedSegmentProd: *segment_product
  SparseSegmentSum: &sparse_segment_sum
    gradient:
      data: sparse_if(sparse_gradient, sparse(rows(grad.output, segment_ids), indices, Shape(data)))
  SparseSegmentSumWithNumSegments: *sparse_segment_sum
  SparseSegmentMean: &sparse_segment_mean
    gradient:
      data: >-
        sparse_if(
          sparse_gradient, sparse(segment_means(grad.output, segment_ids), indices, Shape(data)))
  SparseSegmentMeanWithNumSegments: *sparse_segment_mean
  SparseSegmentSqrtN: &sparse_segment_root
    gradient:
      let:
        g: widened(grad.output)
        share: cast_like(DivNoNan(g, Sqrt(segment_sizes(segment_ids, g))), data)
      data: sparse_if(sparse_gradient, sparse(rows(share, segment_ids), indices, Shape(data)))
  SparseSegmentSqrtNWithNumSegments: *sparse_segment_root

  TopKV2:
    gradient:
      ignores: [sorted]
      input: moved_back(grad.values, first_positions(input, -1) + as_int64(indices), input)
  ApproxTopK:
    gradient:
      ignores: [k, recall_target, is_max_k, reduction_input_size_override, aggregate_to_topk]
      let:
        stride: >-
          Cumprod(
            Shape(input, out_type=int64), 0, exclusive=true, reverse=true)[reduction_dimension]
      input: >-
        moved_back(grad.values,
          first_positions(input, reduction_dimension) + as_int64(indices) * stride, input)
  NthElement:
    gradient:
      ignores: [reverse]
      input: shared_among(input == ExpandDims(values, -1), ExpandDims(grad.values, -1), -1)
  IsotonicRegression:
    gradient:
      let:
        ids: flat(first_positions(input, -1) - 1 + as_int64(segments))
        sums: UnsortedSegmentSum(flat(grad.output), ids, Size(input))
      input: cast_like(reshape_like(segment_means(sums, ids), input), input)
