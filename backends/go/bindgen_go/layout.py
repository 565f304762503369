"""Where the generated packages go, and which runtime they import."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from bindgen.backend import Option

#: The runtime's sources import each other under this module.
DEFAULT_MODULE = "tfsdk"
_ADD_ON_MODULE = "tfaddon"
_OFFICIAL = ("github.com/wamuir/graft/tensorflow", "github.com/tensorflow/tensorflow/tensorflow/go")
_OWN_IMPORT = re.compile(f'"{DEFAULT_MODULE}/tensorflow(/internal)?')
_ELEMENT = r"[A-Za-z0-9_](?:[A-Za-z0-9._-]*[A-Za-z0-9_])?"
_PATH = f"{_ELEMENT}(?:/{_ELEMENT})*"
_PATH_IN_WORDS = "an import path such as example.com/tf/v2, of letters, digits, _, . and -"

OPTIONS = (
    Option(
        "module",
        DEFAULT_MODULE,
        f"The module's path. An add-on cannot take the default, and gets {_ADD_ON_MODULE}",
        pattern=_PATH,
        expects=_PATH_IN_WORDS,
    ),
    Option(
        "runtime",
        "",
        "Write only wrappers and kernel interfaces, on top of this package tensorflow",
        pattern=f"(?:{_PATH})?",
        expects=_PATH_IN_WORDS,
    ),
    Option(
        "api",
        "auto",
        "Whose package the runtime is; auto tells the official one by its import path",
        choices=("auto", "bindgen", "official"),
    ),
)


class Layout(NamedTuple):
    module: str
    runtime: str  # the import path of package tensorflow
    is_add_on: bool
    is_official: bool  # such a runtime only builds graphs

    @classmethod
    def of(cls, options: Mapping[str, object]) -> "Layout":
        module, runtime, api = (str(options[key]) for key in ("module", "runtime", "api"))
        if not runtime:
            return cls(module, module + "/tensorflow", False, False)
        is_official = runtime in _OFFICIAL if api == "auto" else api == "official"
        return cls(
            _ADD_ON_MODULE if module == DEFAULT_MODULE else module, runtime, True, is_official
        )

    def path(self, name: str) -> str:
        """The place in the module of a file or package."""
        return name if self.is_add_on else "tensorflow/" + name

    def import_path(self, package: str) -> str:
        return f"{self.module}/{self.path(package)}"

    def relocate(self, source: str) -> str:
        """Points the imports of a runtime source file at this module's copies."""

        def move(match: re.Match[str]) -> str:
            return '"' + (self.import_path("internal") if match[1] else self.runtime)

        source = _OWN_IMPORT.sub(move, source)
        return sort_imports(source) if self.is_add_on else source


def sort_imports(source: str) -> str:
    """Puts the last group of the import list in gofmt's order, which depends on the paths."""
    head, opening, rest = source.partition("import (\n")
    imports, closing, body = rest.partition("\n)\n")
    groups = imports.split("\n\n")
    groups[-1] = "\n".join(sorted(groups[-1].split("\n"), key=lambda line: line.split('"')[1:]))
    return head + opening + "\n\n".join(groups) + closing + body
