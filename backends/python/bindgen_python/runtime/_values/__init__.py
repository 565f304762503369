"""Dtypes, tensors, attrs, and their conversion from Python's values."""
