# These summaries are model-written, and their category is model-labelled.
category: risc
summaries:
  RiscAbs: Declares the magnitude of each element, in an experimental reduced op set that computes nothing yet.
  RiscAdd: Declares the sum of two tensors, without broadcasting, in an experimental reduced op set that computes nothing yet.
  RiscBinaryArithmetic: Declares an arithmetic operation, named in an attr, on two tensors, in an experimental reduced op set that computes nothing yet.
  RiscBinaryComparison: Declares a comparison, named in an attr, of two tensors, in an experimental reduced op set that computes nothing yet.
  RiscBitcast: Declares the reading of a tensor's bytes as another dtype, in an experimental reduced op set that computes nothing yet.
  RiscBroadcast: Declares the repeating of a tensor to a larger shape, in an experimental reduced op set that computes nothing yet.
  RiscCast: Declares the conversion of elements to another dtype, in an experimental reduced op set that computes nothing yet.
  RiscCeil: Declares the rounding up of each element, in an experimental reduced op set that computes nothing yet.
  RiscCholesky: Declares the triangular factor of positive-definite matrices, in an experimental reduced op set that computes nothing yet.
  RiscConcat: Declares the joining of tensors along an axis, in an experimental reduced op set that computes nothing yet.
  RiscCondition: Declares a choice between two functions, each with its own input, in an experimental reduced op set that computes nothing yet.
  RiscConv: Declares a 2-D convolution without padding, in an experimental reduced op set that computes nothing yet.
  RiscCos: Declares the cosine of each element, in an experimental reduced op set that computes nothing yet.
  RiscDiv: Declares the quotient of two tensors, in an experimental reduced op set that computes nothing yet.
  RiscDot: Declares the product of two matrices, in an experimental reduced op set that computes nothing yet.
  RiscExp: Declares the exponential of each element, in an experimental reduced op set that computes nothing yet.
  RiscFft: Declares a discrete Fourier transform, in an experimental reduced op set that computes nothing yet.
  RiscFloor: Declares the rounding down of each element, in an experimental reduced op set that computes nothing yet.
  RiscGather: Declares the picking of slices by index along an axis, in an experimental reduced op set that computes nothing yet.
  RiscImag: Declares the imaginary part of complex numbers, in an experimental reduced op set that computes nothing yet.
  RiscIsFinite: Declares a test for elements that are neither infinite nor NaN, in an experimental reduced op set that computes nothing yet.
  RiscLog: Declares the natural logarithm of each element, in an experimental reduced op set that computes nothing yet.
  RiscLogicalAnd: Declares a test for where two booleans are both true, in an experimental reduced op set that computes nothing yet.
  RiscLogicalNot: Declares the opposite of each boolean, in an experimental reduced op set that computes nothing yet.
  RiscLogicalOr: Declares a test for where either of two booleans is true, in an experimental reduced op set that computes nothing yet.
  RiscMax: Declares the larger element of each pair, in an experimental reduced op set that computes nothing yet.
  RiscMin: Declares the smaller element of each pair, in an experimental reduced op set that computes nothing yet.
  RiscMul: Declares the product of two tensors, element by element, in an experimental reduced op set that computes nothing yet.
  RiscNeg: Declares the flipping of each sign, in an experimental reduced op set that computes nothing yet.
  RiscPad: Declares the surrounding of a tensor with a constant, in an experimental reduced op set that computes nothing yet.
  RiscPool: Declares the mean or maximum of sliding windows, in an experimental reduced op set that computes nothing yet.
  RiscPow: Declares the raising of elements to powers, in an experimental reduced op set that computes nothing yet.
  RiscRandomUniform: Declares a tensor of evenly drawn random floats, in an experimental reduced op set that computes nothing yet.
  RiscReal: Declares the real part of complex numbers, in an experimental reduced op set that computes nothing yet.
  RiscReduce: Declares a sum or mean along axes, in an experimental reduced op set that computes nothing yet.
  RiscRem: Declares the remainder of a division, in an experimental reduced op set that computes nothing yet.
  RiscReshape: Declares a new shape for the same elements, in an experimental reduced op set that computes nothing yet.
  RiscReverse: Declares the flipping of a tensor along axes, in an experimental reduced op set that computes nothing yet.
  RiscScatter: Declares the placing of values at coordinates in a new tensor, in an experimental reduced op set that computes nothing yet.
  RiscShape: Declares the sizes of a tensor's axes, in an experimental reduced op set that computes nothing yet.
  RiscSign: Declares the sign of each element, in an experimental reduced op set that computes nothing yet.
  RiscSlice: Declares a box cut out of a tensor, in an experimental reduced op set that computes nothing yet.
  RiscSort: Declares the ordering of values along an axis, in an experimental reduced op set that computes nothing yet.
  RiscSqueeze: Declares the dropping of axes of length 1, in an experimental reduced op set that computes nothing yet.
  RiscSub: Declares the difference of two tensors, in an experimental reduced op set that computes nothing yet.
  RiscTranspose: Declares the reordering of a tensor's axes, in an experimental reduced op set that computes nothing yet.
  RiscTriangularSolve: Declares the solution of triangular linear systems, in an experimental reduced op set that computes nothing yet.
  RiscUnary: Declares a function of each element, named in an attr, in an experimental reduced op set that computes nothing yet.
  RiscWhile: Declares a loop over a condition and a body, in an experimental reduced op set that computes nothing yet.
