"""Renders templates. This is the one module that imports Mako."""

import os
import re
import traceback
from collections.abc import Mapping, Sequence
from pathlib import Path

from mako.exceptions import (
    CompileException,
    RichTraceback,
    SyntaxException,
    TopLevelLookupException,
)
from mako.lookup import TemplateLookup
from mako.template import Template

from bindgen.diagnostics import BindgenError, Location, error
from bindgen.files import read_text
from bindgen.model.ops import Op

_UNDEFINED = re.compile(r"'(\w+)' is not defined")


def _text(value: object) -> str:
    if value is None:
        raise ValueError("an expression gave None")
    return str(value)


class _Templates(TemplateLookup):  # type: ignore[misc]
    """Reads a template like any other input, so that its errors name the file."""

    def __init__(self, folders: Sequence[Path]) -> None:
        super().__init__()
        self._folders = folders
        self._loaded: dict[str, Template] = {}

    def get_template(self, uri: str) -> Template:
        if uri not in self._loaded:
            paths = (os.path.join(folder, uri.lstrip("/")) for folder in self._folders)
            path = next(filter(os.path.isfile, paths), None)
            if path is None:
                raise TopLevelLookupException(f"there is no template {uri!r}")
            self._loaded[uri] = self._template(uri, os.path.normpath(path))
        return self._loaded[uri]

    def _template(self, uri: str, path: str) -> Template:
        return Template(
            read_text(path),
            filename=path,
            uri=uri,
            lookup=self,
            strict_undefined=True,
            enable_loop=False,
            imports=[f"from {__name__} import _text"],
            default_filters=["_text"],
        )


class Renderer:
    """Finds each template in the first of `folders` that has it."""

    def __init__(self, folders: Sequence[Path]) -> None:
        self._lookup = _Templates(folders)

    def render(self, template: str, values: Mapping[str, object]) -> str:
        try:
            return str(self._lookup.get_template(template).render_unicode(**values))
        except (BindgenError, MemoryError):
            raise
        except Exception as cause:
            raise _template_error(template, cause) from cause


def _template_error(template: str, cause: Exception) -> BindgenError:
    location = Location(template)
    if isinstance(cause, CompileException | SyntaxException):
        location = Location(str(cause.filename), cause.lineno, cause.pos)
    else:
        for *_, file, line, _, _ in RichTraceback(cause, cause.__traceback__).records:
            if file:
                location = Location(file, line)
    if undefined := _UNDEFINED.fullmatch(str(cause)):
        location = _first_use(undefined[1], location)
    op = _op_in_progress(cause)
    subject = f" for the op {op.name}" if op else ""
    return error(
        "template-error",
        location,
        f"cannot render {template}{subject}: {type(cause).__name__}: {cause}",
        "fix the template at this line",
    )


def _first_use(name: str, location: Location) -> Location:
    """Mako looks up all of a template's names before its first line, so it blames none."""
    use = re.compile(rf"(?:\$\{{|<%|^\s*%).*(?<![\w.]){name}\b")
    lines = enumerate(read_text(location.file).split("\n"), 1)
    return next((Location(location.file, n) for n, line in lines if use.search(line)), location)


def _op_in_progress(cause: Exception) -> Op | None:
    """The op of the innermost view that a template held when it failed."""
    found = None
    for frame, _ in traceback.walk_tb(cause.__traceback__):
        for value in frame.f_locals.values():
            op = value if isinstance(value, Op) else getattr(value, "op", None)
            if isinstance(op, Op):
                found = op
    return found
