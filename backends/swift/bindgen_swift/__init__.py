"""The Swift backend of bindgen."""

from bindgen_swift.backend import SwiftBackend

__all__ = ["SwiftBackend"]
