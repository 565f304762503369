"""What wrappers need to run on TensorFlow's own Python package."""
