"""Renders templates. This is the one module that imports Mako."""

import marshal
import os
import re
import sys
import traceback
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from bindgen.diagnostics import BindgenError, Location, error
from bindgen.files import is_hidden, read_text
from bindgen.ir import Op

if TYPE_CHECKING:
    from bindgen.cache.store import Store

# Mako would import Pygments to colour its HTML error pages, which takes a fifth of a small run.
if "mako" not in sys.modules:
    sys.modules["mako.ext.pygmentplugin"] = None  # type: ignore[assignment]
    import mako.exceptions  # noqa: F401

    del sys.modules["mako.ext.pygmentplugin"]

from mako.exceptions import (
    CompileException,
    RichTraceback,
    SyntaxException,
    TopLevelLookupException,
)
from mako.lookup import TemplateLookup
from mako.template import ModuleTemplate, Template

_UNDEFINED = re.compile(r"'(\w+)' is not defined")
_store: "ContextVar[Store | None]" = ContextVar("store", default=None)


def _text(value: object) -> str:
    if value is None:
        raise ValueError("an expression gave None")
    return str(value)


class _Templates(TemplateLookup):  # type: ignore[misc]
    """Compiles a template only if the cache lacks it, as that is most of a small run's work."""

    def __init__(self, folders: Sequence[Path]) -> None:
        super().__init__()
        self._folders = folders
        self._loaded: dict[str, Template] = {}

    def get_template(self, uri: str) -> Template:
        if uri not in self._loaded:
            paths = (os.path.join(folder, uri.lstrip("/")) for folder in self._folders)
            path = next(filter(os.path.isfile, paths), None)
            # The cache would not see an edit to a hidden file.
            if path is None or any(map(is_hidden, os.path.normpath(uri).split("/"))):
                raise TopLevelLookupException(f"there is no template {uri!r}")
            self._loaded[uri] = self._template(uri, os.path.normpath(path))
        return self._loaded[uri]

    def _template(self, uri: str, path: str) -> Template:
        text, store, slot = read_text(path), _store.get(), ("template", os.path.abspath(path), uri)
        if store and (entry := store.read(slot, (path, text))):
            source, code = marshal.loads(entry)
            module = ModuleType(code.co_filename)
            exec(code, vars(module))
            return ModuleTemplate(module, None, None, path, source, text, lookup=self)
        template = Template(
            text,
            filename=path,
            uri=uri,
            lookup=self,
            strict_undefined=True,
            enable_loop=False,
            imports=[f"from {__name__} import _text"],
            default_filters=["_text"],
        )
        if store:
            # One that Python warns of is compiled in each run, so that each gives the warning.
            with warnings.catch_warnings(record=True, action="always") as warned:
                code = compile(template.code, template.module_id, "exec")
            if not warned:
                store.write(slot, (path, text), marshal.dumps((template.code, code)))
        return template


@contextmanager
def keeping_templates(store: "Store | None") -> Iterator[None]:
    token = _store.set(store)
    try:
        yield
    finally:
        _store.reset(token)


class Renderer:
    """Finds each template in the first of `folders` that has it."""

    def __init__(self, folders: Sequence[Path]) -> None:
        self._lookup = _Templates(folders)

    def render(self, template: str, values: Mapping[str, object]) -> str:
        try:
            return str(self._lookup.get_template(template).render_unicode(**values))
        except BindgenError:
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
