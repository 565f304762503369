"""The plug-in surface: all that a backend may import from bindgen."""

from bindgen.emit.c_api import (
    MISSING_LIBRARY_HINT,
    CFunction,
    CShim,
    c_functions,
    c_shim,
    c_types,
)
from bindgen.emit.casing import camel, pascal, snake, upper_snake, words
from bindgen.emit.doctext import Doc, clean, describe, document, format_value, one_line
from bindgen.emit.naming import Namer, Rules, Scope
from bindgen.emit.parallel import parallel_map
from bindgen.emit.plugin import SURFACE, Backend, Context, File, Option, Peer
from bindgen.emit.source_text import (
    bracket,
    inert_inline,
    inert_markdown,
    line_comment,
    quote_bytes,
)
from bindgen.emit.symbols import Parameter, Symbol
from bindgen.model.lineage import Family, Link, families
from bindgen.model.ops import (
    Arg,
    Attr,
    Deprecation,
    Endpoint,
    Length,
    LengthKind,
    Model,
    Op,
    Role,
    ShapeKind,
    ShapeRule,
    Unsupported,
    Visibility,
)
from bindgen.model.values import AttrKind, DType, FuncValue, Scalar, Shape, TensorValue, Value
from bindgen.output.manifest import NOTICE
from bindgen.tensorflow.locate import LIBRARY_NAMES
from bindgen.tensorflow.registration import Registration, registration

__all__ = [
    "LIBRARY_NAMES",
    "MISSING_LIBRARY_HINT",
    "NOTICE",
    "SURFACE",
    "Arg",
    "Attr",
    "AttrKind",
    "Backend",
    "CFunction",
    "CShim",
    "Context",
    "DType",
    "Deprecation",
    "Doc",
    "Endpoint",
    "Family",
    "File",
    "FuncValue",
    "Length",
    "LengthKind",
    "Link",
    "Model",
    "Namer",
    "Op",
    "Option",
    "Parameter",
    "Peer",
    "Registration",
    "Role",
    "Rules",
    "Scalar",
    "Scope",
    "Shape",
    "ShapeKind",
    "ShapeRule",
    "Symbol",
    "TensorValue",
    "Unsupported",
    "Value",
    "Visibility",
    "bracket",
    "c_functions",
    "c_shim",
    "c_types",
    "camel",
    "clean",
    "describe",
    "document",
    "families",
    "format_value",
    "inert_inline",
    "inert_markdown",
    "line_comment",
    "one_line",
    "parallel_map",
    "pascal",
    "quote_bytes",
    "registration",
    "snake",
    "upper_snake",
    "words",
]
