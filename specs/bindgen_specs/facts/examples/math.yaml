# The calls are model-written. The results come from TensorFlow, to four digits.
overlay:
  Abs:
    examples: Abs([-1.5, 0., 2.]) == [1.5, 0., 2.]
  Acos:
    examples: Acos([1., 0., -1.]) == [0., 1.571, 3.142]
  Acosh:
    examples: Acosh([1., 2.]) == [0., 1.317]
  Add:
    examples: Add([1, 2, 3], 10) == [11, 12, 13]
  AddN:
    examples: AddN([[1, 2], [10, 20], [100, 200]]) == [111, 222]
  AddV2:
    examples: AddV2([[1., 2.], [3., 4.]], [10., 20.]) == [[11., 22.], [13., 24.]]
  All:
    examples: All([[true, true], [true, false]], 1) == [true, false]
  Angle:
    examples: Angle([1+1j, -1+0j]) == [0.7854, 3.142]
  Any:
    examples: Any([[false, false], [true, false]], 1) == [false, true]
  ApproximateEqual:
    examples: ApproximateEqual([1., 2.], [1.001, 2.5], tolerance=0.01) == [true, false]
  ArgMax:
    examples: ArgMax([[1., 9., 4.], [7., 2., 3.]], 1) == [1, 0]
  ArgMin:
    examples: ArgMin([[1., 9., 4.], [7., 2., 3.]], 1) == [0, 1]
  Asin:
    examples: Asin([0., 0.5, 1.]) == [0., 0.5236, 1.571]
  Asinh:
    examples: Asinh([0., 1., -2.]) == [0., 0.8814, -1.444]
  Atan:
    examples: Atan([0., 1., -1.]) == [0., 0.7854, -0.7854]
  Atan2:
    examples: Atan2([1., 1., -1.], [1., -1., 0.]) == [0.7854, 2.356, -1.571]
  Atanh:
    examples: Atanh([0., 0.5, -0.5]) == [0., 0.5493, -0.5493]
  BesselI0:
    examples: BesselI0([0., 1., 2.]) == [1., 1.266, 2.28]
  BesselI0e:
    examples: BesselI0e([0., 1., 2.]) == [1., 0.4658, 0.3085]
  BesselI1:
    examples: BesselI1([0., 1., 2.]) == [0., 0.5652, 1.591]
  BesselI1e:
    examples: BesselI1e([0., 1., 2.]) == [0., 0.2079, 0.2153]
  BesselJ0:
    examples: BesselJ0([0., 1., 2.]) == [1., 0.7652, 0.2239]
  BesselJ1:
    examples: BesselJ1([0., 1., 2.]) == [0., 0.4401, 0.5767]
  BesselK0:
    examples: BesselK0([0.5, 1., 2.]) == [0.9244, 0.421, 0.1139]
  BesselK0e:
    examples: BesselK0e([0.5, 1., 2.]) == [1.524, 1.144, 0.8416]
  BesselK1:
    examples: BesselK1([0.5, 1., 2.]) == [1.656, 0.6019, 0.1399]
  BesselK1e:
    examples: BesselK1e([0.5, 1., 2.]) == [2.731, 1.636, 1.033]
  BesselY0:
    examples: BesselY0([0.5, 1., 2.]) == [-0.4445, 0.08826, 0.5104]
  BesselY1:
    examples: BesselY1([0.5, 1., 2.]) == [-1.471, -0.7812, -0.107]
  Betainc:
    examples: Betainc(2., 3., [0., 0.5, 1.]) == [0., 0.6875, 1.]
  Bincount:
    examples: Bincount([1, 1, 3, 0, 1], 4, int32([])) == [1, 3, 0, 1]
  BitwiseAnd:
    examples: BitwiseAnd([12, 5], [10, 3]) == [8, 1]
  BitwiseOr:
    examples: BitwiseOr([12, 5], [10, 3]) == [14, 7]
  BitwiseXor:
    examples: BitwiseXor([12, 5], [10, 3]) == [6, 6]
  Bucketize:
    examples: Bucketize([-5., 3., 10., 42.], boundaries=[0., 10., 20.]) == [0, 1, 2, 3]
  Cast:
    examples: Cast([1.8, -2.7], DstT=int32) == [1, -2]
  Ceil:
    examples: Ceil([-1.5, 0.2, 2.]) == [-1., 1., 2.]
  ClipByValue:
    examples: ClipByValue([-3., 0.5, 7.], 0., 1.) == [0., 0.5, 1.]
  Complex:
    examples: Complex([1., 2.], [3., 4.]) == [1+3j, 2+4j]
  ComplexAbs:
    examples: ComplexAbs([3+4j, 5-12j]) == [5., 13.]
  Conj:
    examples: Conj([1+2j, 3-4j]) == [1-2j, 3+4j]
  Cos:
    examples: Cos([0., 0.5, 1.]) == [1., 0.8776, 0.5403]
  Cosh:
    examples: Cosh([-1., 0., 1.]) == [1.543, 1., 1.543]
  Cross:
    examples: Cross([1., 0., 0.], [0., 1., 0.]) == [0., 0., 1.]
  Cumprod:
    examples: Cumprod([1., 2., 3., 4.], 0) == [1., 2., 6., 24.]
  Cumsum:
    examples: Cumsum([1., 2., 3., 4.], 0) == [1., 3., 6., 10.]
  CumulativeLogsumexp:
    examples: CumulativeLogsumexp([0., 0., 1.], 0) == [0., 0.6931, 1.551]
  Dawsn:
    examples: Dawsn([0., 1., 2.]) == [0., 0.5381, 0.3013]
  DenseBincount:
    examples: DenseBincount([[1, 1, 2], [0, 2, 2]], 3, int32([])) == [[0, 2, 1], [1, 0, 2]]
  Digamma:
    examples: Digamma([0.5, 1., 2.]) == [-1.964, -0.5772, 0.4228]
  Div:
    examples: Div([7, -7], 2) == [3, -3]
  DivNoNan:
    examples: DivNoNan([1., 6.], [0., 3.]) == [0., 2.]
  Equal:
    examples: Equal([1, 2, 3], 2) == [false, true, false]
  Erf:
    examples: Erf([-1., 0., 1.]) == [-0.8427, 0., 0.8427]
  Erfc:
    examples: Erfc([-1., 0., 1.]) == [1.843, 1., 0.1573]
  Erfinv:
    examples: Erfinv([-0.5, 0., 0.5]) == [-0.4769, 0., 0.4769]
  EuclideanNorm:
    examples: EuclideanNorm([[3., 4.], [5., 12.]], 1) == [5., 13.]
  Exp:
    examples: Exp([-1., 0., 1.]) == [0.3679, 1., 2.718]
  Expint:
    examples: Expint([0.5, 1., 2.]) == [0.4542, 1.895, 4.954]
  Expm1:
    examples: Expm1([0., 0.001, 1.]) == [0., 0.001001, 1.718]
  Floor:
    examples: Floor([-1.5, 0.2, 2.]) == [-2., 0., 2.]
  FloorDiv:
    examples: FloorDiv([7, -7], 2) == [3, -4]
  FloorMod:
    examples: FloorMod([7, -7], 2) == [1, 1]
  FresnelCos:
    examples: FresnelCos([0., 1., 2.]) == [0., 0.7799, 0.4883]
  FresnelSin:
    examples: FresnelSin([0., 1., 2.]) == [0., 0.4383, 0.3434]
  Greater:
    examples: Greater([1, 2, 3], 2) == [false, false, true]
  GreaterEqual:
    examples: GreaterEqual([1, 2, 3], 2) == [false, true, true]
  HistogramFixedWidth:
    examples: HistogramFixedWidth([0.5, 1.5, 1.7, 9.], [0., 4.], 4) == [1, 2, 0, 1]
  Igamma:
    examples: Igamma([1., 2.], [1., 3.]) == [0.6321, 0.8009]
  Igammac:
    examples: Igammac([1., 2.], [1., 3.]) == [0.3679, 0.1991]
  Imag:
    examples: Imag([1+2j, 3-4j]) == [2., -4.]
  Inv:
    examples: Inv([2., -4., 0.5]) == [0.5, -0.25, 2.]
  Invert:
    examples: Invert(uint8([0, 15, 255])) == [255, 240, 0]
  IsFinite:
    examples: IsFinite([1., inf, nan]) == [true, false, false]
  IsInf:
    examples: IsInf([1., inf, nan]) == [false, true, false]
  IsNan:
    examples: IsNan([1., inf, nan]) == [false, false, true]
  IsotonicRegression:
    examples: IsotonicRegression([3., 1., 2., 0.]).output == [3., 1.5, 1.5, 0.]
  LeftShift:
    examples: LeftShift([1, 3], 2) == [4, 12]
  Less:
    examples: Less([1, 2, 3], 2) == [true, false, false]
  LessEqual:
    examples: LessEqual([1, 2, 3], 2) == [true, true, false]
  Lgamma:
    examples: Lgamma([1., 3., 5.]) == [0., 0.6931, 3.178]
  LinSpace:
    examples: LinSpace(0., 1., 5) == [0., 0.25, 0.5, 0.75, 1.]
  Log:
    examples: Log([1., 2., 10.]) == [0., 0.6931, 2.303]
  Log1p:
    examples: Log1p([0., 0.001, 1.]) == [0., 0.0009995, 0.6931]
  LogicalAnd:
    examples: LogicalAnd([true, true, false], [true, false, false]) == [true, false, false]
  LogicalNot:
    examples: LogicalNot([true, false]) == [false, true]
  LogicalOr:
    examples: LogicalOr([true, true, false], [true, false, false]) == [true, true, false]
  Max:
    examples: Max([[1., 2., 3.], [4., 5., 6.]], 1) == [3., 6.]
  Maximum:
    examples: Maximum([1., 5., 3.], [4., 2., 3.]) == [4., 5., 3.]
  Mean:
    examples: Mean([[1., 2., 3.], [4., 5., 6.]], 1) == [2., 5.]
  Min:
    examples: Min([[1., 2., 3.], [4., 5., 6.]], 1) == [1., 4.]
  Minimum:
    examples: Minimum([1., 5., 3.], [4., 2., 3.]) == [1., 2., 3.]
  Mod:
    examples: Mod([7, -7], 2) == [1, -1]
  Mul:
    examples: Mul([[1., 2.], [3., 4.]], [10., 100.]) == [[10., 200.], [30., 400.]]
  MulNoNan:
    examples: MulNoNan([inf, 2.], [0., 3.]) == [0., 6.]
  Ndtri:
    examples: Ndtri([0.025, 0.5, 0.975]) == [-1.96, 0., 1.96]
  NearestNeighbors:
    examples: |
      NearestNeighbors([[0., 0.], [9., 9.]], [[10., 9.], [0., 2.]], 1) == ([[1], [0]], [[4.], [1.]])
  Neg:
    examples: Neg([1., -2.]) == [-1., 2.]
  NotEqual:
    examples: NotEqual([1, 2, 3], 2) == [true, false, true]
  NthElement:
    examples: NthElement([5., 1., 4., 2.], 1) == 2.
  Polygamma:
    examples: Polygamma(1., [1., 2.]) == [1.645, 0.6449]
  PopulationCount:
    examples: PopulationCount([0, 7, 255]) == [0, 3, 8]
  Pow:
    examples: Pow([2., 9.], [3., 0.5]) == [8., 3.]
  Prod:
    examples: Prod([[1., 2., 3.], [4., 5., 6.]], 1) == [6., 120.]
  Range:
    examples: Range(2, 12, 3) == [2, 5, 8, 11]
  Real:
    examples: Real([1+2j, 3-4j]) == [1., 3.]
  RealDiv:
    examples: RealDiv([1., 7.], [4., 2.]) == [0.25, 3.5]
  Reciprocal:
    examples: Reciprocal([2., -4., 0.5]) == [0.5, -0.25, 2.]
  ReciprocalGrad:
    examples: ReciprocalGrad([2., 0.5], [1., 1.]) == [-4., -0.25]
  RightShift:
    examples: RightShift([16, -16], 2) == [4, -4]
  Rint:
    examples: Rint([0.5, 1.5, 2.5, -1.7]) == [0., 2., 2., -2.]
  Round:
    examples: Round([0.5, 1.5, 2.5, -1.7]) == [0., 2., 2., -2.]
  Rsqrt:
    examples: Rsqrt([1., 4., 16.]) == [1., 0.5, 0.25]
  RsqrtGrad:
    examples: RsqrtGrad([2., 0.5], [1., 1.]) == [-4., -0.0625]
  SegmentMax:
    examples: SegmentMax([1., 2., 3., 4., 5.], [0, 0, 1, 1, 1]) == [2., 5.]
  SegmentMean:
    examples: SegmentMean([1., 2., 3., 4., 5.], [0, 0, 1, 1, 1]) == [1.5, 4.]
  SegmentMin:
    examples: SegmentMin([1., 2., 3., 4., 5.], [0, 0, 1, 1, 1]) == [1., 3.]
  SegmentProd:
    examples: SegmentProd([1., 2., 3., 4., 5.], [0, 0, 1, 1, 1]) == [2., 60.]
  SegmentSum:
    examples: SegmentSum([1., 2., 3., 4., 5.], [0, 0, 1, 1, 1]) == [3., 12.]
  Select:
    examples: Select([true, false, true], [1., 2., 3.], [10., 20., 30.]) == [1., 20., 3.]
  SelectV2:
    examples: SelectV2([true, false, true], [1., 2., 3.], [10., 20., 30.]) == [1., 20., 3.]
  Sigmoid:
    examples: Sigmoid([-1., 0., 1.]) == [0.2689, 0.5, 0.7311]
  SigmoidGrad:
    examples: SigmoidGrad([0.5, 0.75], [1., 1.]) == [0.25, 0.1875]
  Sign:
    examples: Sign([-3., 0., 2.]) == [-1., 0., 1.]
  Sin:
    examples: Sin([0., 0.5, 1.]) == [0., 0.4794, 0.8415]
  Sinh:
    examples: Sinh([-1., 0., 1.]) == [-1.175, 0., 1.175]
  Spence:
    examples: Spence([0.5, 1., 2.]) == [0.5822, 0., -0.8225]
  Sqrt:
    examples: Sqrt([1., 4., 16.]) == [1., 2., 4.]
  SqrtGrad:
    examples: SqrtGrad([2., 0.5], [1., 1.]) == [0.25, 1.]
  Square:
    examples: Square([-3., 0.5, 4.]) == [9., 0.25, 16.]
  SquaredDifference:
    examples: SquaredDifference([1., 5.], [4., 3.]) == [9., 4.]
  Sub:
    examples: Sub([10., 20.], [1., 2.]) == [9., 18.]
  Sum:
    examples:
      - Sum([[1, 2, 3], [4, 5, 6]], 1) == [6, 15]
      - Sum([[1, 2, 3], [4, 5, 6]], [0, 1], keep_dims=true) == [[21]]
  Tan:
    examples: Tan([0., 0.5, 1.]) == [0., 0.5463, 1.557]
  Tanh:
    examples: Tanh([-1., 0., 1.]) == [-0.7616, 0., 0.7616]
  TanhGrad:
    examples: TanhGrad([0., 0.5], [1., 1.]) == [1., 0.75]
  TopKV2:
    examples: TopKV2([1., 9., 4., 7.], 2) == ([9., 7.], [1, 3])
  TruncateDiv:
    examples: TruncateDiv([7, -7], 2) == [3, -3]
  TruncateMod:
    examples: TruncateMod([7, -7], 2) == [1, -1]
  UnsortedSegmentMax:
    examples: UnsortedSegmentMax([1., 2., 3., 4.], [1, 0, 1, 0], 2) == [4., 3.]
  UnsortedSegmentMin:
    examples: UnsortedSegmentMin([1., 2., 3., 4.], [1, 0, 1, 0], 2) == [2., 1.]
  UnsortedSegmentProd:
    examples: UnsortedSegmentProd([1., 2., 3., 4.], [1, 0, 1, 0], 2) == [8., 3.]
  UnsortedSegmentSum:
    examples: UnsortedSegmentSum([1., 2., 3., 4.], [1, 0, 1, 0], 2) == [6., 4.]
  Xdivy:
    examples: Xdivy([0., 6.], [0., 3.]) == [0., 2.]
  Xlog1py:
    examples: Xlog1py([0., 2.], [-1., 1.]) == [0., 1.386]
  Xlogy:
    examples: Xlogy([0., 2.], [0., 10.]) == [0., 4.605]
  Zeta:
    examples: Zeta([2., 4.], 1.) == [1.645, 1.082]
