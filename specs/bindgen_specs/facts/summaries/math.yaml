# These summaries are model-written, and their category is model-labelled.
category: math
summaries:
  Abs: Gives each real element's distance from zero, dropping its sign.
  AccumulateNV2: Sums equally shaped tensors, adding each as it becomes ready so that a graph needs less memory.
  Acos: Gives the angle, from 0 to pi radians, whose cosine is each element.
  Acosh: Gives the inverse hyperbolic cosine of each element, which is NaN for real values below 1.
  Add: Adds two tensors element by element with broadcasting, and joins strings end to end.
  AddN: Sums a list of tensors that all have one shape, without broadcasting.
  AddV2: Adds two numeric tensors element by element, with broadcasting.
  All: Tells whether every value along the given axes of a boolean tensor is true.
  Angle: Gives the phase of each complex number, in radians from -pi to pi.
  Any: Tells whether at least one value along the given axes of a boolean tensor is true.
  ApproxTopK: Finds roughly the k largest or smallest values along an axis, trading recall for speed.
  ApproximateEqual: Tells for each pair of elements whether they differ by less than a tolerance.
  ArgMax: Finds the position of the greatest value along one axis.
  ArgMin: Finds the position of the least value along one axis.
  Asin: Gives the angle, from -pi/2 to pi/2 radians, whose sine is each element.
  Asinh: Gives the number whose hyperbolic sine is each element.
  Atan: Gives the angle, between -pi/2 and pi/2 radians, whose tangent is each element.
  Atan2: Gives the angle of each point (x, y), from -pi to pi radians, taking y first.
  Atanh: Gives the number whose hyperbolic tangent is each element, for values from -1 to 1.
  BesselI0: Evaluates the modified Bessel function of the first kind and order 0 at each element.
  BesselI0e: Evaluates the modified Bessel function I0 times exp(-abs(x)), which does not overflow.
  BesselI1: Evaluates the modified Bessel function of the first kind and order 1 at each element.
  BesselI1e: Evaluates the modified Bessel function I1 times exp(-abs(x)), which does not overflow.
  BesselJ0: Evaluates the Bessel function of the first kind and order 0 at each element.
  BesselJ1: Evaluates the Bessel function of the first kind and order 1 at each element.
  BesselK0: Evaluates the modified Bessel function of the second kind and order 0 at each element.
  BesselK0e: Evaluates the modified Bessel function K0 times exp(x), which does not underflow.
  BesselK1: Evaluates the modified Bessel function of the second kind and order 1 at each element.
  BesselK1e: Evaluates the modified Bessel function K1 times exp(x), which does not underflow.
  BesselY0: Evaluates the Bessel function of the second kind and order 0 at each element.
  BesselY1: Evaluates the Bessel function of the second kind and order 1 at each element.
  Betainc: Evaluates the distribution function of a beta distribution, also called the regularized incomplete beta function.
  Bincount: Tallies how often each integer from 0 up to a size occurs, or sums a weight for each occurrence.
  BitwiseAnd: Keeps the bits that are set in both integers of each pair, with broadcasting.
  BitwiseOr: Keeps the bits that are set in either integer of each pair, with broadcasting.
  BitwiseXor: Keeps the bits that are set in exactly one integer of each pair, with broadcasting.
  Bucketize: Replaces each value with the number of the interval that it falls in, given sorted boundaries.
  Cast: Converts each element to another dtype; floats become integers by dropping the fraction.
  Ceil: Rounds each element up to a whole number, keeping its float type.
  ClipByValue: Limits each element to the range between a lower and an upper bound.
  Complex: Builds complex numbers from a tensor of real parts and a tensor of imaginary parts.
  ComplexAbs: Gives the magnitude of each complex number as a real number.
  Conj: Flips the sign of the imaginary part of each complex number.
  Cos: Gives the cosine of each angle, which is in radians.
  Cosh: Gives the hyperbolic cosine of each element, the mean of exp(x) and exp(-x).
  Cross: Takes the vector product of each pair of 3-element vectors in the last axis.
  Cumprod: Gives the running product along an axis, optionally backwards or without the current element.
  Cumsum: Gives the running total along an axis, optionally backwards or without the current element.
  CumulativeLogsumexp: Gives the logarithm of the running total of exp(x) along an axis, without overflow.
  Dawsn: Evaluates Dawson's integral, exp(-x^2) times the integral of exp(t^2) from 0 to x.
  DenseBincount: Tallies the integers of a vector, or of each row of a matrix, into a fixed number of bins.
  Digamma: Gives the slope of the logarithm of the gamma function at each element.
  Div: Divides element by element with broadcasting; integer quotients are rounded toward zero.
  DivNoNan: Divides element by element, but gives 0 wherever the divisor is 0.
  Equal: Compares two tensors element by element, giving true where they match, with broadcasting.
  Erf: Evaluates the error function, which rises from -1 to 1, at each element.
  Erfc: Gives 1 minus the error function of each element, staying accurate for large values.
  Erfinv: Gives the number whose error function is each element, for values from -1 to 1.
  EuclideanNorm: Takes the square root of the sum of squared magnitudes along the given axes.
  Exp: Raises e to the power of each element.
  Expint: Evaluates the exponential integral Ei at each positive element.
  Expm1: Raises e to each element and subtracts 1, staying accurate near zero.
  Floor: Rounds each element down to a whole number, keeping its float type.
  FloorDiv: Divides element by element and rounds each quotient toward negative infinity.
  FloorMod: Gives the remainder of a division that rounds down, so it has the sign of the divisor.
  FresnelCos: Integrates cos(pi t^2 / 2) from 0 to each element.
  FresnelSin: Integrates sin(pi t^2 / 2) from 0 to each element.
  Greater: Tells where the first tensor exceeds the second, with broadcasting.
  GreaterEqual: Tells where the first tensor is at least as large as the second, with broadcasting.
  HistogramFixedWidth: Counts values into equally wide bins over a range; outliers go to the first or last bin.
  Igamma: Evaluates the distribution function of a gamma distribution, the lower regularized incomplete gamma function.
  IgammaGradA: Gives the derivative of `Igamma` with respect to its shape parameter.
  Igammac: Gives 1 minus `Igamma`, the upper tail of a gamma distribution.
  Imag: Extracts the imaginary component of each complex number as a real number.
  Inv: Divides 1 by each element, as `Reciprocal` does.
  InvGrad: Carries a gradient back through `Inv`, given that op's output.
  Invert: Turns every 0 bit of each integer into 1, and every 1 bit into 0.
  IsFinite: Tells which elements are neither infinite nor NaN.
  IsInf: Tells which elements are positive or negative infinity.
  IsNan: Tells which elements are NaN, the float value for an undefined result.
  IsotonicRegression: Fits the closest non-increasing sequence to each row, by least squares.
  KMC2ChainInitialization: Chooses the next cluster centre by a Markov chain over squared distances, for k-MC2 seeding.
  KmeansPlusPlusInitialization: Chooses starting centres for k-means at random, favouring points far from those already chosen.
  LeftShift: Moves the bits of each integer toward the high end, filling with zeros.
  Less: Tells where the first tensor is below the second, with broadcasting.
  LessEqual: Tells where the first tensor is at most the second, with broadcasting.
  Lgamma: Gives the natural logarithm of the gamma function's magnitude, which is log((x-1)!) for positive integers.
  LinSpace: Makes a vector of evenly spaced numbers that includes both the start and the stop.
  Log: Takes the base-e logarithm of each element; a negative real value gives NaN.
  Log1p: Adds 1 to each element and takes the base-e logarithm, staying accurate near zero.
  LogicalAnd: Tells where both boolean tensors are true, with broadcasting.
  LogicalNot: Turns each true into false, and each false into true.
  LogicalOr: Tells where at least one of two boolean tensors is true, with broadcasting.
  Max: Reduces a tensor to its greatest values along the given axes.
  Maximum: Picks the larger element of each pair, with broadcasting.
  Mean: Averages a tensor along the given axes; the average of integers is an integer.
  Min: Reduces a tensor to its least values along the given axes.
  Minimum: Picks the smaller element of each pair, with broadcasting.
  Mod: Gives the remainder of a division that rounds toward zero, so it has the sign of the dividend.
  Mul: Multiplies two tensors element by element, with broadcasting.
  MulNoNan: Multiplies element by element, but gives 0 wherever the second factor is 0, even beside NaN or infinity.
  Ndtri: Gives the quantile of the standard normal distribution for each probability.
  NearestNeighbors: Finds the k closest centres to each point, with their squared distances.
  Neg: Flips the sign of each element.
  NextAfter: Steps each float to its nearest neighbour in the direction of a second tensor.
  NotEqual: Compares two tensors element by element, giving true where they differ, with broadcasting.
  NthElement: Picks the value that would stand at position n if the last axis were sorted.
  Polygamma: Gives a derivative of the digamma function, whose order is the first input.
  PopulationCount: Counts the bits that are set in each integer.
  Pow: Raises each element of the first tensor to the matching element of the second, with broadcasting.
  Prod: Multiplies the elements of a tensor together along the given axes.
  Range: Makes a vector that counts from a start, in equal steps, up to but not including a limit.
  Real: Extracts the real component of each complex number.
  RealDiv: Divides element by element with broadcasting, keeping the fraction of float quotients.
  Reciprocal: Divides 1 by each element.
  ReciprocalGrad: Carries a gradient back through `Reciprocal`, given that op's output.
  RightShift: Moves the bits of each integer toward the low end, keeping the sign of signed types.
  Rint: Rounds each float to the nearest whole number, with ties going to the even one.
  Round: Rounds each element to the nearest whole number, with ties to even; integers pass unchanged.
  Rsqrt: Divides 1 by the square root of each element.
  RsqrtGrad: Carries a gradient back through `Rsqrt`, given that op's output.
  SegmentMax: Takes the greatest values of each run of rows that share a segment id; the ids must be sorted.
  SegmentMaxV2: Takes the greatest values of each run of rows that share a sorted segment id, into a given number of segments, under XLA.
  SegmentMean: Averages each run of rows that share a segment id; the ids must be sorted.
  SegmentMin: Takes the least values of each run of rows that share a segment id; the ids must be sorted.
  SegmentMinV2: Takes the least values of each run of rows that share a sorted segment id, into a given number of segments, under XLA.
  SegmentProd: Multiplies together each run of rows that share a segment id; the ids must be sorted.
  SegmentProdV2: Multiplies together each run of rows that share a sorted segment id, into a given number of segments, under XLA.
  SegmentSum: Adds up each run of rows that share a segment id; the ids must be sorted.
  SegmentSumV2: Adds up each run of rows that share a sorted segment id, into a given number of segments, under XLA.
  Select: Chooses from one of two equally shaped tensors by a mask; a vector mask chooses whole rows.
  SelectV2: Chooses each element from one of two tensors by a mask, broadcasting all three.
  Sigmoid: Squashes each element into the range 0 to 1 with the logistic function 1 / (1 + exp(-x)).
  SigmoidGrad: Carries a gradient back through `Sigmoid`, given that op's output.
  Sign: Gives -1, 0 or 1 for each real element, and a complex number divided by its magnitude.
  Sin: Gives the sine of each angle, which is in radians.
  Sinh: Gives the hyperbolic sine of each element, half of exp(x) minus exp(-x).
  Spence: Evaluates Spence's function, the dilogarithm of 1 - x, at each element.
  Sqrt: Takes the square root of each element; a negative real value gives NaN.
  SqrtGrad: Carries a gradient back through `Sqrt`, given that op's output.
  Square: Multiplies each element by itself.
  SquaredDifference: Subtracts two tensors and squares the magnitude of each difference, with broadcasting.
  Sub: Subtracts the second tensor from the first, element by element, with broadcasting.
  Sum: Adds up the elements of a tensor along the given axes.
  Tan: Gives the tangent of each angle, which is in radians.
  Tanh: Squashes each element into the range -1 to 1 with the hyperbolic tangent.
  TanhGrad: Carries a gradient back through `Tanh`, given that op's output.
  TopK: Picks the k greatest entries of the last axis and their positions, with k fixed in an attr.
  TopKV2: Picks the k greatest entries of the last axis and their positions, largest first.
  TruncateDiv: Divides element by element and drops the fraction of each quotient, as integer division in C does.
  TruncateMod: Gives the remainder that goes with `TruncateDiv`, which has the sign of the dividend.
  UnsortedSegmentMax: Takes the greatest values of the rows that share a segment id, with ids in any order and negative ones dropped.
  UnsortedSegmentMin: Takes the least values of the rows that share a segment id, with ids in any order and negative ones dropped.
  UnsortedSegmentProd: Multiplies together the rows that share a segment id, with ids in any order and negative ones dropped.
  UnsortedSegmentSum: Adds up the rows that share a segment id, with ids in any order and negative ones dropped.
  Xdivy: Divides x by y, but gives 0 wherever x is 0, even if y is 0 too.
  Xlog1py: Multiplies x by log(1 + y), but gives 0 wherever x is 0.
  Xlogy: Multiplies x by log(y), but gives 0 wherever x is 0, as an entropy needs.
  Zeta: Sums (q + n) to the power -x over all n from 0, which is Hurwitz's zeta function.
