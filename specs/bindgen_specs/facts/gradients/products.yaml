# Matrix products, Einsum and Fourier transforms.
format: 1
helpers:
  matmul_left(g, b, transpose_a, transpose_b): >-
    MatMul(conj(b), g, transpose_a=transpose_b, transpose_b=true) if transpose_a
    else MatMul(g, conj(b), transpose_b=not transpose_b)
  matmul_right(g, a, transpose_a, transpose_b): >-
    MatMul(g, conj(a), transpose_a=true, transpose_b=transpose_a) if transpose_b
    else MatMul(conj(a), g, transpose_a=not transpose_a)
  # Where oneDNN is on, V2 hands even the smallest product to other threads, which takes ten times
  # as long as computing it. V3 has only the plain kernel, which is the slower one for large inputs.
  batch_product(x, y, adj_x, adj_y): >-
    BatchMatMulV3(x, y, Tout=float, adj_x=adj_x, adj_y=adj_y)
    if dtype(x) == float and dtype(y) == float
      and are_small_matrices(dims(x)) and are_small_matrices(dims(y))
    else BatchMatMulV2(x, y, adj_x=adj_x, adj_y=adj_y)
  are_small_matrices(sizes): is_within(sizes, 8192) and false not in [it <= 64 for it in sizes[-2:]]
  batch_left(g, y, adj_x, adj_y): >-
    batch_product(y, g, adj_y, true) if adj_x else batch_product(g, y, false, not adj_y)
  batch_right(g, x, adj_x, adj_y): >-
    batch_product(g, x, true, adj_x) if adj_y else batch_product(x, g, not adj_x, false)

  # The gradient of the operand x, whose subscripts are `own`. `others` holds the other operand, if
  # there is one, and `sources` the subscripts of the result and of that operand.
  einsum_operand(g, x, own, others, sources): >-
    einsum_labelled(
      g, x, own, others, sources, letters_of(own), "..." if has_ellipsis(sources[0]) else "")
  # The broadcast axes are kept in front, where `unbroadcast` expects them.
  einsum_labelled(g, x, own, others, sources, letters, dots): >-
    einsum_placed(
      einsum_stretched(g, x, own, others, sources, letters, dots,
        [it for it in letters if it in split(join(sources), "")]),
      x, own, join([dots, *letters]), dots)
  # An axis that only x has was summed, so the gradient is the same all along it.
  einsum_stretched(g, x, own, others, sources, letters, dots, shared): >-
    einsum_of([g, *others], sources, join([dots, *letters])) if shared == letters
    else einsum_of(
      [einsum_of([g, *others], sources, join([dots, *shared])), OnesLike(x)],
      [join([dots, *shared]), own], join([dots, *letters]))
  einsum_placed(g, x, own, front, dots): >-
    g if dots == "" else unbroadcast(g, x) if own == front or not has_ellipsis(own)
    else einsum_of([unbroadcast(g, einsum_of([x], [own], front))], [front], own)
  einsum_of(xs, sources, target): >-
    Einsum(
      xs, equation=join([sources[0], *([",", sources[1]] if len(xs) == 2 else []), "->", target]))
  letters_of(subscripts): '[it for it in split(subscripts, "") if it != "."]'
  has_ellipsis(subscripts): '"." in split(subscripts, "")'

  last_sizes(x, count): cast_like(Prod(Shape(x, out_type=int64)[-count:], 0), x)
  padded_like(g, x): padded_to(g, ZerosLike(Shape(x)), Shape(x))
  # A real transform gives only the first half of the last axis.
  whole_spectrum(g, lengths): >-
    padded_to(g, ZerosLike(Shape(g)), ConcatV2([Shape(g)[:-1], lengths[-1:]], 0))
  real_signal(g, x, count): padded_like(Real(g * last_sizes(g, count), Tout=dtype(x)), x)
  # Each frequency but the first and the middle one also stands for its mirror image.
  half_spectrum(g, x, lengths): >-
    padded_like(
      g * cast_like(SelectV2(Range(0, Shape(g)[-1], 1) * 2 % lengths[-1] == 0, 1, 2), g)
        / cast_like(Prod(as_int64(lengths), 0), g), x)
overlay:
  MatMul:
    gradient:
      ignores: [grad_a, grad_b]
      a: matmul_left(grad.product, b, transpose_a, transpose_b)
      b: matmul_right(grad.product, a, transpose_a, transpose_b)
  SparseMatMul:
    gradient:
      ignores: [a_is_sparse, b_is_sparse]
      a: cast_like(matmul_left(grad.product, widened(b), transpose_a, transpose_b), a)
      b: cast_like(matmul_right(grad.product, widened(a), transpose_a, transpose_b), b)
  BatchMatMulV2: &batch_product
    gradient:
      ignores: [grad_x, grad_y]
      x: >-
        cast_like(
          unbroadcast(batch_left(grad.output, cast_like(y, grad.output), adj_x, adj_y), x), x)
      y: >-
        cast_like(
          unbroadcast(batch_right(grad.output, cast_like(x, grad.output), adj_x, adj_y), y), y)
  BatchMatMul: *batch_product
  BatchMatMulV3: *batch_product
  Einsum:
    gradient:
      let:
        result: split(equation, "->")[1]
        own: split(split(equation, "->")[0], ",")
      inputs: >-
        [einsum_operand(grad.output, inputs[0], own[0], inputs[1:], [result])] if N == 1 else
        [einsum_operand(grad.output, inputs[i], own[i], [conj(inputs[1 - i])], [result, own[1 - i]])
          for i in [0, 1]]
  XlaEinsum:
    gradient:
      let:
        result: split(equation, "->")[1]
        own: split(split(equation, "->")[0], ",")
      a: einsum_operand(grad.product, a, own[0], [conj(b)], [result, own[1]])
      b: einsum_operand(grad.product, b, own[1], [conj(a)], [result, own[0]])

  FFT: {gradient: {input: "IFFT(grad.output) * last_sizes(grad.output, 1)"}}
  FFT2D: {gradient: {input: "IFFT2D(grad.output) * last_sizes(grad.output, 2)"}}
  FFT3D: {gradient: {input: "IFFT3D(grad.output) * last_sizes(grad.output, 3)"}}
  IFFT: {gradient: {input: "FFT(grad.output) / last_sizes(grad.output, 1)"}}
  IFFT2D: {gradient: {input: "FFT2D(grad.output) / last_sizes(grad.output, 2)"}}
  IFFT3D: {gradient: {input: "FFT3D(grad.output) / last_sizes(grad.output, 3)"}}
  RFFT: {gradient: {input: "real_signal(IFFT(whole_spectrum(grad.output, fft_length)), input, 1)"}}
  RFFT2D:
    gradient:
      input: real_signal(IFFT2D(whole_spectrum(grad.output, fft_length)), input, 2)
  RFFT3D:
    gradient:
      input: real_signal(IFFT3D(whole_spectrum(grad.output, fft_length)), input, 3)
  IRFFT:
    gradient:
      input: half_spectrum(RFFT(grad.output, fft_length, Tcomplex=Tcomplex), input, fft_length)
  IRFFT2D:
    gradient:
      input: half_spectrum(RFFT2D(grad.output, fft_length, Tcomplex=Tcomplex), input, fft_length)
  IRFFT3D:
    gradient:
      input: half_spectrum(RFFT3D(grad.output, fft_length, Tcomplex=Tcomplex), input, fft_length)
