# The calls are model-written. The results come from TensorFlow, to four digits.
overlay:
  BatchToSpace:
    examples: |
      BatchToSpace([[[[1]]], [[[2]]], [[[3]]], [[[4]]]], [[0, 0], [0, 0]], block_size=2)
        == [[[[1], [2]], [[3], [4]]]]
  BatchToSpaceND:
    examples: BatchToSpaceND([[1, 3], [2, 4]], [2], [[0, 0]]) == [[1, 2, 3, 4]]
  Bitcast:
    examples: Bitcast([1., -2.], type=uint32) == [1065353216, 3221225472]
  BroadcastArgs:
    examples: BroadcastArgs([2, 1], [1, 3]) == [2, 3]
  BroadcastGradientArgs:
    examples: BroadcastGradientArgs([2, 1], [1, 3]) == ([1], [0])
  BroadcastTo:
    examples: BroadcastTo([1., 2., 3.], [2, 3]) == [[1., 2., 3.], [1., 2., 3.]]
  ConcatV2:
    examples: ConcatV2([[[1, 2], [3, 4]], [[5], [6]]], 1) == [[1, 2, 5], [3, 4, 6]]
  ConjugateTranspose:
    examples: ConjugateTranspose([[1+2j, 3-4j]], [1, 0]) == [[1-2j], [3+4j]]
  DeepCopy:
    examples: DeepCopy([1., 2.]) == [1., 2.]
  DepthToSpace:
    examples: DepthToSpace([[[[1, 2, 3, 4]]]], block_size=2) == [[[[1], [2]], [[3], [4]]]]
  Diag:
    examples: Diag([1., 2.]) == [[1., 0.], [0., 2.]]
  DiagPart:
    examples: DiagPart([[1, 2], [3, 4]]) == [1, 4]
  DynamicPartition:
    examples: |
      DynamicPartition([10., 20., 30., 40.], [0, 1, 1, 0], num_partitions=2)
        == [[10., 40.], [20., 30.]]
  DynamicStitch:
    examples: DynamicStitch([[0, 3], [1, 2]], [[10., 40.], [20., 30.]]) == [10., 20., 30., 40.]
  Empty:
    examples: Empty([2, 2], dtype=float, init=true) == [[0., 0.], [0., 0.]]
  EnsureShape:
    examples: EnsureShape([[1, 2], [3, 4]], shape=[-1, 2]) == [[1, 2], [3, 4]]
  ExpandDims:
    examples: ExpandDims([1., 2., 3.], 0) == [[1., 2., 3.]]
  Fill:
    examples: Fill([2, 3], 7.) == [[7., 7., 7.], [7., 7., 7.]]
  Fingerprint:
    examples: Fingerprint(["hello"], "farmhash64") == [[232, 12, 56, 49, 169, 229, 139, 180]]
  Gather:
    examples: Gather([10., 20., 30.], [2, 0, 2]) == [30., 10., 30.]
  GatherNd:
    examples: GatherNd([[1, 2], [3, 4]], [[0, 1], [1, 0]]) == [2, 3]
  GatherV2:
    examples: GatherV2([[1, 2, 3], [4, 5, 6]], [2, 0], 1) == [[3, 1], [6, 4]]
  GuaranteeConst:
    examples: GuaranteeConst([1., 2.]) == [1., 2.]
  Identity:
    examples: Identity([1., 2.]) == [1., 2.]
  IdentityN:
    examples: IdentityN([[1., 2.], "text"]) == [[1., 2.], "text"]
  InplaceAdd:
    examples: InplaceAdd([[1, 2], [3, 4]], [1], [[10, 20]]) == [[1, 2], [13, 24]]
  InplaceSub:
    examples: InplaceSub([[1, 2], [3, 4]], [1], [[10, 20]]) == [[1, 2], [-7, -16]]
  InplaceUpdate:
    examples: InplaceUpdate([[1, 2], [3, 4]], [1], [[10, 20]]) == [[1, 2], [10, 20]]
  InvertPermutation:
    examples: InvertPermutation([2, 0, 1]) == [1, 2, 0]
  ListDiff:
    examples: ListDiff([1., 2., 3., 4.], [2., 4.]) == ([1., 3.], [0, 2])
  LowerBound:
    examples: LowerBound([[1, 3, 3, 7]], [[3, 5]]) == [[1, 3]]
  MirrorPad:
    examples: MirrorPad([1., 2., 3.], [[2, 1]], mode="REFLECT") == [3., 2., 1., 2., 3., 2.]
  MirrorPadGrad:
    examples: MirrorPadGrad([1., 1., 1., 1., 1.], [[1, 1]], mode="REFLECT") == [1., 3., 1.]
  OneHot:
    examples: OneHot([0, 2], 3, 1., 0.) == [[1., 0., 0.], [0., 0., 1.]]
  OnesLike:
    examples: OnesLike([[1., 2., 3.], [4., 5., 6.]]) == [[1., 1., 1.], [1., 1., 1.]]
  Pack:
    examples: Pack([[1., 2.], [3., 4.]], axis=1) == [[1., 3.], [2., 4.]]
  Pad:
    examples: Pad([[1, 2], [3, 4]], [[0, 1], [1, 0]]) == [[0, 1, 2], [0, 3, 4], [0, 0, 0]]
  PadV2:
    examples: PadV2([1., 2.], [[1, 2]], -1.) == [-1., 1., 2., -1., -1.]
  ParallelDynamicStitch:
    examples: |
      ParallelDynamicStitch([[0, 3], [1, 2]], [[10., 40.], [20., 30.]]) == [10., 20., 30., 40.]
  PlaceholderWithDefault:
    examples: PlaceholderWithDefault([1., 2.], shape=[2]) == [1., 2.]
  PreventGradient:
    examples: PreventGradient([1., 2.]) == [1., 2.]
  Rank:
    examples: Rank([[1., 2., 3.], [4., 5., 6.]]) == 2
  Reshape:
    examples: Reshape([1, 2, 3, 4, 5, 6], [2, -1]) == [[1, 2, 3], [4, 5, 6]]
  ReverseSequence:
    examples: ReverseSequence([[1, 2, 3], [4, 5, 6]], [2, 3], seq_dim=1) == [[2, 1, 3], [6, 5, 4]]
  ReverseV2:
    examples: ReverseV2([[1, 2], [3, 4]], [0]) == [[3, 4], [1, 2]]
  Roll:
    examples: Roll([1, 2, 3, 4, 5], 2, 0) == [4, 5, 1, 2, 3]
  ScatterNd:
    examples: ScatterNd([[3], [1]], [9., 8.], [5]) == [0., 8., 0., 9., 0.]
  ScatterNdNonAliasingAdd:
    examples: ScatterNdNonAliasingAdd([1., 2., 3., 4.], [[0], [3]], [5., 2.]) == [6., 2., 3., 6.]
  Shape:
    examples: Shape([[1., 2., 3.], [4., 5., 6.]]) == [2, 3]
  ShapeN:
    examples: ShapeN([[1., 2., 3.], [[1., 2.]]]) == [[3], [1, 2]]
  Size:
    examples: Size([[1., 2., 3.], [4., 5., 6.]]) == 6
  Slice:
    examples: Slice([[1, 2, 3], [4, 5, 6]], [0, 1], [2, 2]) == [[2, 3], [5, 6]]
  Snapshot:
    examples: Snapshot([1., 2.]) == [1., 2.]
  SpaceToBatch:
    examples: |
      SpaceToBatch([[[[1], [2]], [[3], [4]]]], [[0, 0], [0, 0]], block_size=2)
        == [[[[1]]], [[[2]]], [[[3]]], [[[4]]]]
  SpaceToBatchND:
    examples: SpaceToBatchND([[1, 2, 3, 4]], [2], [[0, 0]]) == [[1, 3], [2, 4]]
  SpaceToDepth:
    examples: SpaceToDepth([[[[1], [2]], [[3], [4]]]], block_size=2) == [[[[1, 2, 3, 4]]]]
  Split:
    examples: Split(0, [1, 2, 3, 4, 5, 6], num_split=2) == [[1, 2, 3], [4, 5, 6]]
  SplitV:
    examples: SplitV([1, 2, 3, 4, 5], [2, -1], 0, num_split=2) == [[1, 2], [3, 4, 5]]
  Squeeze:
    examples: Squeeze([[[1], [2], [3]]]) == [1, 2, 3]
  StopGradient:
    examples: StopGradient([1., 2.]) == [1., 2.]
  StridedSlice:
    examples: StridedSlice([0, 1, 2, 3, 4, 5], [1], [6], [2]) == [1, 3, 5]
  StridedSliceGrad:
    examples: StridedSliceGrad([6], [1], [6], [2], [1., 2., 3.]) == [0., 1., 0., 2., 0., 3.]
  TensorScatterAdd:
    examples: TensorScatterAdd([1., 2., 3., 4.], [[0], [3]], [5., 2.]) == [6., 2., 3., 6.]
  TensorScatterMax:
    examples: TensorScatterMax([1., 2., 3., 4.], [[0], [3]], [5., 2.]) == [5., 2., 3., 4.]
  TensorScatterMin:
    examples: TensorScatterMin([1., 2., 3., 4.], [[0], [3]], [5., 2.]) == [1., 2., 3., 2.]
  TensorScatterSub:
    examples: TensorScatterSub([1., 2., 3., 4.], [[0], [3]], [5., 2.]) == [-4., 2., 3., 2.]
  TensorScatterUpdate:
    examples: TensorScatterUpdate([1., 2., 3., 4.], [[0], [3]], [5., 2.]) == [5., 2., 3., 2.]
  TensorStridedSliceUpdate:
    examples: |
      TensorStridedSliceUpdate([1., 2., 3., 4.], [0], [4], [2], [8., 9.]) == [8., 2., 9., 4.]
  Tile:
    examples: Tile([[1, 2]], [2, 2]) == [[1, 2, 1, 2], [1, 2, 1, 2]]
  Transpose:
    examples: Transpose([[1, 2, 3], [4, 5, 6]], [1, 0]) == [[1, 4], [2, 5], [3, 6]]
  Unique:
    examples: Unique([4, 1, 4, 2, 1]) == ([4, 1, 2], [0, 1, 0, 2, 1])
  UniqueV2:
    examples: UniqueV2([[1, 2], [3, 4], [1, 2]], int64([0])) == ([[1, 2], [3, 4]], [0, 1, 0])
  UniqueWithCounts:
    examples: UniqueWithCounts([4, 1, 4, 2, 1]) == ([4, 1, 2], [0, 1, 0, 2, 1], [2, 2, 1])
  UniqueWithCountsV2:
    examples: |
      UniqueWithCountsV2([[1, 2], [3, 4], [1, 2]], int64([0]))
        == ([[1, 2], [3, 4]], [0, 1, 0], [2, 1])
  Unpack:
    examples: Unpack([[1, 2], [3, 4]], num=2, axis=1) == [[1, 3], [2, 4]]
  UnravelIndex:
    examples: UnravelIndex([1, 5], [2, 3]) == [[0, 1], [1, 2]]
  UpperBound:
    examples: UpperBound([[1, 3, 3, 7]], [[3, 5]]) == [[3, 3]]
  Where:
    examples: Where([[true, false], [false, true]]) == [[0, 0], [1, 1]]
  ZerosLike:
    examples: ZerosLike([[1., 2., 3.], [4., 5., 6.]]) == [[0., 0., 0.], [0., 0., 0.]]
