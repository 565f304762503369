"""The options that name the package, and the files that let it be published."""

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
        "Write an add-on to the SDK at this path, which is relative to the add-on's package",
    ),
    _MODULE._replace(name="runtime_module", help="The module of that SDK"),
    VERSION,
    *PACKAGE_OPTIONS,
)


def package_files(backend: Backend[Any], package: Package, views: Sequence[Any]) -> Iterator[File]:
    context, about = backend.context, Packaging.of(backend, views)
    values = {
        "package": package,
        "about": about,
        "distribution": context.options["distribution"] or package.module,
        # SwiftPM knows a package by the last part of its URL.
        "identity": about.url.rstrip("/").rpartition("/")[2].removesuffix(".git"),
    }
    templates = {
        "Package.swift": "Package.swift.mako",
        "README.md": "AddOn.md.mako" if package.base else "README.md.mako",
        f"Sources/{package.module}/Generated/SDKVersion.swift": "SDKVersion.swift.mako",
    }
    for path, template in templates.items():
        yield File(path, context.render(template, **values))
    yield from licence_files()
