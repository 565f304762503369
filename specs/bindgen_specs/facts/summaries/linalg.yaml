# These summaries are model-written, and their category is model-labelled.
category: linalg
summaries:
  BandedTriangularSolve: Solves triangular linear systems whose matrices are stored as just their nonzero diagonals.
  BatchCholesky: Factors stacks of positive-definite matrices into triangles, which `Cholesky` now does itself.
  BatchCholeskyGrad: Carries a gradient back through the Cholesky factors of a stack of matrices.
  BatchMatMul: Multiplies matching matrices of two stacks, whose batch axes must be equal.
  BatchMatMulV2: Multiplies matching matrices of two stacks, broadcasting their batch axes.
  BatchMatMulV3: Multiplies stacks of matrices with broadcasting, where the inputs and the result may differ in dtype.
  BatchMatrixBandPart: Zeroes all but a band of diagonals in a stack of matrices, which `MatrixBandPart` now does itself.
  BatchMatrixDeterminant: Reduces a stack of matrices to determinants, which `MatrixDeterminant` now does itself.
  BatchMatrixDiag: Turns a stack of vectors into diagonal matrices, which `MatrixDiag` now does itself.
  BatchMatrixDiagPart: Reads the diagonals of a stack of matrices, which `MatrixDiagPart` now does itself.
  BatchMatrixInverse: Inverts a stack of square matrices, which `MatrixInverse` now does itself.
  BatchMatrixSetDiag: Replaces the diagonals of a stack of matrices, which `MatrixSetDiag` now does itself.
  BatchMatrixSolve: Solves a stack of square linear systems, which `MatrixSolve` now does itself.
  BatchMatrixSolveLs: Solves a stack of least-squares problems, which `MatrixSolveLs` now does itself.
  BatchMatrixTriangularSolve: Solves a stack of triangular systems, which `MatrixTriangularSolve` now does itself.
  BatchSelfAdjointEig: Finds the eigenvalues and eigenvectors of a stack of Hermitian matrices, packed into one tensor.
  BatchSelfAdjointEigV2: Finds the eigenvalues of a stack of Hermitian matrices, which `SelfAdjointEigV2` now does itself.
  BatchSvd: Finds the singular values of a stack of matrices, which `Svd` now does itself.
  Cholesky: Factors each symmetric positive-definite matrix into a lower triangle times its own transpose.
  CholeskyGrad: Carries a gradient back through `Cholesky`, given the triangular factor.
  Eig: Finds the complex eigenvalues, and optionally the right eigenvectors, of general square matrices.
  Einsum: Multiplies and sums one or two tensors over axes that an equation names, such as ij,jk->ik.
  LogMatrixDeterminant: Gives each determinant as a sign and a logarithm of its magnitude, which avoids overflow.
  Lu: Factors each square matrix into lower and upper triangles, packed together, and a row permutation.
  MatMul: Takes the matrix product of two 2-D tensors, either of which may be transposed first.
  MatrixBandPart: Zeroes all of each matrix but a number of diagonals below and above the main one.
  MatrixDeterminant: Reduces each square matrix in the last two axes to its determinant.
  MatrixDiag: Turns each vector in the last axis into a square matrix with those values on its diagonal.
  MatrixDiagPart: Reads the main diagonal of each matrix in the last two axes.
  MatrixDiagPartV2: Reads one diagonal or a band of them from each matrix, padding the short ones on the right.
  MatrixDiagPartV3: Reads one diagonal or a band of them from each matrix, with a choice of how short ones align.
  MatrixDiagV2: Builds matrices from one diagonal or a left-aligned band of them, filling the rest with a value.
  MatrixDiagV3: Builds matrices from one diagonal or a band of them, with a choice of how short ones align.
  MatrixExponential: Raises e to the power of each square matrix, as the sum of its power series.
  MatrixInverse: Finds the matrix that undoes each square matrix, and fails if it detects a singular one.
  MatrixLogarithm: Finds the matrix whose exponential is each complex square matrix.
  MatrixSetDiag: Gives a copy of each matrix with new values on its main diagonal.
  MatrixSetDiagV2: Gives a copy of each matrix with new values on one diagonal or a left-aligned band of them.
  MatrixSetDiagV3: Gives a copy of each matrix with new values on a band of diagonals, with a choice of alignment.
  MatrixSolve: Finds X in A X = B for each square matrix A.
  MatrixSolveLs: Finds the X that brings A X closest to B for matrices of any shape, with optional L2 regularization.
  MatrixSquareRoot: Finds the principal matrix that, multiplied by itself, gives each square matrix.
  MatrixTriangularSolve: Finds X in A X = B by substitution, reading only the lower or upper triangle of A.
  Qr: Factors each matrix into one with orthonormal columns times an upper triangle.
  SelfAdjointEig: Finds the eigenvalues and eigenvectors of Hermitian matrices, packed into one tensor.
  SelfAdjointEigV2: Finds the eigenvalues, in rising order, and optionally the eigenvectors of symmetric or Hermitian matrices.
  Svd: Factors each matrix into singular values, largest first, and optionally its left and right singular vectors.
  TridiagonalMatMul: Multiplies a matrix that is given as its three central diagonals by a dense matrix.
  TridiagonalSolve: Finds X in A X = B, where A is given as its three central diagonals.
