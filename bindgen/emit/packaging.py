"""What a published package needs in any language: a version, a description and a licence."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from bindgen.emit.plugin import Backend, File, Option
from bindgen.emit.source_text import inert_inline
from bindgen.model.ops import Op, Role
from bindgen.model.values import DType

#: The licence of bindgen's runtimes and of TensorFlow's text.
APACHE = "Apache-2.0"
_NUMBER = "(?:0|[1-9][0-9]{0,8})"
# The pre-releases that both semantic versioning and Python's packaging know.
_PRE_RELEASE = rf"(?:-(?:alpha|beta|rc|dev)\.?{_NUMBER})?"
_LICENCE = r"\(*[A-Za-z0-9.+-]+\)*"

VERSION = Option(
    "version",
    "0.1.0",
    "The version that the package reports",
    pattern=rf"{_NUMBER}\.{_NUMBER}\.{_NUMBER}{_PRE_RELEASE}",
    expects="a semantic version, such as 1.2.0 or 1.2.0-rc.1",
    affects_callers=False,
)
#: Give a backend these and a `version`, and `Packaging.of` can read them.
PACKAGE_OPTIONS = (
    Option(
        "description",
        "Typed TensorFlow ops",
        "A line on what the package is",
        pattern=r"[^\0-\x1f\x7f\ud800-\udfff]+",
        expects="one line of text",
        affects_callers=False,
    ),
    Option(
        "license",
        APACHE,
        f"The package's licence. bindgen's and TensorFlow's parts of it stay under {APACHE}",
        pattern=f"{_LICENCE}(?: (?:AND|OR|WITH) {_LICENCE})*",
        expects="an SPDX expression, such as MIT, LicenseRef-Proprietary or MIT AND Apache-2.0",
        affects_callers=False,
    ),
    Option(
        "url",
        "",
        "The URL of the Git repository whose root is the package",
        pattern=r"(?:[a-z]+://[A-Za-z0-9._~:/@%+-]+)?",
        expects="a URL with no query, such as https://example.com/team/tf.git",
        affects_callers=False,
    ),
)


class Packaging(NamedTuple):
    """The values for a package's manifest and README."""

    version: str
    description: str
    license: str
    url: str
    #: The symbol of AddV2's wrapper, if there is one that a README can call with two tensors.
    add: str

    @classmethod
    def of(cls, backend: Backend[Any], views: Sequence[Any]) -> "Packaging":
        """Each view needs the attribute `op`."""
        values = (str(backend.context.options[key]) for key in cls._fields[:-1])
        version, description, licence, url = values
        adders = (backend.symbols(view)[0].name for view in views if _is_plain_add(view.op))
        return cls(version, description, licence, url, next(adders, ""))

    @property
    def summary(self) -> str:
        """The description as a sentence of Markdown."""
        return inert_inline(self.description.strip().rstrip(".")) + "."

    @property
    def terms(self) -> str:
        """What a README says of the licence."""
        own = "" if self.license == APACHE else f"This package is under `{self.license}`. "
        return (
            f"{own}The parts that come from bindgen and TensorFlow are under the Apache License"
            "\n2.0, and the notice file in this folder names them."
        )


def _is_plain_add(op: Op) -> bool:
    return (
        op.name == "AddV2"
        and [(arg.api_name, arg.type_attr) for arg in op.call_inputs] == [("x", "T"), ("y", "T")]
        and [arg.type_attr for arg in op.outputs] == ["T"]
        and [attr.role for attr in op.attrs] == [Role.INFERRED]
        and DType.FLOAT in op.attrs[0].allowed
        and not op.is_deprecated
    )


def licence_files(credit: str = "") -> Iterator[File]:
    """The files that must go with bindgen's runtime and TensorFlow's text. `credit` adds a note."""
    folder = Path(__file__).with_name("legal")
    yield File("LICENSE", (folder / "LICENSE").read_text("utf-8"))
    yield File("NOTICE", (folder / "NOTICE").read_text("utf-8") + (credit and f"\n{credit}\n"))
