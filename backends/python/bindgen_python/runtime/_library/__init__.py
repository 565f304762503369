"""TensorFlow's C library: loading it, calling it, and its messages."""
