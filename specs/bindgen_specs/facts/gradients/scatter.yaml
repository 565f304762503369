# Gathers and scatters. A gather of whole rows gives a sparse gradient.
format: 1
helpers:
  sparse_rows(g, indices, shape): >-
    sparse(g, indices, shape) if is_vector(indices)
    else sparse(Reshape(g, ConcatV2([[Size(indices)], shape[1:]], 0)), flat(indices), shape)
  # A rule cannot read a tensor's value, but it can read the size of a range that long.
  is_known_zero(n): dims(Range(0, Abs(as_int32(n)), 1)) == [0]
  # ScatterNd needs a batch of indices, where GatherNd also takes a single one.
  scattered(g, indices, shape, policy): >-
    ScatterNd(
      ExpandDims(as_int64(indices), 0), ExpandDims(g, 0), as_int64(shape),
        bad_indices_policy=policy)
  indexes_rows(indices): dims(indices) is not none and dims(indices)[-1] == 1
  gathered(x, indices, policy): GatherNd(x, as_int64(indices), bad_indices_policy=policy)
  # Of equal elements, the first takes the gradient.
  to_first_occurrences(g, x, idx, axis): >-
    moved_back(g, GatherV2(positions(x),
      UnsortedSegmentMin(positions(idx), idx, Shape(g)[axis]) - 1, axis), x)
overlay:
  Unique: &unique {gradient: {x: "to_first_occurrences(grad.y, x, idx, 0)"}}
  UniqueWithCounts: *unique
  UniqueV2: &unique_along
    gradient:
      x: to_first_occurrences(grad.y, x, idx, Sum(as_int32(axis), 0))
  UniqueWithCountsV2: *unique_along
  Gather:
    gradient:
      ignores: [validate_indices]
      params: sparse_rows(grad.output, indices, Shape(params))
  GatherV2:
    gradient:
      params: >-
        sparse_rows(grad.output, as_int32(indices) if Tindices == int16 else indices, Shape(params))
        if batch_dims == 0 and is_known_zero(axis)
        else moved_back(grad.output, GatherV2(positions(params), indices, axis, **attrs), params)
  ResourceGather:
    gradient:
      ignores: [validate_indices]
      let: {shape: VariableShape(resource)}
      resource: >-
        sparse_rows(grad.output, indices, shape) if batch_dims == 0
        else moved_back_to(
          grad.output, GatherV2(positions_in(as_int64(shape)), indices, batch_dims, **attrs),
            as_int64(shape))
  GatherNd:
    gradient:
      params: scattered(grad.output, indices, Shape(params), bad_indices_policy)
  ResourceGatherNd:
    gradient:
      resource: >-
        sparse_rows(grad.output, Squeeze(indices, squeeze_dims=[-1]), VariableShape(resource))
        if indexes_rows(indices) else scattered(grad.output, indices, VariableShape(resource), "")

  ScatterNd:
    gradient:
      updates: &at_indices gathered(grad.output, indices, bad_indices_policy)
  ScatterNdNonAliasingAdd: {gradient: {input: given.output, updates: *at_indices}}
  TensorScatterAdd: {gradient: {tensor: given.output, updates: *at_indices}}
  TensorScatterSub:
    gradient:
      tensor: given.output
      updates: -gathered(grad.output, indices, bad_indices_policy)
  TensorScatterUpdate:
    gradient:
      # Of several updates to one element, only the one that stays has a gradient.
      let:
        order: positions(updates)
        kept: TensorScatterUpdate(Fill(Shape(tensor), int64(0)), indices, order, **attrs)
      tensor: TensorScatterUpdate(grad.output, indices, ZerosLike(updates), **attrs)
      updates: >-
        masked(gathered(kept, indices, bad_indices_policy) == order,
          gathered(grad.output, indices, bad_indices_policy))
  TensorScatterMax: &scatter_extreme
    gradient:
      let:
        stays: cast_like(tensor == output, tensor)
        wins: cast_like(updates == gathered(output, indices, bad_indices_policy), tensor)
        share: grad.output / (stays + scattered(wins, indices, Shape(tensor), bad_indices_policy))
      tensor: stays * share
      updates: wins * gathered(share, indices, bad_indices_policy)
  TensorScatterMin: *scatter_extreme

  # These kernels take an index modulo the number of rows.
  InplaceAdd:
    gradient:
      x: given.y
      v: rows(grad.y, i % Shape(x)[0])
  InplaceSub:
    gradient:
      x: given.y
      v: -rows(grad.y, i % Shape(x)[0])
  InplaceUpdate:
    gradient:
      let:
        ids: i % Shape(x)[0]
      x: TensorScatterUpdate(grad.y, ExpandDims(ids, 1), ZerosLike(v))
      v: last_writes(rows(grad.y, ids), ids)

  DynamicPartition:
    gradient:
      let:
        places: DynamicPartition(as_int32(positions(partitions) - 1), partitions, **attrs)
      data: reshape_like(DynamicStitch(places, grad.outputs), data)
  DynamicStitch: &stitch
    gradient:
      let:
        tags: "[positions(it) * N + n for it, n in zip(indices, range(N))]"
        kept: DynamicStitch(indices, tags)
      data: >-
        [masked(along_rows(rows(kept, it) == tag, x), rows(grad.merged, it))
         for it, tag, x in zip(indices, tags, data)]
  ParallelDynamicStitch: *stitch
