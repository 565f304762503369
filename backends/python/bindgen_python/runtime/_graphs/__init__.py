"""Graphs, traced functions and sessions."""
