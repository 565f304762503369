// Package tensorflow holds tensors, graphs, sessions and eager contexts over TensorFlow's C API.
//
// Package op adds operations to a graph, and package eager runs them at once. A [Tape] records
// eager ops for their gradients.
//
// The C library is opened on first use: the one that the process has loaded already, or else the
// path in the environment variable TENSORFLOW_LIBRARY, or else the system's libtensorflow.
//
// The garbage collector frees whatever is dropped. Close frees it sooner, and any later use fails
// with [ErrClosed].
package tensorflow
