"""Protobuf text, YAML and literals, read with their locations."""
