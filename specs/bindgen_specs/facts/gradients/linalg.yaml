# Decompositions and solvers. Every formula holds for a batch of matrices.
format: 1
helpers:
  swap_last(rank): ConcatV2([Range(0, rank - 2, 1), [rank - 1, rank - 2]], 0)
  transposed(a): Transpose(a, swap_last(Rank(a)))
  adjoint_of(a): conj(transposed(a))
  adjoint_times(a, b): BatchMatMulV2(a, b, adj_x=true)
  times_adjoint(a, b): BatchMatMulV2(a, b, adj_y=true)
  as_matrix(v): ExpandDims(ExpandDims(v, -1), -1)
  row_of(v): ExpandDims(v, -2)
  lower_part(a): MatrixBandPart(a, -1, 0)
  diagonal_part(a): MatrixBandPart(a, 0, 0)
  skew(a): a - adjoint_of(a)
  # Of a + adjoint(a), the lower triangle, with the diagonal counted once.
  folded(a): lower_part(a + adjoint_of(a)) - without_imaginary(diagonal_part(a))
  gaps(v): row_of(v) - ExpandDims(v, -1)
  row_count(a): Shape(a)[-2]
  column_count(a): Shape(a)[-1]
  corner(a, height, width): >-
    StridedSlice(a, [0, 0, 0], [0, height, width], [1, 1, 1], ellipsis_mask=1)
  columns_from(a, first): StridedSlice(a, [0, first], [0, 0], [1, 1], ellipsis_mask=1, end_mask=2)
  rows_from(a, first): >-
    StridedSlice(a, [0, first, 0], [0, 0, 0], [1, 1, 1], ellipsis_mask=1, end_mask=6)
  # Moves the rows by one, and fills with zeros.
  rows_up(a): padded_like(rows_from(a, 1), a)
  rows_down(a): ReverseV2(rows_up(ReverseV2(a, [-2])), [-2])
  row_products(a, b): Sum(a * conj(b), -1)
  # The gradient of a matrix, from that of the right-hand side and the solution.
  of_solved(of_rhs, solution, adjoint): >-
    -(times_adjoint(solution, of_rhs) if adjoint else times_adjoint(of_rhs, solution))
  # Solves with the Gram matrix of the first `count` columns of a. Other rows of the result are 0.
  gram_solve(a, b, count, ridge): padded_like(
    ridge_solve(corner(a, row_count(a), count), corner(b, count, column_count(b)), ridge), b)
  ridge_solve(a, b, ridge): >-
    MatrixSolve(adjoint_times(a, a) + MatrixDiag(Fill([column_count(a)], cast_like(ridge, a))), b)
  # The gradient of the first `count` columns. Those after them are an arbitrary basis.
  leading_columns(g, count): >-
    refused_if(columns_from(g, count) != 0, corner(g, row_count(g), count),
      "the columns that full_matrices adds have no gradient")
  # The part of g outside the span of the orthonormal columns of u.
  outside_of(u, g): g - u @ adjoint_times(u, g)
overlay:
  MatrixInverse:
    gradient:
      input: >-
        -(times_adjoint(output, grad.output) @ output if adjoint
          else times_adjoint(adjoint_times(output, grad.output), output))
  MatrixDeterminant:
    gradient:
      input: as_matrix(grad.output * conj(output)) * MatrixInverse(input, adjoint=true)
  LogMatrixDeterminant:
    gradient:
      let: {turn: grad.sign * conj(sign)}
      input: >-
        as_matrix(without_imaginary(grad.log_abs_determinant) + (turn - without_imaginary(turn)))
          * MatrixInverse(input, adjoint=true)
  MatrixSquareRoot:
    gradient:
      # The root of [[A, G], [0, A]] holds in its upper right corner the derivative at A along G.
      let:
        a: adjoint_of(input)
        root: >-
          MatrixSquareRoot(
            ConcatV2([ConcatV2([a, grad.output], -1), ConcatV2([ZerosLike(a), a], -1)], -2))
      input: columns_from(corner(root, row_count(a), column_count(root)), row_count(a))

  MatrixSolve:
    gradient:
      let:
        of_rhs: MatrixSolve(matrix, grad.output, adjoint=not adjoint)
      matrix: of_solved(of_rhs, output, adjoint)
      rhs: of_rhs
  MatrixTriangularSolve:
    gradient:
      let:
        of_rhs: MatrixTriangularSolve(matrix, grad.output, lower=lower, adjoint=not adjoint)
      matrix: >-
        unbroadcast(MatrixBandPart(of_solved(of_rhs, output, adjoint), -1 if lower else 0,
          0 if lower else -1), matrix)
      rhs: unbroadcast(of_rhs, rhs)
  BandedTriangularSolve:
    gradient:
      let:
        of_rhs: BandedTriangularSolve(matrix, grad.output, lower=lower, adjoint=not adjoint)
        reach: row_count(matrix) - 1
        bands: >-
          diagonals_of(of_solved(of_rhs, output, adjoint),
            Pack([-reach, 0]) if lower else Pack([0, reach]), "LEFT_RIGHT")
      matrix: >-
        unbroadcast(Reshape(bands, ConcatV2([Shape(output)[:-2], Shape(matrix)[-2:]], 0)), matrix)
      rhs: unbroadcast(of_rhs, rhs)
  MatrixSolveLs:
    gradient:
      # `tall` solves with the Gram matrix of the columns, and `wide` with that of the rows. The
      # fast kernel uses only the smaller of the two.
      let:
        g: grad.output
        turned: adjoint_of(matrix)
        of_rhs: MatrixSolveLs(turned, g, l2_regularizer, fast=fast)
        is_tall: as_int32(row_count(matrix) >= column_count(matrix))
        tall: >-
          gram_solve(matrix, g, is_tall * column_count(matrix), l2_regularizer) if fast
          else MatrixSolveLs(matrix, of_rhs, l2_regularizer, fast=false)
        wide: >-
          gram_solve(turned, rhs, (1 - is_tall) * row_count(matrix), l2_regularizer) if fast
          else MatrixSolveLs(turned, output, l2_regularizer, fast=false)
      matrix: >-
        times_adjoint(rhs - matrix @ output, tall) + times_adjoint(wide, g - turned @ of_rhs)
          - times_adjoint(of_rhs, output)
      rhs: of_rhs
      l2_regularizer: >-
        -cast_like(total(conj(tall) * output) + total(conj(of_rhs) * wide), l2_regularizer) if fast
        else none
  TridiagonalMatMul:
    gradient:
      superdiag: row_of(row_products(grad.output, rows_up(rhs)))
      maindiag: row_of(row_products(grad.output, rhs))
      subdiag: row_of(row_products(grad.output, rows_down(rhs)))
      rhs: >-
        rows_down(adjoint_of(superdiag) * grad.output) + adjoint_of(maindiag) * grad.output
          + rows_up(adjoint_of(subdiag) * grad.output)
  TridiagonalSolve:
    gradient:
      let:
        bands: Split(-1, adjoint_of(diagonals), num_split=3)
        of_rhs: >-
          TridiagonalSolve(
            transposed(ConcatV2([rows_up(bands[2]), bands[1], rows_down(bands[0])], -1)),
              grad.output, **attrs)
      diagonals: >-
        -Pack([row_products(of_rhs, it) for it in [rows_up(output), output, rows_down(output)]],
          axis=-2)
      rhs: of_rhs

  # The input counts as Hermitian, so both of its triangles share the gradient.
  Cholesky:
    gradient:
      let:
        inner: lower_part(adjoint_times(output, grad.output))
        left: MatrixTriangularSolve(output, inner - 0.5 * diagonal_part(inner), adjoint=true)
        both: MatrixTriangularSolve(output, adjoint_of(left), adjoint=true)
      input: 0.5 * (both + adjoint_of(both))
  Qr:
    gradient:
      # The first k columns of the input decide q. Any others only add columns to r.
      let:
        k: Minimum(row_count(input), column_count(input))
        basis: corner(q, row_count(q), k)
        square: corner(r, k, k)
        of_r: corner(grad.r, k, column_count(r))
        of_rest: columns_from(of_r, k)
        of_q: >-
          (leading_columns(grad.q, k) if full_matrices else grad.q)
            + times_adjoint(columns_from(input, k), of_rest)
        mixed: lower_part(times_adjoint(square, corner(of_r, k, k)) - adjoint_times(of_q, basis))
        inner: of_q + basis @ (mixed + adjoint_of(mixed) - without_imaginary(diagonal_part(mixed)))
        solved: MatrixTriangularSolve(widened(square), adjoint_of(widened(inner)), lower=false)
      input: ConcatV2([cast_like(adjoint_of(solved), input), basis @ of_rest], -1)
  # Vectors are defined only up to a phase, so the function of them must not depend on that.
  Svd:
    gradient:
      let:
        k: Shape(s)[-1]
        vectors: none if compute_uv else Svd(input)
        left: corner(u, row_count(u), k) if compute_uv else vectors.u
        right: corner(v, row_count(v), k) if compute_uv else vectors.v
        of_values: times_adjoint(left * row_of(without_imaginary(grad.s)), right)
        of_u: none if not compute_uv else leading_columns(grad.u, k) if full_matrices else grad.u
        of_v: none if not compute_uv else leading_columns(grad.v, k) if full_matrices else grad.v
        turn_u: skew(adjoint_times(left, of_u)) if compute_uv else none
        turn_v: skew(adjoint_times(right, of_v)) if compute_uv else none
      input: >-
        of_values if not compute_uv else of_values
        + times_adjoint(
            left @ (DivNoNan(turn_u * row_of(s) + ExpandDims(s, -1) * turn_v, gaps(Square(s)))
              - DivNoNan(diagonal_part(turn_v), 2 * row_of(s)))
            + DivNoNan(outside_of(left, of_u), row_of(s)), right)
        + times_adjoint(left, DivNoNan(outside_of(right, of_v), row_of(s)))
  # The kernel reads only the lower triangle.
  SelfAdjointEigV2:
    gradient:
      let:
        vectors: v if compute_v else SelfAdjointEigV2(input).v
        inner: >-
          MatrixDiag(grad.e) + DivNoNan(adjoint_times(v, grad.v), gaps(e)) if compute_v
          else MatrixDiag(grad.e)
      input: folded(times_adjoint(vectors @ inner, vectors))
  Eig:
    gradient:
      let:
        turned: adjoint_of(v if compute_v else Eig(input, Tout=Tout).v)
        turn: turned @ grad.v if compute_v else none
        inner: >-
          MatrixDiag(grad.e)
            + DivNoNan(turn - turned @ v @ without_imaginary(diagonal_part(turn)), conj(gaps(e)))
          if compute_v else MatrixDiag(grad.e)
      input: cast_like(MatrixSolve(turned, inner @ turned), input)
