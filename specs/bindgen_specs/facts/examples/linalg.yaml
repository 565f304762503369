# The calls are model-written. The results come from TensorFlow, to four digits.
overlay:
  BandedTriangularSolve:
    examples: BandedTriangularSolve([[2., 3.], [0., 1.]], [[2.], [7.]]) == [[1.], [2.]]
  BatchMatMul:
    examples: |
      BatchMatMul([[[1., 2.]], [[3., 4.]]], [[[1.], [1.]], [[2.], [2.]]]) == [[[3.]], [[14.]]]
  BatchMatMulV2:
    examples: BatchMatMulV2([[[1., 2.]], [[3., 4.]]], [[10.], [1.]]) == [[[12.]], [[34.]]]
  BatchMatMulV3:
    examples: |
      BatchMatMulV3([[[1., 2.]], [[3., 4.]]], [[10.], [1.]], Tout=float) == [[[12.]], [[34.]]]
  Cholesky:
    examples: Cholesky([[4., 2.], [2., 10.]]) == [[2., 0.], [1., 3.]]
  Eig:
    examples: Eig([[2., 1.], [0., 3.]], Tout=complex64, compute_v=false).e == [2+0j, 3+0j]
  Einsum:
    examples: Einsum([[[1., 2.], [3., 4.]], [10., 1.]], equation="ij,j->i") == [12., 34.]
  LogMatrixDeterminant:
    examples: LogMatrixDeterminant([[1., 2.], [3., 4.]]) == (-1., 0.6931)
  Lu:
    examples: Lu([[1., 2.], [4., 4.]]) == ([[4., 4.], [0.25, 1.]], [1, 0])
  MatMul:
    examples:
      - MatMul([[1., 2.], [3., 4.]], [[5., 6.], [7., 8.]]) == [[19., 22.], [43., 50.]]
      - MatMul([[1., 2.]], [[3., 4.]], transpose_b=true) == [[11.]]
  MatrixBandPart:
    examples: |
      MatrixBandPart([[1, 2, 3], [4, 5, 6], [7, 8, 9]], int64(-1), int64(0))
        == [[1, 0, 0], [4, 5, 0], [7, 8, 9]]
  MatrixDeterminant:
    examples: MatrixDeterminant([[1., 2.], [3., 4.]]) == -2.
  MatrixDiag:
    examples: MatrixDiag([1., 2.]) == [[1., 0.], [0., 2.]]
  MatrixDiagPart:
    examples: MatrixDiagPart([[1., 2.], [3., 4.]]) == [1., 4.]
  MatrixDiagPartV2:
    examples: MatrixDiagPartV2([[1, 2, 3], [4, 5, 6], [7, 8, 9]], 1, 0) == [2, 6]
  MatrixDiagPartV3:
    examples: MatrixDiagPartV3([[1, 2, 3], [4, 5, 6], [7, 8, 9]], 1, 0) == [2, 6]
  MatrixDiagV2:
    examples: MatrixDiagV2([1., 2.], 1, 3, 3, 0.) == [[0., 1., 0.], [0., 0., 2.], [0., 0., 0.]]
  MatrixDiagV3:
    examples: MatrixDiagV3([1., 2.], 1, 3, 3, 0.) == [[0., 1., 0.], [0., 0., 2.], [0., 0., 0.]]
  MatrixInverse:
    examples: MatrixInverse([[1., 2.], [3., 4.]]) == [[-2., 1.], [1.5, -0.5]]
  MatrixSetDiag:
    examples: MatrixSetDiag([[1., 2.], [3., 4.]], [8., 9.]) == [[8., 2.], [3., 9.]]
  MatrixSetDiagV2:
    examples: MatrixSetDiagV2([[1., 2.], [3., 4.]], [9.], 1) == [[1., 9.], [3., 4.]]
  MatrixSetDiagV3:
    examples: MatrixSetDiagV3([[1., 2.], [3., 4.]], [9.], 1) == [[1., 9.], [3., 4.]]
  MatrixSolve:
    examples: MatrixSolve([[2., 1.], [1., 3.]], [[5.], [10.]]) == [[1.], [3.]]
  MatrixSolveLs:
    examples: MatrixSolveLs([[1., 0.], [1., 1.], [1., 2.]], [[1.], [3.], [5.]], 0.) == [[1.], [2.]]
  MatrixSquareRoot:
    examples: MatrixSquareRoot([[4., 5.], [0., 9.]]) == [[2., 1.], [0., 3.]]
  MatrixTriangularSolve:
    examples: MatrixTriangularSolve([[2., 0.], [1., 3.]], [[2.], [7.]]) == [[1.], [2.]]
  Qr:
    examples: Qr([[3., 1.], [4., 2.]]) == ([[-0.6, -0.8], [-0.8, 0.6]], [[-5., -2.2], [0., 0.4]])
  SelfAdjointEigV2:
    examples: SelfAdjointEigV2([[2., 1.], [1., 2.]], compute_v=false).e == [1., 3.]
  Svd:
    examples: Svd([[3., 0.], [4., 5.]], compute_uv=false).s == [6.708, 2.236]
  TridiagonalMatMul:
    examples: TridiagonalMatMul([[1., 0.]], [[2., 3.]], [[0., 1.]], [[1.], [2.]]) == [[4.], [7.]]
  TridiagonalSolve:
    examples: TridiagonalSolve([[1., 0.], [2., 3.], [0., 1.]], [[4.], [7.]]) == [[1.], [2.]]
