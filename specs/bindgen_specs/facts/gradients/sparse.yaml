# Sparse and ragged tensors, and matrices in CSR form.
format: 1
helpers:
  at_positions(x, sources): rows_or_zeros(flat(x), sources - 1)
  # For a kernel that takes no integers.
  real_positions(x): Cast(positions(x), DstT=double)
  # For each entry of a sparse tensor, the position of the dense element that it meets.
  met_positions(indices, values, shape, x): >-
    SparseDenseCwiseAdd(indices, Fill(Shape(values), int64(0)), shape, positions(x))
  # For each entry of the union of two sparse tensors, its position in the first, or 0.
  union_positions(indices, values, other_indices, other_values, shape): >-
    SparseSparseMaximum(
      indices, positions(values), shape, other_indices, Fill(Shape(other_values), int64(0)),
        shape).output_values
  fill_gradient(g, places): >-
    total(TensorScatterUpdate(g, ExpandDims(places, 1), ZerosLike(rows(g, places))))

  # The gradient of a CSR matrix is one with the same entries.
  csr_indices(m, type): CSRSparseMatrixToSparseTensor(m, type=type).indices
  csr_values(m, type): CSRSparseMatrixToSparseTensor(m, type=type).values
  csr_like(g, m): DenseToCSRSparseMatrix(g, csr_indices(m, dtype(g)))
  from_csr(m, type): CSRSparseMatrixToDense(m, type=type)
  turned_if(a, transpose, adjoint): adjoint_of(a) if adjoint else transposed(a) if transpose else a
overlay:
  SparseToDense:
    gradient:
      let:
        sources: SparseToDense(sparse_indices, output_shape, positions(sparse_values), 0, **attrs)
      sparse_values: moved_back(grad.dense, sources, sparse_values)
      default_value: total(masked(sources == 0, grad.dense))
  SparseReorder:
    gradient:
      input_values: >-
        moved_back(
          grad.output_values, SparseReorder(
            input_indices, positions(input_values), input_shape).output_values, input_values)
  SparseSlice:
    gradient:
      values: >-
        moved_back(grad.output_values,
          SparseSlice(indices, positions(values), shape, start, size).output_values, values)
  SparseFillEmptyRows: &fill
    gradient:
      values: rows(grad.output_values, reverse_index_map)
      default_value: fill_gradient(grad.output_values, reverse_index_map)
  SparseAdd:
    gradient:
      let:
        both: SparseAddGrad(grad.sum_values, a_indices, b_indices, sum_indices)
      a_values: both[0]
      b_values: both[1]
      thresh: none
  SparseAddGrad:
    gradient:
      let:
        sources: SparseAddGrad(real_positions(backprop_val_grad), a_indices, b_indices, sum_indices)
      backprop_val_grad: >-
        moved_back(grad.a_val_grad, as_int64(sources[0]), backprop_val_grad)
          + moved_back(grad.b_val_grad, as_int64(sources[1]), backprop_val_grad)
  SparseSparseMaximum: &extreme
    gradient:
      let:
        in_a: union_positions(a_indices, a_values, b_indices, b_values, a_shape)
        first: at_positions(a_values, in_a) == output_values
      a_values: moved_back(masked(first, grad.output_values), in_a, a_values)
      b_values: >-
        moved_back(
          masked(not first, grad.output_values),
            union_positions(b_indices, b_values, a_indices, a_values, a_shape), b_values)
  SparseSparseMinimum: *extreme
  SparseTensorDenseAdd:
    gradient:
      a_values: GatherNd(grad.output, a_indices)
      b: given.output
  SparseDenseCwiseAdd:
    gradient:
      sp_values: given.output
      dense: moved_back(grad.output, met_positions(sp_indices, sp_values, sp_shape, dense), dense)
  SparseDenseCwiseMul:
    gradient:
      let: &met
        sources: met_positions(sp_indices, sp_values, sp_shape, dense)
      sp_values: grad.output * at_positions(dense, sources)
      dense: moved_back(grad.output * sp_values, sources, dense)
  SparseDenseCwiseDiv:
    gradient:
      let: *met
      sp_values: grad.output / at_positions(dense, sources)
      dense: -moved_back(grad.output * output / at_positions(dense, sources), sources, dense)
  SparseReduceSum:
    gradient:
      ignores: [keep_dims]
      let:
        reduced: is_reduced(Size(input_shape), reduction_axes)
      input_values: >-
        GatherNd(Reshape(grad.output, SelectV2(reduced, 1, input_shape)),
          SelectV2(reduced, 0, input_indices))
  SparseSoftmax:
    gradient:
      let:
        groups: UniqueV2(corner(sp_indices, row_count(sp_indices), -1), [0]).idx
      sp_values: (grad.output - segment_totals(grad.output * output, groups, output)) * output
  SparseTensorDenseMatMul:
    gradient:
      let:
        places: Unpack(a_indices, num=2, axis=1)
        inner: places[0 if adjoint_a else 1]
        g: rows(grad.product, places[1 if adjoint_a else 0])
        factor: turned_if(b, false, adjoint_b)
      a_values: >-
        row_products(rows(factor, inner), g) if adjoint_a else row_products(g, rows(factor, inner))
      b: >-
        turned_if(
          UnsortedSegmentSum(
            ExpandDims(a_values if adjoint_a else conj(a_values), 1) * g, inner, Shape(factor)[0]),
          false, adjoint_b)

  DenseToCSRSparseMatrix: {gradient: {dense_input: "from_csr(grad.sparse_output, T)"}}
  CSRSparseMatrixToDense: {gradient: {sparse_input: "csr_like(grad.dense_output, sparse_input)"}}
  SparseTensorToCSRSparseMatrix: {gradient: {values: "csr_values(grad.sparse_matrix, T)"}}
  CSRSparseMatrixToSparseTensor:
    gradient:
      sparse_matrix: SparseTensorToCSRSparseMatrix(indices, grad.values, dense_shape)
  SparseMatrixTranspose: {gradient: {input: "SparseMatrixTranspose(grad.output, **attrs)"}}
  SparseMatrixMatMul:
    gradient:
      let:
        g: >-
          turned_if(conj(grad.output) if conjugate_output else grad.output, transpose_output, false)
      a: >-
        csr_like(turned_if(times_adjoint(g, turned_if(b, transpose_b, adjoint_b)), transpose_a,
          adjoint_a), a)
      b: >-
        turned_if(
          conj(SparseMatrixMatMul(a, conj(g))) if transpose_a
          else SparseMatrixMatMul(a, g, adjoint_a=not adjoint_a),
          transpose_b, adjoint_b)
  SparseMatrixSparseMatMul:
    gradient:
      let:
        g: from_csr(grad.c, type)
      a: >-
        csr_like(turned_if(times_adjoint(g, turned_if(from_csr(b, type), transpose_b, adjoint_b)),
          transpose_a, adjoint_a), a)
      b: >-
        csr_like(turned_if(adjoint_times(turned_if(from_csr(a, type), transpose_a, adjoint_a), g),
          transpose_b, adjoint_b), b)

  RaggedFillEmptyRows: *fill
  RaggedTensorToSparse:
    gradient:
      rt_dense_values: reshape_like(grad.sparse_values, rt_dense_values)
  RaggedGather:
    gradient:
      params_dense_values: >-
        moved_back(
          grad.output_dense_values,
          RaggedGather(params_nested_splits, positions(params_dense_values), indices,
            **attrs).output_dense_values,
          params_dense_values)
  RaggedTensorToTensor:
    gradient:
      let:
        sources: RaggedTensorToTensor(shape, positions(values), 0, row_partition_tensors, **attrs)
      values: moved_back(grad.result, sources, values)
      default_value: unbroadcast(masked(sources == 0, grad.result), default_value)
  RaggedTensorToVariant:
    gradient:
      rt_dense_values: >-
        reshape_like(
          RaggedTensorFromVariant(
            grad.encoded_ragged, input_ragged_rank=RAGGED_RANK - (1 if batched_input else 0),
            output_ragged_rank=RAGGED_RANK, Tvalues=Tvalues,
            Tsplits=Tsplits if RAGGED_RANK > 0 else int64).output_dense_values,
          rt_dense_values)
  RaggedTensorFromVariant:
    gradient:
      let:
        outer: >-
          output_ragged_rank - input_ragged_rank if input_ragged_rank >= 0
          else len(dims(encoded_ragged)) if dims(encoded_ragged) is not none
          else fail(
            "the gradient of RaggedTensorFromVariant needs input_ragged_rank, or the input's rank")
      encoded_ragged: >-
        reshape_like(
          RaggedTensorToVariant(
            output_nested_splits[outer - 1 if outer > 0 else 0:], grad.output_dense_values,
              batched_input=outer > 0),
          encoded_ragged)
