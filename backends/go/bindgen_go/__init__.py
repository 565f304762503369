"""The Go backend: graph and eager wrappers on a cgo runtime."""

from bindgen_go.backend import GoBackend

__all__ = ["GoBackend"]
