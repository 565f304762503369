overlay:
  Cumsum:
    attrs: {reverse: {default: true}}
  StringJoin:
    attrs: {separator: {default: "\"\\\né*/"}}
  Sub:
    arg_order: [y, x]
  Unpack:
    attrs: {num: {default: 3}}
  Neg:
    deprecated: Say "no" to é.
  Sum:
    endpoints: [Sum, ReduceSum, totals.All]
