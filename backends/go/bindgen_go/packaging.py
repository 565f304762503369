"""The files that make the generated packages a module that can be published."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from bindgen.backend import PACKAGE_OPTIONS, VERSION, Backend, File, Packaging, licence_files
from bindgen_go.layout import Layout

_MAJOR_SUFFIX = re.compile(r"(?:/|^gopkg\.in/.*\.)v([0-9]+)$")
_CREDIT = """\
The Go runtime keeps the API of TensorFlow's own Go package, and a few of its error messages. That
package is Copyright The TensorFlow Authors too, and has the same licence."""


def _fits(version: str, module: str) -> bool:
    """From version 2 on, a module's path must end in its major version."""
    major, suffix = version.partition(".")[0], _MAJOR_SUFFIX.search(module)
    return major == suffix[1] if suffix else major in ("0", "1")


def _first_version(module: str) -> str:
    suffix = _MAJOR_SUFFIX.search(module)
    return f"{suffix[1] if suffix else 0}.0.0"


def _settle_version(options: Mapping[str, object]) -> tuple[str, str]:
    version, module = str(options["version"]), Layout.of(options).module
    if _fits(version, module):
        return version, ""
    if version == VERSION.default:
        return _first_version(module), ""
    major = version.partition(".")[0]
    path = _MAJOR_SUFFIX.sub("", module) + (f"/v{major}" if int(major) > 1 else "")
    return version, f"Go finds a tag v{version} only if the module's path is {path}"


OPTIONS = (VERSION._replace(settle=_settle_version), *PACKAGE_OPTIONS)


def package_files(backend: Backend[Any], layout: Layout, views: Sequence[Any]) -> Iterator[File]:
    render, about = backend.context.render, Packaging.of(backend, views)
    fits = _fits(about.version, layout.module)
    readme = render(
        "add_on.md.mako" if layout.is_add_on else "README.md.mako",
        layout=layout,
        about=about,
        has_kernels=any(view.kernel for view in views),
        required=about.version if fits else _first_version(layout.module),
        # Go fetches a module by its path, which must then start with a host.
        is_published=fits and about.url and "." in layout.module.partition("/")[0],
        add=about.add.partition(".")[2],
    )
    yield File("README.md", readme)
    yield File("go.mod", render("go.mod.mako", module=layout.module))
    package = "version" if layout.is_add_on else "tensorflow"
    source = render("version.go.mako", package=package, layout=layout, about=about)
    yield File(f"{package}/sdk_version.go", source)
    yield from licence_files(_CREDIT)
