# What every walk over a tape or graph needs. A sparse gradient holds some rows of a dense one.
format: 1
helpers:
  dense(g): >-
    sums_by(parts(g)[0], parts(g)[1], parts(g)[2][0]) if is_sparse(g) else g
  dense_or_zeros(g, y): ZerosLike(y) if g is none else dense(g)
  add_gradients(a, b): >-
    sparse(
      ConcatV2([parts(a)[0], parts(b)[0]], 0),
      ConcatV2([Cast(parts(a)[1], DstT=int64), Cast(parts(b)[1], DstT=int64)], 0),
      parts(a)[2])
    if is_sparse(a) and is_sparse(b) else AddN([dense(a), dense(b)])
