# What inputs must satisfy for a kernel not to end the process. docs/facts.md describes the key.
format: 1
helpers:
  shapes_are_known(xs): false not in [dims(x) is not none and -1 not in dims(x) for x in xs]
  rank(x): len(dims(x)) if eager else Rank(x)
  size(x): product(dims(x)) if eager else Size(x)
  # A graph computes all conditions at once, so this gives -1 where the rank is too low.
  dim(x, i): dims(x)[i] if eager else ConcatV2([Shape(x), Fill([i + 1], -1)], 0)[i]
overlay:
  LSTMBlockCell:
    requires:
      - rank(x) == 2 and rank(cs_prev) == 2 and rank(h_prev) == 2 and rank(w) == 2
      - rank(wci) == 1 and rank(wcf) == 1 and rank(wco) == 1 and rank(b) == 1
