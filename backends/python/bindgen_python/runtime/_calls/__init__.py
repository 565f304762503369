"""The way from a wrapper to TensorFlow."""
