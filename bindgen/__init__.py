"""Generates SDKs from TensorFlow op definitions."""

__version__ = "0.1.0"
