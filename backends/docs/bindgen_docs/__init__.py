"""The `docs` target: a reference of the ops, as a static site or as Markdown."""

from bindgen_docs.backend import DocsBackend

__all__ = ["DocsBackend"]
