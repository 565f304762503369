# Ops that copy, reshape, slice, join and pad.
format: 1
helpers:
  joined(gs, axis): gs[0] if len(gs) == 1 else ConcatV2(gs, scalar(axis))
  split_like(g, xs, axis): SplitV(g, Pack(ShapeN(xs), axis=1)[axis], axis, num_split=len(xs))
  inverse_order(perm): >-
    InvertPermutation(perm % (constant(dims(perm)[0], dtype(perm)) if has_known_shape(perm)
      else Size(perm, out_type=dtype(perm))))
  unpadded(g, paddings, x): >-
    Slice(g, Unpack(paddings, num=2, axis=1)[0], Shape(x, out_type=dtype(paddings)))
  diagonals_of(g, k, align): MatrixDiagPartV3(g, k, 0, align=align)
  # Unless it knows all of x's shape, the op infers a wrong rank from that of several diagonals.
  with_diagonals(x, diagonals, k, align): >-
    MatrixSetDiagV3(
      x, diagonals if has_known_shape(x) else PlaceholderWithDefault(diagonals, shape=none), k,
      align=align)
  off_diagonals(g, diagonals, k, align): with_diagonals(g, ZerosLike(diagonals), k, align)
  diagonal_padding(g, x, k, align): total(g * MatrixDiagPartV3(ZerosLike(x), k, 1, align=align))
overlay:
  Identity: &same {gradient: {input: given.output}}
  IdentityN: *same
  Snapshot: *same
  GuaranteeConst: *same
  DebugGradientIdentity: *same
  DeepCopy: {gradient: {x: given.y}}
  ReadVariableOp: {gradient: {resource: given.value}}
  EnsureShape: &same_in_shape {gradient: {input: given.output, ignores: [shape]}}
  PlaceholderWithDefault: *same_in_shape
  XlaSharding: {gradient: {input: "XlaSharding(grad.output, **attrs)"}}
  Print: {gradient: {input: given.output, data: none, ignores: [message, first_n, summarize]}}
  DebugIdentityV2:
    gradient:
      ignores:
        [tfdbg_context_id, op_name, output_slot, tensor_debug_mode, debug_urls,
          circular_buffer_size, tfdbg_run_id]
      input: >-
        given.output if tensor_debug_mode in [-1, 8]
        else fail("DebugIdentityV2 has a gradient only where it returns its input")
  CheckNumerics:
    gradient:
      tensor: CheckNumerics(grad.output, message=join(["The gradient of ", message]))
  CheckNumericsV2:
    gradient:
      tensor: CheckNumericsV2(grad.output, message=join(["The gradient of ", message]))
  PreventGradient:
    gradient:
      input: fail(join(["PreventGradient forbids this gradient. ", message]))

  Reshape: {gradient: {tensor: "reshape_like(grad.output, tensor)"}}
  ExpandDims: {gradient: {input: &reshaped "reshape_like(grad.output, input)"}}
  Squeeze: {gradient: {input: *reshaped, ignores: [squeeze_dims]}}
  BroadcastTo: {gradient: {input: "unbroadcast(grad.output, input)"}}
  Fill: {gradient: {value: "reshape_like(total(grad.output), value)"}}
  Transpose: {gradient: {x: "Transpose(grad.y, inverse_order(perm))"}}
  ConjugateTranspose: {gradient: {x: "ConjugateTranspose(grad.y, inverse_order(perm))"}}
  Reverse: {gradient: {tensor: "Reverse(grad.output, dims)"}}
  ReverseV2: {gradient: {tensor: "ReverseV2(grad.output, axis)"}}
  ReverseSequence: {gradient: {input: "ReverseSequence(grad.output, seq_lengths, **attrs)"}}
  Roll: {gradient: {input: "Roll(grad.output, -shift, axis)"}}
  Tile:
    gradient:
      # Each axis is split in two, of which the first counts the copies.
      let:
        halves: flat(Pack([as_int32(multiples), Shape(input)], axis=1))
      input: sum_of(Reshape(grad.output, halves), Range(0, Size(halves), 2), false)
  OneHot:
    gradient:
      let:
        is_on: OneHot(indices, depth, true, false, axis=axis)
      on_value: total(SelectV2(is_on, grad.output, 0))
      off_value: total(SelectV2(is_on, 0, grad.output))
  Select:
    gradient:
      t: Select(condition, grad.output, ZerosLike(grad.output))
      e: Select(condition, ZerosLike(grad.output), grad.output)
  SelectV2:
    gradient:
      t: unbroadcast(SelectV2(condition, grad.output, 0), t)
      e: unbroadcast(SelectV2(condition, 0, grad.output), e)

  Pack: {gradient: {values: "Unpack(grad.output, num=N, axis=axis)"}}
  Unpack: {gradient: {value: "Pack(grad.output, axis=axis)"}}
  Concat: {gradient: {values: "split_like(grad.output, values, scalar(concat_dim))"}}
  ConcatV2: {gradient: {values: "split_like(grad.output, values, as_int32(scalar(axis)))"}}
  Split: &split {gradient: {value: "joined(grad.output, split_dim)"}}
  SplitV: *split
  Slice: {gradient: {input: "padded_to(grad.output, as_int32(begin), Shape(input))"}}
  StridedSlice:
    gradient:
      input: >-
        StridedSliceGrad(
          Shape(input, out_type=int64), as_int64(begin), as_int64(end), as_int64(strides),
          grad.output, **attrs) if Index != int32
        else StridedSliceGrad(shape_of(input), begin, end, strides, grad.output, **attrs)
  StridedSliceGrad:
    gradient:
      dy: StridedSlice(grad.output, begin, end, strides, **attrs)
  TensorStridedSliceUpdate:
    gradient:
      input: TensorStridedSliceUpdate(grad.output, begin, end, strides, ZerosLike(value), **attrs)
      value: unbroadcast_to(StridedSlice(grad.output, begin, end, strides, **attrs), Shape(value))
  Pad: {gradient: {input: &unpadded "unpadded(grad.output, paddings, input)"}}
  PadV2:
    gradient:
      input: *unpadded
      constant_values: total(masked(PadV2(Fill(Shape(input), false), paddings, true), grad.output))
  MirrorPad: {gradient: {input: "MirrorPadGrad(grad.output, paddings, mode=mode)"}}
  MirrorPadGrad: {gradient: {input: "MirrorPad(grad.output, paddings, mode=mode)"}}

  SpaceToBatch: {gradient: {input: "BatchToSpace(grad.output, paddings, **attrs)"}}
  BatchToSpace: {gradient: {input: "SpaceToBatch(grad.output, crops, **attrs)"}}
  SpaceToBatchND: {gradient: {input: "BatchToSpaceND(grad.output, block_shape, paddings)"}}
  BatchToSpaceND: {gradient: {input: "SpaceToBatchND(grad.output, block_shape, crops)"}}
  SpaceToDepth: {gradient: {input: "DepthToSpace(grad.output, **attrs)"}}
  DepthToSpace: {gradient: {input: "SpaceToDepth(grad.output, **attrs)"}}
  ExtractImagePatches:
    gradient:
      images: moved_back(grad.patches, ExtractImagePatches(positions(images), **attrs), images)
  ExtractVolumePatches:
    gradient:
      input: moved_back(grad.patches, ExtractVolumePatches(positions(input), **attrs), input)

  Diag: {gradient: {diagonal: "cast_like(DiagPart(widened(grad.output)), diagonal)"}}
  DiagPart: {gradient: {input: Diag(grad.diagonal)}}
  MatrixBandPart: {gradient: {input: "MatrixBandPart(grad.band, num_lower, num_upper)"}}
  MatrixDiag: {gradient: {diagonal: MatrixDiagPart(grad.output)}}
  MatrixDiagPart: {gradient: {input: "MatrixSetDiag(ZerosLike(input), grad.diagonal)"}}
  MatrixSetDiag:
    gradient:
      input: MatrixSetDiag(grad.output, ZerosLike(diagonal))
      diagonal: MatrixDiagPart(grad.output)
  MatrixDiagV2:
    gradient:
      diagonal: diagonals_of(grad.output, k, "LEFT_LEFT")
      padding_value: total(off_diagonals(grad.output, diagonal, k, "LEFT_LEFT"))
  MatrixDiagV3:
    gradient:
      diagonal: diagonals_of(grad.output, k, align)
      padding_value: total(off_diagonals(grad.output, diagonal, k, align))
  MatrixDiagPartV2:
    gradient:
      input: with_diagonals(ZerosLike(input), grad.diagonal, k, "LEFT_LEFT")
      padding_value: diagonal_padding(grad.diagonal, input, k, "LEFT_LEFT")
  MatrixDiagPartV3:
    gradient:
      input: with_diagonals(ZerosLike(input), grad.diagonal, k, align)
      padding_value: diagonal_padding(grad.diagonal, input, k, align)
  MatrixSetDiagV2:
    gradient:
      input: off_diagonals(grad.output, diagonal, k, "LEFT_LEFT")
      diagonal: diagonals_of(grad.output, k, "LEFT_LEFT")
  MatrixSetDiagV3:
    gradient:
      input: off_diagonals(grad.output, diagonal, k, align)
      diagonal: diagonals_of(grad.output, k, align)
