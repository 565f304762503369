"""The options that name the package, and the files that let it be published."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from bindgen.backend import (
    PACKAGE_OPTIONS,
    VERSION,
    Backend,
    File,
    Option,
    Packaging,
    licence_files,
)
from bindgen_swift.package import Package

_URL = next(option.pattern for option in PACKAGE_OPTIONS if option.name == "url")
_MODULE = Option(
    "module",
    "TFSDK",
    "The name of the module that programs import",
    pattern=r"(?!(?:Swift|Darwin|Glibc|Any|Self|Type|Protocol)$)[A-Z][A-Za-z0-9_]*",
    expects="letters, digits and _ after a capital, but no name that Swift has, such as Any",
)
OPTIONS = (
    _MODULE,
    Option(
        "distribution",
        "",
        "The package's name. The default is the module's",
        pattern=r"(?:[A-Za-z0-9][A-Za-z0-9._-]*)?",
        expects="letters and digits, with . _ or - between them",
    ),
    Option(
        "runtime",
        "",
        "Write an add-on to the SDK at this Git URL, or at this path from the add-on's package",
    ),
    _MODULE._replace(name="runtime_module", help="The module of that SDK"),
    VERSION._replace(name="runtime_version", help="The oldest version of that SDK, for a URL"),
    VERSION,
    *PACKAGE_OPTIONS,
)


def _identity(url: str) -> str:
    """SwiftPM knows a package by the last part of its URL."""
    return url.rstrip("/").rpartition("/")[2].removesuffix(".git")


def package_files(backend: Backend[Any], package: Package, views: Sequence[Any]) -> Iterator[File]:
    context, about = backend.context, Packaging.of(backend, views)
    runtime, oldest = str(context.options["runtime"]), context.options["runtime_version"]
    is_remote = bool(runtime and re.fullmatch(_URL, runtime))
    values = {
        "dependency": f'.package(url: "{runtime}", from: "{oldest}")'
        if is_remote
        else f'.package(name: "{package.base}", path: {package.base_path})',
        "base_identity": _identity(runtime) if is_remote else "",
        "package": package,
        "about": about,
        "distribution": context.options["distribution"] or package.module,
        "identity": _identity(about.url),
    }
    templates = {
        "Package.swift": "Package.swift.mako",
        "README.md": "AddOn.md.mako" if package.base else "README.md.mako",
        f"Sources/{package.module}/Generated/SDKVersion.swift": "SDKVersion.swift.mako",
    }
    for path, template in templates.items():
        yield File(path, context.render(template, **values))
    yield from licence_files()
