"""Writes a target's files, and records which are bindgen's."""
