"""Generates SDKs and docs from TensorFlow's op definitions."""

__version__ = "0.2.0"

# `typing` alone would double the time that `bindgen --help` takes, so names load on first use.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from bindgen.api import check, generate, load
    from bindgen.diagnostics import BindgenError, Diagnostic
    from bindgen.model.ops import Model
    from bindgen.output.report import Report
else:

    def __getattr__(name: str) -> object:
        from importlib import import_module

        if name not in __all__:
            raise AttributeError(f"module 'bindgen' has no attribute {name!r}")
        return getattr(
            import_module("bindgen.model.ops" if name == "Model" else "bindgen.api"), name
        )

    def __dir__() -> list[str]:
        return __all__


__all__ = ["BindgenError", "Diagnostic", "Model", "Report", "check", "generate", "load"]
