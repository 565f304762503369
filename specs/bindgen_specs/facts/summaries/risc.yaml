# These summaries are model-written, and their category is model-labelled.
category: risc
summaries:
  RiscAbs: Declares the magnitude of each element, in an experimental reduced op set that has no kernels.
  RiscAdd: Declares the sum of two tensors, without broadcasting, in an experimental reduced op set that has no kernels.
  RiscBinaryArithmetic: Declares an arithmetic operation, named in an attr, on two tensors, in an experimental reduced op set that has no kernels.
  RiscBinaryComparison: Declares a comparison, named in an attr, of two tensors, in an experimental reduced op set that has no kernels.
  RiscBitcast: Declares the reading of a tensor's bytes as another dtype, in an experimental reduced op set that has no kernels.
  RiscBroadcast: Declares the repeating of a tensor to a larger shape, in an experimental reduced op set that has no kernels.
  RiscCast: Declares the conversion of elements to another dtype, in an experimental reduced op set that has no kernels.
  RiscCeil: Declares the rounding up of each element, in an experimental reduced op set that has no kernels.
  RiscCholesky: Declares the triangular factor of positive-definite matrices, in an experimental reduced op set that has no kernels.
  RiscConcat: Declares the joining of tensors along an axis, in an experimental reduced op set that has no kernels.
  RiscCondition: Declares a choice between two functions, each with its own input, in an experimental reduced op set that has no kernels.
  RiscConv: Declares a 2-D convolution without padding, in an experimental reduced op set that has no kernels.
  RiscCos: Declares the cosine of each element, in an experimental reduced op set that has no kernels.
  RiscDiv: Declares the quotient of two tensors, in an experimental reduced op set that has no kernels.
  RiscDot: Declares the product of two matrices, in an experimental reduced op set that has no kernels.
  RiscExp: Declares the exponential of each element, in an experimental reduced op set that has no kernels.
  RiscFft: Declares a discrete Fourier transform, in an experimental reduced op set that has no kernels.
  RiscFloor: Declares the rounding down of each element, in an experimental reduced op set that has no kernels.
  RiscGather: Declares the picking of slices by index along an axis, in an experimental reduced op set that has no kernels.
  RiscImag: Declares the imaginary part of complex numbers, in an experimental reduced op set that has no kernels.
  RiscIsFinite: Declares a test for elements that are neither infinite nor NaN, in an experimental reduced op set that has no kernels.
  RiscLog: Declares the natural logarithm of each element, in an experimental reduced op set that has no kernels.
  RiscLogicalAnd: Declares a test for where two booleans are both true, in an experimental reduced op set that has no kernels.
  RiscLogicalNot: Declares the opposite of each boolean, in an experimental reduced op set that has no kernels.
  RiscLogicalOr: Declares a test for where either of two booleans is true, in an experimental reduced op set that has no kernels.
  RiscMax: Declares the larger element of each pair, in an experimental reduced op set that has no kernels.
  RiscMin: Declares the smaller element of each pair, in an experimental reduced op set that has no kernels.
  RiscMul: Declares the product of two tensors, element by element, in an experimental reduced op set that has no kernels.
  RiscNeg: Declares the flipping of each sign, in an experimental reduced op set that has no kernels.
  RiscPad: Declares the surrounding of a tensor with a constant, in an experimental reduced op set that has no kernels.
  RiscPool: Declares the mean or maximum of sliding windows, in an experimental reduced op set that has no kernels.
  RiscPow: Declares the raising of elements to powers, in an experimental reduced op set that has no kernels.
  RiscRandomUniform: Declares a tensor of evenly drawn random floats, in an experimental reduced op set that has no kernels.
  RiscReal: Declares the real part of complex numbers, in an experimental reduced op set that has no kernels.
  RiscReduce: Declares a sum or mean along axes, in an experimental reduced op set that has no kernels.
  RiscRem: Declares the remainder of a division, in an experimental reduced op set that has no kernels.
  RiscReshape: Declares a new shape for the same elements, in an experimental reduced op set that has no kernels.
  RiscReverse: Declares the flipping of a tensor along axes, in an experimental reduced op set that has no kernels.
  RiscScatter: Declares the placing of values at coordinates in a new tensor, in an experimental reduced op set that has no kernels.
  RiscShape: Declares the sizes of a tensor's axes, in an experimental reduced op set that has no kernels.
  RiscSign: Declares the sign of each element, in an experimental reduced op set that has no kernels.
  RiscSlice: Declares a box cut out of a tensor, in an experimental reduced op set that has no kernels.
  RiscSort: Declares the ordering of values along an axis, in an experimental reduced op set that has no kernels.
  RiscSqueeze: Declares the dropping of axes of length 1, in an experimental reduced op set that has no kernels.
  RiscSub: Declares the difference of two tensors, in an experimental reduced op set that has no kernels.
  RiscTranspose: Declares the reordering of a tensor's axes, in an experimental reduced op set that has no kernels.
  RiscTriangularSolve: Declares the solution of triangular linear systems, in an experimental reduced op set that has no kernels.
  RiscUnary: Declares a function of each element, named in an attr, in an experimental reduced op set that has no kernels.
  RiscWhile: Declares a loop over a condition and a body, in an experimental reduced op set that has no kernels.
