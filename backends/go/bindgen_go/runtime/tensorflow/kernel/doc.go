// Package kernel runs Go code as the kernel of a TensorFlow op.
//
// With --kernels, bindgen writes package kernels, which has an interface and a Register function
// for each op. This package has what those take: [Tensor], [Context] and the options.
//
// A program that imports neither needs none of TensorFlow's functions for kernels.
package kernel
