"""Gradients, variables, and functions that can be differentiated."""
