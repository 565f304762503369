"""The options that name the package, and the files that make it a distribution."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from bindgen.backend import (
    PACKAGE_OPTIONS,
    VERSION,
    Backend,
    Context,
    File,
    Option,
    Packaging,
    licence_files,
)
from bindgen_python.naming import KEYWORDS

_KEYWORDS = "|".join(sorted(KEYWORDS))
_NAME = "a name of lower-case letters, digits and _ that starts with a letter and is no keyword"

OPTIONS = (
    Option(
        "package",
        "tfsdk",
        "The name that programs import",
        pattern=rf"(?!(?:{_KEYWORDS}|ml_dtypes|numpy|tensorflow)$)[a-z](?:[a-z0-9_]*[a-z0-9])?",
        expects=f"{_NAME}, does not end in _, and is not numpy, ml_dtypes or tensorflow",
    ),
    Option(
        "distribution",
        "",
        "The name that pip installs. The default is the package's",
        pattern=r"(?:[A-Za-z0-9](?:[A-Za-z0-9._-]*[A-Za-z0-9])?)?",
        expects="letters and digits, with . _ or - between them",
    ),
    Option(
        "runtime",
        "",
        "Write only wrappers, to run on this package: an earlier SDK, or tensorflow",
        pattern=rf"|(?!(?:{_KEYWORDS})$)[a-z][a-z0-9_]*",
        expects=_NAME,
    ),
    VERSION._replace(
        pattern=rf"{VERSION.pattern}|[0-9]+(?:\.[0-9]+)*(?:(?:a|b|rc|\.dev|\.post)[0-9]+)?",
        expects="a version such as 1.2.0, 1.2.0-rc.1 or 1.2rc1",
    ),
    *PACKAGE_OPTIONS,
)


def package_files(backend: Backend[Any], package: str, views: Sequence[Any]) -> Iterator[File]:
    context, about = backend.context, Packaging.of(backend, views)
    runtime = context.options["runtime"]
    values = {
        "package": package,
        "distribution": context.options["distribution"] or package,
        "runtime": runtime,
        "about": about,
        "version": about.version,
        # TOML reads a JSON string, as long as it has no surrogate escapes.
        "description": json.dumps(about.description, ensure_ascii=False),
        "add": about.add.rpartition(".")[2],
        "install": context.render("install.md.mako", about=about),
    }
    yield File("pyproject.toml", context.render("pyproject.toml.mako", **values))
    readme = "add_on_README.md.mako" if runtime else "README.md.mako"
    yield File("README.md", context.render(readme, **values))
    yield from licence_files()


def version_line(context: Context) -> str:
    """The end of the package's `__init__.py`."""
    return f'\n\n__version__ = "{context.options["version"]}"\n'
