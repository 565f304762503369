"""What a backend tells the docs about its SDK as a whole."""

from collections.abc import Sequence
from typing import NamedTuple

#: A comment with these words marks the place for an example in `Guide.program`.
EXAMPLE_PLACE = "The example goes here."


class Declaration(NamedTuple):
    """A public type, function or member of the runtime."""

    name: str  # as callers write it
    source: str  # without its body
    doc: str  # Markdown
    members: Sequence["Declaration"] = ()


class Guide(NamedTuple):
    install: str  # the commands or manifest lines that add `sdk/TARGET` to a project
    program: str = ""  # a whole program, into which any spelled example fits
    runtime: Sequence[Declaration] = ()
